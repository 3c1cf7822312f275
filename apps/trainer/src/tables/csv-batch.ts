/** The records of one chunk of text as a `Batch`. */

import type { TextCache } from "./cell-text";
import { POWERS } from "./numbers";
import type { Records } from "./records";
import type { Batch, RowPick, Quantity } from "./table";

const [PLUS, MINUS, POINT, ZERO] = [43, 45, 46, 48];

/** Up to this many digits, the digits and their power of ten are exact doubles, so one division rounds correctly. */
const EXACT_DIGITS = 15;

export class CsvBatch implements Batch {
  readonly length: number;
  readonly repeatedHeader: string | undefined;
  readonly emptyRow: string | undefined;

  constructor(
    readonly path: string,
    readonly start: number,
    private readonly bytes: Buffer,
    private readonly records: Records,
    private readonly cache: TextCache,
  ) {
    this.length = records.count;
    const where = (line?: number): string | undefined => (line === undefined ? undefined : `${path}, line ${line}`);
    this.repeatedHeader = where(records.repeatLine);
    this.emptyRow = where(records.emptyLine);
  }

  quantity(): Quantity {
    return "number";
  }

  plain(column: number, { first, step, count }: RowPick, points: boolean, out: Float64Array): number {
    const { bytes } = this;
    const { cuts, firsts } = this.records;
    let pointed = 0;
    for (let i = 0, record = first; i < count; i++, record += step) {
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
    const { records } = this;
    return this.cache.text(this.bytes, records.start(row, column), records.end(row, column));
  }

  locate(row: number, column?: number): string {
    return `${this.path}, line ${this.records.lines[row]}${column === undefined ? "" : `, column ${column + 1}`}`;
  }
}
