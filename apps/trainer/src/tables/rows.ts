/** An array of objects as a `Table`. A string is read as a cell of a CSV file is. */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import { dateText, DAY_MS } from "./dates";
import type { Batch, RowPick, Quantity, Share, Table } from "./table";
import { tidy } from "./text";

/** One cell. A string is read as a cell of a CSV file is. `null`, `undefined` and `NaN` mean missing. */
export type Value = number | string | boolean | bigint | Date | null | undefined;

/** One row of a table: an object with a key for each column. */
export type Row = Readonly<Record<string, Value>>;

/** A path, or the rows themselves. */
export type TableSource = string | readonly Row[];

const BATCH_ROWS = 8192;

/** What messages call a table. */
export function nameOf(source: TableSource): string {
  return typeof source === "string" ? source : "the array of rows";
}

/** A value as a CSV file would spell it; nothing if it is not a `Value`. */
export function valueText(value: unknown): string | undefined {
  if (typeof value === "string") return tidy(value);
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return dateText(value.getTime() / DAY_MS);
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
  return typeof value === "bigint" || typeof value === "boolean" ? String(value) : undefined;
}

export const NOT_A_VALUE = "is not a number, string, boolean, bigint, Date or null";

/** The columns are the keys of all rows, in the order in which they first appear. */
export function openRows(rows: readonly Row[], share: Share): Table {
  const path = nameOf(rows);
  const found = new Set<string>();
  for (let index = 0; index < rows.length; index++) {
    const row: unknown = rows[index];
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw new InputError(`${path}, index ${index}: a row must be an object with a key for each column`);
    }
    for (const key of Object.keys(row)) found.add(key);
    if (found.size > LIMITS.columns) {
      throw new InputError(`${path}: more than ${figure(LIMITS.columns)} columns, which is the limit`);
    }
  }
  if (rows.length === 0) throw new InputError(`${path} is empty`);
  const keys = [...found];
  const table: Table = {
    path,
    names: keys.map(tidy),
    mayUseDecimalComma: false,
    storedAs: [],
    async *batches() {
      for (let start = 0; start < rows.length; start += BATCH_ROWS) {
        yield new RowBatch(start, rows.slice(start, start + BATCH_ROWS), keys);
      }
    },
    divide: async () => ({ ...table, share, start: 0, rows: rows.length }),
  };
  return table;
}

class RowBatch implements Batch {
  readonly path = nameOf([]);
  readonly length: number;

  constructor(
    readonly start: number,
    private readonly rows: readonly Row[],
    private readonly keys: readonly string[],
  ) {
    this.length = rows.length;
  }

  quantity(): Quantity {
    return "number";
  }

  plain(column: number, { first, step, count }: RowPick, _points: boolean, out: Float64Array): number {
    const key = this.keys[column]!;
    for (let i = 0, row = first; i < count; i++, row += step) {
      const value = this.rows[row]![key];
      // Adding 0 turns -0 into 0.
      out[i] = typeof value === "number" ? value + 0 : NaN;
    }
    return 0;
  }

  text(row: number, column: number): string {
    const [values, key] = [this.rows[row]!, this.keys[column]!];
    const text = valueText(Object.hasOwn(values, key) ? values[key] : undefined);
    if (text !== undefined) return text;
    throw new InputError(`${this.locate(row)}: ${quote(key)} ${NOT_A_VALUE}`, this.start + row);
  }

  locate(row: number): string {
    return `${this.path}, index ${this.start + row}`;
  }
}
