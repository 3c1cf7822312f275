/** One file of a table, of which a worker may read a range. */

import type { Batch, Columns } from "./table";

/** The rows that start within some bytes of a file. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** A range whose ends are those of rows, with what it holds. */
export interface Counted extends Range {
  readonly rows: number;
  readonly lines: number;
}

/** What comes before a range: rows in the table, and lines after the header in its file. */
export interface Offset {
  readonly rows: number;
  readonly lines: number;
}

export interface Part extends Columns {
  /** As a message says it: "Parquet". The parts of a table have one format. */
  readonly format: string;
  /** Whether reading can start in the middle. If not, the only range is the whole file. */
  readonly divisible: boolean;
  /** Unless `from` is `certain` to start a row, the first row after it is guessed. */
  count(range: Range, certain: boolean): Promise<Counted>;
  /** Reads a range that `count` gave, or else the whole file. */
  batches(columns: readonly number[], range: Range | undefined, before: Offset): AsyncIterable<Batch>;
}
