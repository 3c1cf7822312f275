/** Parquet as a `Table`, decoded a row group at a time. */

import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { InputError, messageOf } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import { DAY_MS } from "./dates";
import type { Batch, Pick, Table } from "./table";
import { tidy } from "./text";

const BATCH_ROWS = 8192;

/** Days since 1970, to the millisecond, as dates in text are read. */
const parsers = {
  dateFromDays: (days: number) => days,
  timestampFromMilliseconds: (time: bigint) => Number(time) / DAY_MS,
  timestampFromMicroseconds: (time: bigint) => Math.floor(Number(time) / 1e3) / DAY_MS,
  timestampFromNanoseconds: (time: bigint) => Math.floor(Number(time / 1000n) / 1e3) / DAY_MS,
};

type Cell = number | bigint | string | boolean | object | null | undefined;

export async function openParquet(path: string): Promise<Table> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(damaged(path));
  const fields = parquetSchema(metadata).children;
  if (fields.length > LIMITS.columns) {
    throw new InputError(`${path}: more than ${figure(LIMITS.columns)} columns, which is the limit`);
  }
  const dates = fields.map(({ element }) => isDate(element));
  return {
    path,
    // pandas stores an index that has no name under this one.
    names: fields.map(({ element }) => (/^__index_level_\d+__$/.test(element.name) ? "" : tidy(element.name))),
    mayUseDecimalComma: false,
    holdsDates: (column) => dates[column]!,
    async *batches(columns) {
      const nested = columns.map((column) => fields[column]!).find((field) => field.children.length > 0);
      if (nested) throw new InputError(`${path}: column ${quote(nested.element.name)} is nested; leave it out`);
      let start = 0;
      for (const group of metadata.row_groups) {
        const end = start + Number(group.num_rows);
        const cells: Cell[][] = [];
        for (const column of new Set(columns)) {
          cells[column] = await readColumn(file, metadata, fields[column]!.element.name, start, end).catch(
            damaged(path),
          );
        }
        for (let from = start; from < end; from += BATCH_ROWS) {
          yield new ParquetBatch(from, Math.min(BATCH_ROWS, end - from), cells, from - start, dates);
        }
        start = end;
      }
    },
  };
}

function damaged(path: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(`${path}: cannot read this Parquet file, which may be damaged: ${messageOf(error)}`);
  };
}

function isDate({ type, converted_type, logical_type }: SchemaElement): boolean {
  return type === "INT96" || logical_type?.type === "TIMESTAMP" || /^(DATE|TIMESTAMP)/.test(converted_type ?? "");
}

async function readColumn(
  file: AsyncBuffer,
  metadata: FileMetaData,
  name: string,
  start: number,
  end: number,
): Promise<Cell[]> {
  const pages: { rowStart: number; columnData: ArrayLike<Cell> }[] = [];
  const rows = { rowStart: start, rowEnd: end };
  await parquetRead({ file, metadata, compressors, parsers, columns: [name], ...rows, onChunk: (p) => pages.push(p) });
  if (pages.reduce((sum, page) => sum + page.columnData.length, 0) !== end - start) {
    throw new Error(`column ${quote(name)} does not have as many rows as its row group`);
  }
  const cells = new Array<Cell>(end - start);
  for (const { rowStart, columnData } of pages) {
    for (let i = 0; i < columnData.length; i++) cells[rowStart - start + i] = columnData[i];
  }
  return cells;
}

class ParquetBatch implements Batch {
  constructor(
    readonly start: number,
    readonly length: number,
    private readonly cells: readonly Cell[][],
    private readonly offset: number,
    private readonly dates: readonly boolean[],
  ) {}

  plain(column: number, { first, step, count }: Pick, _points: boolean, out: Float64Array): number {
    const cells = this.cells[column]!;
    for (let i = 0, row = this.offset + first; i < count; i++, row += step) {
      const cell = cells[row];
      // Adding 0 turns -0 into 0.
      out[i] = typeof cell === "number" ? cell + 0 : typeof cell === "bigint" ? Number(cell) : NaN;
    }
    return 0;
  }

  text(row: number, column: number): string {
    const cell = this.cells[column]![this.offset + row];
    if (cell === null || cell === undefined) return "";
    if (typeof cell === "string") return tidy(cell);
    if (cell instanceof Uint8Array) return Buffer.from(cell).toString("hex");
    if (typeof cell === "object") return JSON.stringify(cell);
    if (!this.dates[column]) return String(cell);
    return new Date(Math.round(Number(cell) * DAY_MS)).toJSON()?.replace(/(T00:00:00)?\.000Z$|Z$/, "") ?? "";
  }

  locate(row: number): string {
    return `row ${this.start + row + 1}`;
  }
}
