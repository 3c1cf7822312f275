/** CSV and its kin as a `Table`. */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { counted } from "../phrases";
import { readChunks } from "./bytes";
import { findHeader, type Header } from "./header";
import { Records } from "./records";
import type { Batch, Pick, Table } from "./table";
import { cellText, TextCache } from "./text";

const [PLUS, COMMA, MINUS, POINT, ZERO, SEMICOLON] = [43, 44, 45, 46, 48, 59];

/** Up to this many digits, the digits and their power of ten are exact doubles, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

export async function openCsv(path: string, gzipped: boolean, wanted: readonly string[]): Promise<Table> {
  const { head, header } = await readHead(path, gzipped, wanted);
  const commaInNumber = header.delimiter === COMMA ? /"[-+\d. ]*\d,\d+"/ : /\d,\d/;
  return {
    path,
    names: header.names,
    mayUseDecimalComma: header.delimiter === SEMICOLON || commaInNumber.test(head.toString("latin1")),
    holdsDates: () => false,
    batches: () => readBatches(path, gzipped, header),
  };
}

async function readHead(
  path: string,
  gzipped: boolean,
  wanted: readonly string[],
): Promise<{ head: Buffer; header: Header }> {
  let head = Buffer.alloc(0);
  let chunks = 0;
  for await (const chunk of readChunks(path, gzipped)) {
    if (chunks === 0 && chunk.subarray(0, 1024).includes(0)) {
      throw new InputError(`${path} has NUL bytes, so it is not a CSV, TSV or Parquet file`);
    }
    // Searched before this chunk is added, so that a file of one chunk is searched once, as a whole.
    const header = chunks++ > 0 && findHeader(path, head, false, wanted);
    if (header) return { head, header };
    if (head.length > LIMITS.lineBytes) throw tooLong(path, 1);
    head = Buffer.concat([head, chunk]);
  }
  const header = findHeader(path, head, true, wanted);
  if (header) return { head, header };
  throw new InputError(head.includes('"') ? `${path}: a quote in the header is never closed` : `${path} is empty`);
}

function tooLong(path: string, line: number): InputError {
  const limit = `${LIMITS.lineBytes / 2 ** 20} MiB`;
  return new InputError(`${path}, line ${line}: the row is longer than the limit of ${limit}; is a quote left open?`);
}

async function* readBatches(path: string, gzipped: boolean, header: Header): AsyncGenerator<Batch> {
  const records = new Records(header.delimiter);
  const cache = new TextCache();
  let rest: Buffer = Buffer.alloc(0);
  let start = 0;

  function take(bytes: Buffer, final: boolean): Batch {
    const line = records.line;
    rest = bytes.subarray(records.scan(bytes, final));
    // Only the first record can be longer than a chunk.
    const firstBytes = records.count > 0 ? records.end(0, records.width(0) - 1) : rest.length;
    if (firstBytes > LIMITS.lineBytes) throw tooLong(path, line);
    let skipped = 0;
    while (skipped < records.count && records.lines[skipped]! <= header.line) skipped++;
    for (let record = skipped; record < records.count; record++) {
      if (records.width(record) !== header.names.length) checkWidth(path, bytes, records, record, header);
    }
    if (records.openQuote) {
      const { line, column } = records.openQuote;
      throw new InputError(`${path}, line ${line}, column ${column}: the quote that opens this cell is not closed`);
    }
    const batch = new CsvBatch(start, bytes, records, skipped, cache);
    start += batch.length;
    return batch;
  }

  for await (const chunk of readChunks(path, gzipped)) yield take(Buffer.concat([rest, chunk]), false);
  yield take(rest, true);
}

/** Cells past the header's are allowed if they are empty. */
function checkWidth(path: string, bytes: Buffer, records: Records, record: number, header: Header): void {
  const width = records.width(record);
  let column = Math.min(width, header.names.length);
  if (width > header.names.length) {
    while (column < width && !cellText(bytes, records.start(record, column), records.end(record, column))) column++;
    if (column === width) return;
  }
  throw new InputError(
    `${path}, line ${records.lines[record]}, column ${column + 1}: the row has ${counted(width, "cell")}, ` +
      `but the header on line ${header.line} has ${header.names.length}`,
  );
}

class CsvBatch implements Batch {
  readonly length: number;

  constructor(
    readonly start: number,
    private readonly bytes: Buffer,
    private readonly records: Records,
    private readonly skipped: number,
    private readonly cache: TextCache,
  ) {
    this.length = records.count - skipped;
  }

  plain(column: number, { first, step, count }: Pick, points: boolean, out: Float64Array): number {
    const { bytes } = this;
    const { cuts, firsts } = this.records;
    let pointed = 0;
    for (let i = 0, record = this.skipped + first; i < count; i++, record += step) {
      const cut = firsts[record]! + column;
      const end = cuts[cut + 1]!;
      let at = cuts[cut]! + 1;
      const lead = at < end ? bytes[at]! : 0;
      if (lead === MINUS || lead === PLUS) at++;
      const from = at;
      let value = 0;
      let point = -1;
      for (; at < end; at++) {
        const digit = bytes[at]! - ZERO;
        if (digit >= 0 && digit <= 9) value = value * 10 + digit;
        else if (digit === POINT - ZERO && points && point < 0) point = at;
        else break;
      }
      const digits = at - from - (point < 0 ? 0 : 1);
      if (at < end || digits === 0) {
        out[i] = NaN;
        continue;
      }
      if (point >= 0) pointed++;
      if (digits > EXACT_DIGITS) value = Number(bytes.toString("latin1", from, end));
      else if (point >= 0) value /= POWERS[end - point - 1]!;
      out[i] = lead === MINUS ? 0 - value : value;
    }
    return pointed;
  }

  text(row: number, column: number): string {
    const { records, skipped } = this;
    return this.cache.text(this.bytes, records.start(skipped + row, column), records.end(skipped + row, column));
  }

  locate(row: number): string {
    return `line ${this.records.lines[this.skipped + row]}`;
  }
}
