/** How a model's table was read, and how that and the flags of a command decide the reading of another. */

import type { Edition, Opening } from "../tables/edition";
import { shortestDecimal } from "../tables/float32";
import type { DecimalMark } from "../tables/numbers";
import type { Columns, Quantity } from "../tables/table";
import { MISSING_TEXTS } from "../tables/text";
import { type Conventions, isTentative, type Reading } from "./cells";

/** What a model remembers: the flags that it was trained with, and what its table showed. */
export interface Dialect extends Conventions {
  /** The edition of the rules that read its table. */
  readonly rules: Edition;
  /** A decimal comma or an order of dates that the table proved. */
  readonly shown: readonly Reading[];
  /** Only if the table had both decimal marks: the mark of each column that proved one. */
  readonly marks?: readonly (readonly [column: string, mark: DecimalMark])[] | undefined;
  /** Not stored. The columns of an older model that may have had a decimal point beside other columns' commas. */
  readonly maybePointed?: readonly string[];
}

/** The dialect of a model that remembers nothing. */
export const FIRST_DIALECT: Dialect = { rules: 1, missing: [], shown: [] };

export class Rules implements Opening {
  readonly edition: Edition;
  readonly keepEmptyRows: boolean | undefined;
  /** Whether the model expects decimal commas, so that 7.500 is not a fraction at first sight. */
  readonly expectsCommas: boolean;
  /** Whether 1 and 0 match the categories true and false, and the other way round. */
  readonly matchesFlags: boolean;
  /** Numbers that mean missing however they are spelt: -999.0 as well as -999. */
  readonly missingNumbers: readonly number[];
  /** Whether even a plain number has to be looked at as text, as edition 1 knew a missing number by its spelling. */
  readonly spellsNumbers: boolean;
  private readonly missing: ReadonlySet<string>;
  /** Readings that settle a cell with two values, if its table does not: told by a flag in training, or shown there. */
  private readonly remembered: readonly Reading[];
  private readonly marks: ReadonlyMap<string, Reading>;
  private readonly maybePointed: readonly string[];

  /**
   * A flag overrides what the model remembers. Scoring corrects two misreadings of editions 1 and 2. `uncorrected` keeps
   * them, because a run that resumes has to see the validation rows that its checkpoint saw.
   */
  constructor(
    private readonly flags: Partial<Conventions & Pick<Opening, "keepEmptyRows">>,
    dialect: Dialect,
    uncorrected = false,
  ) {
    const either = (key: "missing" | "notMissing"): readonly string[] =>
      (flags[key]?.length ? flags[key] : dialect[key]) ?? [];
    const kept = either("notMissing").filter((text) => !flags.missing?.includes(text));
    const missing = [...MISSING_TEXTS, ...either("missing")].filter((text) => !kept.includes(text));
    const numbers = missing.filter((text) => text !== "" && !Number.isNaN(Number(text))).map(Number);
    this.edition = dialect.rules;
    this.keepEmptyRows = flags.keepEmptyRows;
    this.remembered = [dialect.decimal, dialect.dateOrder, ...dialect.shown].filter((each) => each !== undefined);
    this.marks = new Map(dialect.marks);
    this.maybePointed = dialect.maybePointed ?? [];
    this.missing = new Set(missing);
    this.missingNumbers = this.edition === 1 ? [] : numbers;
    this.spellsNumbers = this.edition === 1 && numbers.length > 0;
    // With `spellsNumbers`, a stored number such as 7.125 is read as text too, and has to stay a fraction.
    const trustsShown = !uncorrected && !this.spellsNumbers;
    this.expectsCommas = dialect.decimal === "comma" || (trustsShown && dialect.shown.includes("comma"));
    this.matchesFlags = !uncorrected;
  }

  isMissing(text: string): boolean {
    return this.missing.has(text);
  }

  /** The numbers that mean missing in a column. A float32 column holds each of them as the nearest float32. */
  missingNumbersIn({ storedAs }: Columns, column: number): readonly number[] {
    if (storedAs[column] !== "float32" || this.edition < 3) return this.missingNumbers;
    return [...this.missingNumbers, ...this.missingNumbers.map((each) => shortestDecimal(Math.fround(each)))];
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
    return this.edition === 1 ? all.filter((reading) => !isTentative(reading)) : all;
  }

  /**
   * Which of `readings` a cell with two values takes, if its column leaves that open. `proven` are the readings that the
   * table's other columns prove, and `looksPointed` says that neither the cell nor its table has a sign of commas.
   */
  settle(
    column: string,
    readings: readonly Reading[],
    looksPointed: boolean,
    proven: readonly Reading[] = [],
  ): Reading | undefined {
    const byTable = readings.filter((reading) => proven.includes(reading));
    const trustsPoint = looksPointed && (!this.expectsCommas || this.maybePointed.includes(column));
    const ranked = [
      this.marks.get(column),
      byTable.length === 1 ? byTable[0] : undefined,
      trustsPoint ? ("point" as const) : undefined,
      ...this.remembered,
    ];
    return ranked.find((each) => each && readings.includes(each));
  }
}
