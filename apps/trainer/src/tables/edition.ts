/**
 * The rules for reading a table have editions. A model's trees fit the values that training read, so a model or a
 * checkpoint keeps the edition that it was begun under.
 *
 * 1. All spellings of a number are one category, and a Parquet time is the number stored.
 * 2. A code keeps its spelling, and times are seconds.
 * 3. A float32 is its shortest decimal, a column's type comes from all parts, and `_year=2024` is a folder of parts.
 */

export type Edition = 1 | 2 | 3;

export const LATEST_EDITION: Edition = 3;

/** What has to be known before a table is opened. */
export interface Opening {
  readonly edition: Edition;
  /** Whether a line of only empty cells is a row. */
  readonly keepEmptyRows?: boolean | undefined;
}
