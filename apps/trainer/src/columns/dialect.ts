/** How a model's table was read, and how that and the flags of a command decide the reading of another. */

import type { Edition, Opening } from "../tables/edition";
import { shortestDecimal } from "../tables/float32";
import type { Columns, Quantity } from "../tables/table";
import { MISSING_TEXTS } from "../tables/text";
import { type Conventions, isTentative, type Reading } from "./cells";
import { type ColumnMark, type Marks, warnOfGuess } from "./marks";

/** What a model remembers: the flags that it was trained with, and what its table showed. */
export interface Dialect extends Conventions {
  /** The edition of the rules that read its table. */
  readonly rules: Edition;
  /** A decimal comma or an order of dates that the table proved. */
  readonly shown: readonly Reading[];
  /** Only if the table had decimal commas. */
  readonly marks?: Marks | undefined;
  /** Not stored. Whether `marks` were guessed from the trees of an older model. */
  readonly guessed?: boolean;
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
  private readonly marks: ReadonlyMap<string, ColumnMark>;
  /** Whether the training table's columns differed in their marks, so that one column says nothing about another. */
  private readonly mixesMarks: boolean;

  /**
   * A flag overrides what the model remembers. A run that is `training` under edition 1 or 2 does not match flags,
   * because it has to see the rows that its checkpoint saw.
   */
  constructor(
    private readonly flags: Partial<Conventions & Pick<Opening, "keepEmptyRows">>,
    private readonly dialect: Dialect,
    { training = false } = {},
  ) {
    const either = (key: "missing" | "notMissing"): readonly string[] =>
      (flags[key]?.length ? flags[key] : dialect[key]) ?? [];
    const kept = either("notMissing").filter((text) => !flags.missing?.includes(text));
    const missing = [...MISSING_TEXTS, ...either("missing")].filter((text) => !kept.includes(text));
    const numbers = missing.filter((text) => text !== "" && !Number.isNaN(Number(text))).map(Number);
    this.edition = dialect.rules;
    this.keepEmptyRows = flags.keepEmptyRows;
    this.missing = new Set(missing);
    // A Float32Array gives -999.9 as -999.9000244140625. A whole result, as for 99999999, could be a true value.
    const widened = this.edition < 3 ? [] : numbers.map(Math.fround).filter((each) => each % 1);
    this.missingNumbers = this.edition === 1 ? [] : [...new Set([...numbers, ...widened])];
    this.spellsNumbers = this.edition === 1 && numbers.length > 0;
    // With `spellsNumbers`, a stored number such as 7.125 is read as text too, and has to stay a fraction.
    const marks = this.spellsNumbers ? undefined : dialect.marks;
    this.marks = new Map(marks);
    this.mixesMarks = new Set(this.marks.values()).size > 1;
    this.expectsCommas = dialect.decimal === "comma" || marks !== undefined;
    this.matchesFlags = !training || this.edition >= 3;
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
   * table's other columns prove.
   */
  settle(
    column: string,
    text: string,
    readings: readonly Reading[],
    { mayUseDecimalComma = false, proven = [] }: { mayUseDecimalComma?: boolean; proven?: readonly Reading[] } = {},
  ): { reading: Reading; warning: string | undefined } | undefined {
    const { decimal, dateOrder, shown, guessed } = this.dialect;
    const proofs = readings.filter((reading) => proven.includes(reading));
    const byTable = proofs.length === 1 ? proofs[0] : undefined;
    const point = text.includes(",") ? undefined : "point";
    const byLooks = mayUseDecimalComma ? undefined : point;
    const known = this.marks.get(column);
    const byMark = known === "stored" ? point : known;
    const ranked: (Reading | false | undefined)[] = [
      this.mixesMarks && byMark,
      // The release that wrote the model took such a cell as a fraction, whatever the other columns held.
      guessed && !known && byLooks,
      byTable,
      byMark,
      decimal,
      byLooks,
      dateOrder,
      ...shown,
    ];
    const reading = ranked.find((each): each is Reading => readings.some((possible) => possible === each));
    const isGuess = guessed && reading !== byTable && (reading === "point" || reading === "comma");
    return reading && { reading, warning: isGuess ? warnOfGuess(text, reading) : undefined };
  }
}
