/**
 * Finds the delimiter and the header of a text file. The command knows some names that the header must have, so the
 * header is the record that has most of them, under whichever delimiter gives it. Whatever stands above it is a title.
 */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure } from "../phrases";
import { Records } from "./records";
import { cellText } from "./text";

const DELIMITERS = [",", "\t", ";", "|"].map((delimiter) => delimiter.charCodeAt(0));

/** How far down the header may be. */
const RECORDS_SEARCHED = 100;

export interface Header {
  readonly delimiter: number;
  readonly line: number;
  readonly names: readonly string[];
}

/** `head` is the start of the file, or all of it if `final`. Returns nothing if it holds no whole record. */
export function findHeader(path: string, head: Buffer, final: boolean, wanted: readonly string[]): Header | undefined {
  const sought = new Set(wanted.map((name) => name.toLowerCase()));
  let best: Header | undefined;
  let bestScore = -1;
  for (const delimiter of DELIMITERS) {
    const records = new Records(delimiter);
    records.scan(head, final);
    for (let record = 0; record < Math.min(records.count, RECORDS_SEARCHED); record++) {
      const width = records.width(record);
      const line = records.lines[record]!;
      // Empty cells after the last name are harmless, and Excel may save 16,384 of them.
      const names: string[] = [];
      for (let column = 0; column < width; column++) {
        const [start, end] = [records.start(record, column), records.end(record, column)];
        const name = start === end ? "" : cellText(head, start, end);
        if (name === "") continue;
        while (names.length < Math.min(column, LIMITS.columns)) names.push("");
        if (names.push(name) > LIMITS.columns) break;
      }
      const found = new Set(names.map((name) => name.toLowerCase()).filter((name) => sought.has(name))).size;
      const score = found * 2 * LIMITS.columns + names.length;
      if (score > bestScore) [best, bestScore] = [{ delimiter, line, names }, score];
      if (found === sought.size && names.length > 1) break;
    }
  }
  if (best && best.names.length > LIMITS.columns) {
    throw new InputError(`${path}, line ${best.line}: more than ${figure(LIMITS.columns)} columns, which is the limit`);
  }
  return best;
}
