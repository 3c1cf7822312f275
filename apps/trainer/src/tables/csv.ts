/** CSV and its kin as a `Part`. */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { counted, quote } from "../phrases";
import { isGzip, readDecoded, readRange, utf16Of } from "./bytes";
import { cellText, TextCache } from "./cell-text";
import { CsvBatch } from "./csv-batch";
import { countRecords, findLineStart } from "./csv-count";
import { findHeader, type Header, repeatTest } from "./header";
import type { Offset, Part, Range } from "./part";
import { Records } from "./records";
import type { Batch } from "./table";

const [COMMA, SEMICOLON] = [44, 59];

/** `magic` is the file's first bytes. Returns nothing if the file is blank. */
export async function openCsv(
  path: string,
  size: number,
  magic: Buffer,
  wanted: readonly string[],
  keepEmptyRows = false,
): Promise<Part | undefined> {
  const gzipped = isGzip(magic);
  const { head, header } = await readHead(path, gzipped, wanted);
  if (!header) return undefined;
  const commaInNumber = header.delimiter === COMMA ? /"[-+\d. ]*\d,\d+"/ : /\d,\d/;
  const divisible = !gzipped && !utf16Of(magic);
  const chunks = (range: Range = { from: header.end, to: size }): AsyncIterable<Buffer> =>
    divisible ? readRange(path, range) : readDecoded(path, gzipped, header.end);
  const emptyRows = { width: header.names.length, keep: keepEmptyRows };
  const records = (): Records => new Records(header.delimiter, repeatTest(header), emptyRows);
  return {
    path,
    names: header.names,
    mayUseDecimalComma: header.delimiter === SEMICOLON || commaInNumber.test(head.toString("latin1")),
    storedAs: [],
    format: `text separated by ${header.delimiter === 9 ? "tabs" : quote(String.fromCharCode(header.delimiter))}`,
    divisible,
    async count(range, certain) {
      if (!divisible) return { ...(await countRecords(chunks(), header, records(), Infinity)), ...range };
      let from = Math.max(range.from, header.end);
      if (!certain && from > header.end) from += (await findLineStart(chunks({ from: from - 1, to: size }))) - 1;
      const { bytes, rows, lines } = await countRecords(chunks({ from, to: size }), header, records(), range.to - from);
      return { from, to: Math.min(from + bytes, size), rows, lines };
    },
    batches: (_, range, before) => readBatches(path, chunks(range), header, records(), before),
  };
}

async function readHead(
  path: string,
  gzipped: boolean,
  wanted: readonly string[],
): Promise<{ head: Buffer; header: Header | undefined }> {
  let head = Buffer.alloc(0);
  let chunks = 0;
  for await (const chunk of readDecoded(path, gzipped)) {
    if (chunks === 0 && chunk.subarray(0, 1024).includes(0)) {
      throw new InputError(`${path} has NUL bytes, so it is not a CSV, TSV or Parquet file`);
    }
    // Searched before this chunk is added, so that a file of one chunk is searched once, as a whole.
    const header = chunks++ > 0 && findHeader(path, head, false, wanted);
    if (header) return { head, header };
    if (head.length > LIMITS.lineBytes) throw tooLong(path, 1, head);
    head = Buffer.concat([head, chunk]);
  }
  const header = findHeader(path, head, true, wanted);
  // pandas saves a frame with no columns as "", which is a blank file.
  if (!header && head.toString("latin1").replaceAll('""', "").includes('"')) {
    throw new InputError(`${path}: a quote in the header is never closed${backslashCause(head)}`);
  }
  return { head, header };
}

function tooLong(path: string, line: number, record: Buffer, place?: number): InputError {
  const limit = `${LIMITS.lineBytes / 2 ** 20} MiB`;
  const fault = `the row is longer than the limit of ${limit}; is a quote left open?`;
  return new InputError(`${path}, line ${line}: ${fault}${backslashCause(record)}`, place);
}

/** The end of the message about a broken record, if its first line escapes a quote as Spark and MySQL do. */
function backslashCause(record: Buffer): string {
  if (!/^[^\r\n]*\\"/.test(record.toString("latin1"))) return "";
  return (
    `; the line writes a quote as \\", but CSV writes it as "", ` +
    `so save the table with doubled quotes (in Spark, set the option escape to ") or as Parquet`
  );
}

async function* readBatches(
  path: string,
  chunks: AsyncIterable<Buffer>,
  header: Header,
  records: Records,
  before: Offset,
): AsyncGenerator<Batch> {
  records.line = header.nextLine + before.lines;
  const cache = new TextCache();
  let rest: Buffer = Buffer.alloc(0);
  let start = before.rows;

  function take(bytes: Buffer, final: boolean): Batch {
    const line = records.line;
    rest = bytes.subarray(records.scan(bytes, final));
    // Only the first record can be longer than a chunk.
    const firstBytes = records.count > 0 ? records.end(0, records.width(0) - 1) : rest.length;
    if (firstBytes > LIMITS.lineBytes) throw tooLong(path, line, bytes, start);
    for (let record = 0; record < records.count; record++) {
      const fault = records.width(record) !== header.names.length && widthFault(bytes, records, record, header);
      if (!fault) continue;
      const cause = backslashCause(bytes.subarray(records.start(record, 0)));
      throw new InputError(`${path}, line ${records.lines[record]}, ${fault}${cause}`, start + record);
    }
    const batch = new CsvBatch(path, start, bytes, records, cache);
    start += batch.length;
    if (!records.openQuote) return batch;
    const where = `${path}, line ${records.openQuote.line}, column ${records.openQuote.column}`;
    throw new InputError(`${where}: the quote that opens this cell is not closed${backslashCause(rest)}`, start);
  }

  for await (const chunk of chunks) yield take(Buffer.concat([rest, chunk]), false);
  yield take(rest, true);
}

/** Cells past the header's are allowed if they are empty. */
function widthFault(bytes: Buffer, records: Records, record: number, { names, line }: Header): string | undefined {
  const width = records.width(record);
  let column = Math.min(width, names.length);
  if (width > names.length) {
    while (column < width && !cellText(bytes, records.start(record, column), records.end(record, column))) column++;
    if (column === width) return undefined;
  }
  const rowNames = width === names.length + 1 && records.lines[record] === line + 1;
  return (
    `column ${column + 1}: the row has ${counted(width, "cell")}, but the header on line ${line} has ${names.length}` +
    (rowNames ? "; if each row starts with its name, as R writes it, save the table with row.names = FALSE" : "")
  );
}
