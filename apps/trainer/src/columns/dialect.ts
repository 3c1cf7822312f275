/** How a model's table was read, and how that and the flags of a command decide the reading of another. */

import type { Quantity } from "../tables/table";
import { MISSING_TEXTS } from "../tables/text";
import { type Conventions, isTentative, type Reading } from "./cells";

/** What a model remembers: the flags that it was trained with, and what its table showed. */
export interface Dialect extends Conventions {
  /** The format whose rules made its features: 1 if it was begun by a release that wrote format 1. */
  readonly rules: 1 | 2;
  /** A decimal comma or an order of dates that the table proved. */
  readonly shown: readonly Reading[];
}

/** That of a model that remembers nothing. */
export const FIRST_DIALECT: Dialect = { rules: 1, missing: [], shown: [] };

export class Rules {
  readonly format: 1 | 2;
  /** Readings that settle a cell with two values, if its table does not: `told` by a flag in training, or `shown`. */
  readonly told: readonly Reading[];
  readonly shown: readonly Reading[];
  /** Numbers that mean missing however they are spelt: -999.0 as well as -999. */
  readonly missingNumbers: readonly number[];
  /** Whether even a plain number has to be looked at as text, as format 1 knew a missing number by its spelling. */
  readonly spellsNumbers: boolean;
  private readonly missing: ReadonlySet<string>;

  /** A flag overrides what the model remembers. */
  constructor(
    private readonly flags: Partial<Conventions>,
    dialect: Dialect,
  ) {
    const either = (key: "missing" | "notMissing"): readonly string[] =>
      (flags[key]?.length ? flags[key] : dialect[key]) ?? [];
    const kept = either("notMissing").filter((text) => !flags.missing?.includes(text));
    const missing = [...MISSING_TEXTS, ...either("missing")].filter((text) => !kept.includes(text));
    const numbers = missing.filter((text) => text !== "" && !Number.isNaN(Number(text))).map(Number);
    this.format = dialect.rules;
    this.told = [dialect.decimal, dialect.dateOrder].filter((each) => each !== undefined);
    this.shown = dialect.shown;
    this.missing = new Set(missing);
    this.missingNumbers = this.format === 1 ? [] : numbers;
    this.spellsNumbers = this.format === 1 && numbers.length > 0;
  }

  isMissing(text: string): boolean {
    return this.missing.has(text);
  }

  /** The readings to try, the likeliest first. */
  readingsOf(quantity: Quantity): Reading[] {
    const { decimal, dateOrder } = this.flags;
    if (quantity === "number") return decimal ? [decimal] : ["point", "comma"];
    const dates: Reading[] = [...(dateOrder ? [dateOrder] : (["dmy", "mdy"] as const)), "month", "weekday"];
    return quantity === "time" ? ["time"] : dates;
  }

  /** The readings to try on a column of which nothing is known. */
  allReadings(): Reading[] {
    const all = (["number", "date", "time"] as const).flatMap((quantity) => this.readingsOf(quantity));
    return this.format === 1 ? all.filter((reading) => !isTentative(reading)) : all;
  }

  /** Which of `readings` a cell takes that its table leaves open. `surelyPoint`: in that table, 1.234 is a fraction. */
  settle(readings: readonly Reading[], surelyPoint: boolean): Reading | undefined {
    const among = (some: readonly Reading[]): Reading | undefined => some.find((each) => readings.includes(each));
    return among(this.told) ?? among(surelyPoint ? ["point"] : []) ?? among(this.shown);
  }
}
