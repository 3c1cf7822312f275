/** Parquet as a `Part`. A range of its bytes stands for as large a share of its rows, so any file can be divided. */

import { asyncBufferFromFile, parquetMetadataAsync, type RowGroup } from "hyparquet";
import { InputError, messageOf } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import { dateText, timeText } from "./dates";
import type { Edition } from "./edition";
import { type Cells, Pages } from "./parquet-pages";
import { type Field, fieldsOf } from "./parquet-types";
import type { Part } from "./part";
import type { Batch, RowPick, Quantity } from "./table";
import { tidy } from "./text";

const BATCH_ROWS = 8192;

/** Returns nothing if the file has no columns, as pandas saves an empty frame. */
export async function openParquet(path: string, size: number, edition: Edition): Promise<Part | undefined> {
  const damaged = (error: unknown): InputError =>
    new InputError(`${path}: cannot read this Parquet file, which may be damaged: ${messageOf(error)}`);
  const metadata = await asyncBufferFromFile(path)
    .then((file) => parquetMetadataAsync(file))
    .catch((error: unknown) => Promise.reject(damaged(error)));
  if (metadata.schema[0]!.num_children! > LIMITS.columns) {
    throw new InputError(`${path}: more than ${figure(LIMITS.columns)} columns, which is the limit`);
  }
  const fields = fieldsOf(metadata, edition);
  if (fields.length === 0) return undefined;
  const rowsOf = (group: RowGroup): number => Number(group.num_rows);
  const rows = metadata.row_groups.reduce((sum, group) => sum + rowsOf(group), 0);
  const rowAt = (byte: number): number => Math.round(rows * (byte / size));
  return {
    path,
    names: fields.map(({ name }) => name),
    mayUseDecimalComma: false,
    storedAs: fields.map(({ storedAs }) => storedAs),
    format: "Parquet",
    divisible: true,
    count: async (range) => ({ ...range, rows: rowAt(range.to) - rowAt(range.from), lines: 0 }),
    async *batches(columns, range = { from: 0, to: size }, before) {
      const unusable = columns.map((column) => fields[column]!).find((field) => field.unusable);
      if (unusable) {
        const fault = `column ${quote(unusable.name)} is ${unusable.unusable}, which the trainer cannot use`;
        throw new InputError(`${path}: ${fault}; leave it out with --ignore`);
      }
      const [first, last] = [rowAt(range.from), rowAt(range.to)];
      let top = 0;
      try {
        for (const group of metadata.row_groups) {
          const [from, to] = [Math.max(first, top), Math.min(last, top + rowsOf(group))];
          const pages = new Map<number, Pages>();
          if (from < to) for (const each of columns) pages.set(each, new Pages(path, group, fields[each]!, from - top));
          for (let row = from; row < to; row += BATCH_ROWS) {
            const length = Math.min(BATCH_ROWS, to - row);
            const cells: Cells[] = [];
            for (const [column, each] of pages) cells[column] = each.take(length);
            yield new ParquetBatch(path, before.rows + row - first, length, row, cells, fields);
          }
          top += rowsOf(group);
        }
      } catch (error) {
        throw damaged(error);
      }
    },
  };
}

class ParquetBatch implements Batch {
  constructor(
    readonly path: string,
    readonly start: number,
    readonly length: number,
    private readonly rowInFile: number,
    private readonly cells: readonly Cells[],
    private readonly fields: readonly Field[],
  ) {}

  quantity(column: number): Quantity {
    return this.fields[column]!.quantity;
  }

  plain(column: number, { first, step, count }: RowPick, _points: boolean, out: Float64Array): number {
    const cells = this.cells[column]!;
    for (let i = 0, row = first; i < count; i++, row += step) {
      const cell = cells[row];
      // Adding 0 turns -0 into 0.
      out[i] = typeof cell === "number" ? cell + 0 : typeof cell === "bigint" ? Number(cell) : NaN;
    }
    return 0;
  }

  text(row: number, column: number): string {
    const cell = this.cells[column]![row];
    if (cell === null || cell === undefined || cell !== cell) return "";
    if (typeof cell === "string") return tidy(cell);
    if (cell instanceof Uint8Array) return Buffer.from(cell).toString("hex");
    if (typeof cell === "object") return JSON.stringify(cell);
    const quantity = this.quantity(column);
    return quantity === "number" ? String(cell) : (quantity === "date" ? dateText : timeText)(Number(cell));
  }

  locate(row: number, column?: number): string {
    return `${this.path}, row ${this.rowInFile + row + 1}${column === undefined ? "" : `, column ${column + 1}`}`;
  }
}
