/**
 * One column of a row group, decoded a page at a time: a row group may be the whole file, and its values as JavaScript's
 * would take many times their bytes. Hyparquet's `parquetRead` has no such mode, so this calls the modules beneath it.
 */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Compressors, RowGroup } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { quote } from "../phrases";
import { DAY_MS } from "./dates";
import { shortestDecimal } from "./float32";
import type { Field } from "./parquet-types";

type Cell = number | bigint | string | boolean | object | null | undefined;
export type Cells = Float64Array | Cell[];

type Decoder = Parameters<typeof readPage>[2];
type Decoded = Parameters<typeof readPage>[3];

/** Days since 1970, to the millisecond, as dates in text are read. */
const PARSERS = {
  ...DEFAULT_PARSERS,
  dateFromDays: (days: number) => days,
  timestampFromMilliseconds: (time: bigint) => Number(time) / DAY_MS,
  timestampFromMicroseconds: (time: bigint) => Math.floor(Number(time) / 1e3) / DAY_MS,
  timestampFromNanoseconds: (time: bigint) => Math.floor(Number(time / 1000n) / 1e3) / DAY_MS,
};

/** A column of nulls has a page of no bytes, which the decoder of LZ4 takes for damage. */
const COMPRESSORS: Compressors = Object.fromEntries(
  Object.entries(compressors).map(([codec, expand]) => [
    codec,
    (input: Uint8Array, length: number) => (length === 0 ? new Uint8Array(0) : expand(input, length)),
  ]),
);

export class Pages {
  private readonly reader: { view: DataView; offset: number };
  private readonly decoder: Decoder;
  private dictionary: Decoded;
  private page: Cells = [];

  /** `at` is the first row to take, counted from the top of the group, and later from that of the page. */
  constructor(
    path: string,
    group: RowGroup,
    private readonly field: Field,
    private at: number,
  ) {
    const { schemaPath, chunk } = field;
    const { meta_data: stored, file_path: elsewhere } = group.columns[chunk] ?? {};
    if (!stored || elsewhere) throw new Error(`column ${quote(field.name)} is encrypted, or is in another file`);
    const start = Number(stored.dictionary_page_offset || stored.data_page_offset);
    this.reader = { view: readBytes(path, start, Number(stored.total_compressed_size)), offset: 0 };
    const { type, codec, path_in_schema: pathInSchema } = stored;
    const { element } = schemaPath[1]!;
    this.decoder = { type, codec, pathInSchema, element, schemaPath, parsers: PARSERS, compressors: COMPRESSORS };
  }

  /** The next `count` cells. */
  take(count: number): Cells {
    const pieces: Cells[] = [];
    for (let left = count; left > 0;) {
      while (this.at >= this.page.length) this.turn();
      const end = Math.min(this.page.length, this.at + left);
      pieces.push(this.page instanceof Float64Array ? this.page.subarray(this.at, end) : this.page.slice(this.at, end));
      left -= end - this.at;
      this.at = end;
    }
    if (pieces.length === 1) return pieces[0]!;
    if (!pieces.every((piece) => piece instanceof Float64Array)) return pieces.flatMap((piece) => [...piece]);
    const cells = new Float64Array(count);
    pieces.reduce((at, piece) => (cells.set(piece, at), at + piece.length), 0);
    return cells;
  }

  private turn(): void {
    const { reader, decoder } = this;
    if (reader.offset >= reader.view.byteLength) {
      throw new Error(`column ${quote(this.field.name)} does not have as many rows as its row group`);
    }
    this.at -= this.page.length;
    this.page = [];
    const header = parquetHeader(reader);
    const { data = [], skipped } = readPage(reader, header, decoder, this.dictionary, this.at);
    if (header.type === "DICTIONARY_PAGE") this.dictionary = convert(data, decoder);
    else if (skipped) this.at -= skipped;
    else this.page = compact(data as ArrayLike<Cell>, this.field);
  }
}

/** Numbers as eight bytes each, with NaN for null. Integers that a double would round are codes, and stay as they are. */
function compact(cells: ArrayLike<Cell>, { perSecond, shortened }: Field): Cells {
  const values = new Float64Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i] ?? NaN;
    const value = typeof cell === "number" || typeof cell === "bigint" ? Number(cell) : undefined;
    if (value === undefined || (typeof cell === "bigint" && !perSecond && !Number.isSafeInteger(value))) {
      return Array.isArray(cells) ? (cells as Cell[]) : Array.from(cells);
    }
    values[i] = perSecond ? value / perSecond : shortened ? shortestDecimal(value) : value;
  }
  return values;
}

function readBytes(path: string, start: number, length: number): DataView {
  const file = openSync(path, "r");
  try {
    if (start + length > fstatSync(file).size) throw new Error("a column ends after the file does");
    const view = new DataView(new ArrayBuffer(length));
    readSync(file, view, 0, length, start);
    return view;
  } finally {
    closeSync(file);
  }
}
