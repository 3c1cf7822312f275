/** What every source is read into: named columns, and batches of rows whose cells are converted on demand. */

import { quote } from "../phrases";

/** A date is days since 1970; a time of day, or a duration, is seconds. */
export type Quantity = "number" | "date" | "time";

export interface Columns {
  readonly path: string;
  /** Trimmed; empty for a column that has no name. */
  readonly names: readonly string[];
  /** Whether the file may write one and a half as 1,5, so that a point in a number proves nothing by itself. */
  readonly mayUseDecimalComma: boolean;
  /** For each column, the type that the file format declares, where that type affects how the column is read. */
  readonly storedAs: readonly ("text" | "float32" | undefined)[];
}

export interface Table extends Columns {
  /** Reads the table from the top. Only the cells of `columns` may be asked for, and only until the next batch. */
  batches(columns: readonly number[]): AsyncIterable<Batch>;
  /** Agrees with the other workers on who reads which rows. */
  divide(): Promise<Portion>;
}

/** One worker's rows of a table: those that `share` picks from its batches. */
export interface Portion extends Columns {
  batches: Table["batches"];
  readonly share: Share;
  /** The place of the first row of its batches. */
  readonly start: number;
  /** The rows of the whole table, if dividing it has counted them. */
  readonly rows: number | undefined;
}

export interface Batch {
  /** The file that has these rows. */
  readonly path: string;
  /** The place in the table of the first row, counting rows of data from 0. */
  readonly start: number;
  readonly length: number;
  /** Where the batch skipped a repeat of the header, if it did. */
  readonly repeatedHeader?: string | undefined;
  /** Where the batch first skipped a row of only empty cells, if it did. */
  readonly emptyRow?: string | undefined;
  /** What the column's plain values are. */
  quantity(column: number): Quantity;
  /**
   * The fast path: writes the picked cells that are plain numbers to `out`, and NaN for all others. A cell with a
   * decimal point is plain only if `points` is set. Returns how many such cells there were.
   */
  plain(column: number, pick: RowPick, points: boolean, out: Float64Array): number;
  /** A cell's text, unquoted and trimmed. */
  text(row: number, column: number): string;
  /** Where a person finds a row or a cell: "sales.csv, line 12, column 3". */
  locate(row: number, column?: number): string;
}

/** The rows `first`, `first + step`, … of a batch; `count` of them. */
export interface RowPick {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

export interface Share {
  readonly rank: number;
  readonly world: number;
}

export const ALL_ROWS: Share = { rank: 0, world: 1 };

/** The workers that read a table between them. */
export interface Readers extends Share {
  together<T>(step: () => T | Promise<T>): Promise<T>;
  collect<T>(value: T): Promise<T[]>;
}

export const ALONE: Readers = { ...ALL_ROWS, together: async (step) => step(), collect: async (own) => [own] };

/** Rows are dealt out in turn, like cards. */
export function pickShare(batch: Batch, { rank, world }: Share): RowPick {
  const first = (rank - (batch.start % world) + world) % world;
  return { first, step: world, count: Math.max(0, Math.ceil((batch.length - first) / world)) };
}

/** The start of a message about one cell. */
export function locateCell(table: Columns, batch: Batch, row: number, column: number): string {
  return `${batch.locate(row, column)} (${quote(table.names[column]!)})`;
}
