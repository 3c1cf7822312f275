/** What every file format is read into: named columns, and batches of rows whose cells are converted on demand. */

import { quote } from "../phrases";

export interface Table {
  readonly path: string;
  /** Trimmed; empty for a column that has no name. */
  readonly names: readonly string[];
  /** Whether the file may write one and a half as 1,5, so that a point in a number proves nothing by itself. */
  readonly mayUseDecimalComma: boolean;
  /** Whether the format itself declares that the column holds dates. Its plain values are then days since 1970. */
  holdsDates(column: number): boolean;
  /** Reads the file from the top. Only the cells of `columns` may be asked for, and only until the next batch. */
  batches(columns: readonly number[]): AsyncIterable<Batch>;
}

export interface Batch {
  /** The place in the file of the first row, counting rows of data from 0. */
  readonly start: number;
  readonly length: number;
  /**
   * The fast path: writes the picked cells that are plain numbers to `out`, and NaN for all others. A cell with a
   * decimal point is plain only if `points` is set. Returns how many such cells there were.
   */
  plain(column: number, pick: Pick, points: boolean, out: Float64Array): number;
  /** A cell's text, unquoted and trimmed. */
  text(row: number, column: number): string;
  /** Where a person finds a row: "line 12". */
  locate(row: number): string;
}

/** The rows `first`, `first + step`, … of a batch; `count` of them. */
export interface Pick {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

export interface Share {
  readonly rank: number;
  readonly world: number;
}

export const ALL_ROWS: Share = { rank: 0, world: 1 };

/** Rows are dealt out in turn, like cards, so that every leaf is spread evenly even when the file is sorted. */
export function pickShare(batch: Batch, { rank, world }: Share): Pick {
  const first = (rank - (batch.start % world) + world) % world;
  return { first, step: world, count: Math.max(0, Math.ceil((batch.length - first) / world)) };
}

/** The start of a message about one cell. */
export function locateCell(table: Table, batch: Batch, row: number, column: number): string {
  return `${table.path}, ${batch.locate(row)}, column ${column + 1} (${quote(table.names[column]!)})`;
}
