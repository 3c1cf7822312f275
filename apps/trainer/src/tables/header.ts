/**
 * Finds the delimiter and the header of a text file. The command knows some names that the header must have, so the
 * header is the record that has most of them, under whichever delimiter gives it. Whatever stands above it is a title.
 */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure } from "../phrases";
import { cellText } from "./cell-text";
import { parseNumber } from "./numbers";
import { Records, type RepeatTest } from "./records";
import { findDataAtTop } from "./title";

const DELIMITERS = [",", "\t", ";", "|"].map((delimiter) => delimiter.charCodeAt(0));
const [SPACE, QUOTE] = [32, 34];
const BOM = Buffer.from("\ufeff");

/** How far down the header may be, and how many rows below it show what the data looks like. */
const RECORDS_SEARCHED = 100;

/** Enough of a wide table to tell its data from a title. */
const COLUMNS_COMPARED = 32;

export interface Header {
  readonly delimiter: number;
  readonly line: number;
  readonly names: readonly string[];
  /** The byte and the line at which the rows start. */
  readonly end: number;
  readonly nextLine: number;
  /** The first column that has a name, and the name's bytes. */
  readonly probe: { readonly column: number; readonly bytes: Buffer };
}

/** `file` is the start of the file, or all of it if `final`. Returns nothing if it holds no whole record. */
export function findHeader(path: string, file: Buffer, final: boolean, wanted: readonly string[]): Header | undefined {
  const head = file.subarray(file.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0);
  const sought = new Set(wanted.map((name) => name.toLowerCase()));
  let best: { records: Records; record: number; delimiter: number; names: string[]; found: number } | undefined;
  let bestScore = -1;
  for (const delimiter of DELIMITERS) {
    const records = new Records(delimiter);
    records.scan(head, final, head.length, 2 * RECORDS_SEARCHED);
    for (let record = 0; record < Math.min(records.count, RECORDS_SEARCHED); record++) {
      const names = cellsOf(head, records, record, LIMITS.columns);
      const found = new Set(names.map((name) => name.toLowerCase()).filter((name) => sought.has(name))).size;
      const score = found * 2 * LIMITS.columns + names.length;
      if (score > bestScore) [best, bestScore] = [{ records, record, delimiter, names, found }, score];
      if (found === sought.size && names.length > 1) break;
    }
  }
  if (!best) return undefined;
  const { records, record, delimiter, names, found } = best;
  const line = records.lines[record]!;
  if (names.length > LIMITS.columns) {
    throw new InputError(`${path}, line ${line}: more than ${figure(LIMITS.columns)} columns, which is the limit`);
  }

  const rows = (): string[][] =>
    Array.from({ length: records.count }, (_, each) =>
      records.width(each) < names.length ? [] : cellsOf(head, records, each, COLUMNS_COMPARED),
    );
  const data = found > 0 ? findDataAtTop(names.slice(0, COLUMNS_COMPARED), record, rows) : undefined;
  if (data !== undefined) {
    const above = data < record ? `, above line ${line}, the first that names a column` : "";
    throw new InputError(
      `${path}, line ${records.lines[data]}: this looks like a row of data${above}; ` +
        `the file needs a header, a first row that names its columns`,
    );
  }

  const column = Math.max(0, names.findIndex(Boolean));
  const raw = head.toString("latin1", records.start(record, column), records.end(record, column));
  const probe = { column, bytes: Buffer.from(raw.replace(/^[ \t"]+|[ \t"]+$/g, ""), "latin1") };
  records.line = 1;
  const end = records.scan(head, final, head.length, record + 1) + file.length - head.length;
  return { delimiter, line, names, end, nextLine: records.line, probe };
}

/** Up to one more than `most` cells. Empty ones at the end are left out: Excel may save 16,384 of them. */
function cellsOf(head: Buffer, records: Records, record: number, most: number): string[] {
  const cells: string[] = [];
  for (let column = 0; column < records.width(record); column++) {
    const [start, end] = [records.start(record, column), records.end(record, column)];
    const cell = start === end ? "" : cellText(head, start, end);
    if (cell === "") continue;
    while (cells.length < Math.min(column, most)) cells.push("");
    if (cells.push(cell) > most) break;
  }
  return cells;
}

/** Files that were joined keep a header each. The test runs on every row, so one cell's bytes are compared first. */
export function repeatTest({ names, probe }: Header): RepeatTest {
  // One name, or names such as 0 and 1, could well be a row.
  if (names.length < 2 || names.every((name) => name === "" || parseNumber(name, "point") >= 0)) return () => false;
  const { column, bytes: name } = probe;
  const folded = names.map((each) => each.toLowerCase());
  return (bytes, cuts, first, width) => {
    if (width < folded.length) return false;
    let at = cuts[first + column]! + 1;
    const end = cuts[first + column + 1]!;
    if (end - at < name.length) return false;
    if (bytes[at] === BOM[0] && bytes[at + 1] === BOM[1]) at += BOM.length;
    while (at < end && (bytes[at] === SPACE || bytes[at] === QUOTE)) at++;
    // The bit of 32 is all that sets a small letter apart from its capital.
    for (let i = 0; i < name.length; i++, at++) if (at >= end || (bytes[at]! | 32) !== (name[i]! | 32)) return false;
    if (at < end && bytes[at]! > QUOTE) return false;
    return folded.every(
      (each, i) => cellText(bytes, cuts[first + i]! + 1, cuts[first + i + 1]!).toLowerCase() === each,
    );
  };
}
