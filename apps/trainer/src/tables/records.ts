/**
 * Finds the records and cells of delimited text, as positions in its bytes. It makes no strings: only the cells
 * that are asked for are converted.
 */

const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;

/** Whether the record that has `width` cells, the first of them after `cuts[first]`, repeats the header. */
export type RepeatTest = (bytes: Buffer, cuts: Int32Array, first: number, width: number) => boolean;

export class Records {
  count = 0;
  /** Cell `c` of record `r` lies strictly between `cuts[firsts[r] + c]` and the cut after it. */
  cuts = new Int32Array(0);
  firsts = new Int32Array(1);
  /** The line on which each record starts. */
  lines = new Float64Array(0);
  /** The line on which the next record starts. */
  line = 1;
  /** Set when a quote is never closed, or swallows lines and closes in mid-cell. The scan stops at that record. */
  openQuote: { line: number; column: number } | undefined;

  /** The line of the first repeat of the header that the last scan left out. */
  repeatLine: number | undefined;
  /** The line of the first empty row that the last scan left out. */
  emptyLine: number | undefined;

  /** A blank record of at least `emptyRows.width` cells is an empty row. A shorter one is only a blank line. */
  constructor(
    private readonly delimiter: number,
    private readonly isRepeat: RepeatTest = () => false,
    private readonly emptyRows = { width: Infinity, keep: false },
  ) {}

  width(record: number): number {
    return this.firsts[record + 1]! - this.firsts[record]! - 1;
  }

  start(record: number, column: number): number {
    return this.cuts[this.firsts[record]! + column]! + 1;
  }

  end(record: number, column: number): number {
    return this.cuts[this.firsts[record]! + column + 1]!;
  }

  /** Finds up to `most` whole records that start before `stop`, less the blank ones. Returns how many bytes they took. */
  scan(bytes: Buffer, final: boolean, stop = bytes.length, most = bytes.length): number {
    const { length } = bytes;
    if (this.lines.length <= length) {
      this.cuts = new Int32Array(3 * length + 4);
      this.firsts = new Int32Array(2 * length + 2);
      this.lines = new Float64Array(2 * length + 1);
    }
    this.count = 0;
    this.repeatLine = this.emptyLine = undefined;
    let taken = 0;
    while (taken < stop && this.count < most) {
      const next = this.record(bytes, taken, final);
      if (next < 0) break;
      taken = next;
    }
    return Math.min(taken, length);
  }

  /** Scans one record, and returns where the next starts, or -1 if it is not all here. */
  private record(bytes: Buffer, from: number, final: boolean): number {
    const { cuts, delimiter } = this;
    const { length } = bytes;
    const first = this.firsts[this.count]!;
    let cut = first;
    let at = from;
    let breaks = 0;
    let byte = LF;
    cuts[cut++] = from - 1;
    do {
      while (at < length && bytes[at] === SPACE) at++;
      if (at < length && bytes[at] === QUOTE) {
        const before = breaks;
        for (at++; at < length; at++) {
          byte = bytes[at]!;
          if (byte === QUOTE) {
            if (at + 1 === length || bytes[at + 1] !== QUOTE) break;
            at++;
          } else if (byte === CR || (byte === LF && bytes[at - 1] !== CR)) breaks++;
        }
        const closed = at++ < length;
        while (at < length && bytes[at] === SPACE) at++;
        byte = at < length ? bytes[at]! : LF;
        if (closed ? breaks > before && byte !== delimiter && byte !== LF && byte !== CR : final) {
          this.openQuote = { line: this.line + before, column: cut - first };
          return -1;
        }
      }
      for (; at < length; at++) {
        byte = bytes[at]!;
        if (byte === delimiter || (byte <= CR && (byte === LF || byte === CR))) break;
      }
      if (at >= length) {
        if (!final) return -1;
        at = length;
        byte = LF;
      }
      cuts[cut++] = at++;
    } while (byte === delimiter);

    const end = at - 1;
    if (byte === CR) {
      if (at === length && !final) return -1;
      if (at < length && bytes[at] === LF) at++;
    }
    const width = cut - first - 1;
    if (this.isRepeat(bytes, cuts, first, width)) this.repeatLine ??= this.line;
    else if (!isBlank(bytes, from, end, delimiter) || (this.emptyRows.keep && width >= this.emptyRows.width)) {
      this.lines[this.count] = this.line;
      this.firsts[++this.count] = cut;
    } else if (width >= this.emptyRows.width) this.emptyLine ??= this.line;
    this.line += breaks + 1;
    return at;
  }
}

/** Spreadsheets save an empty row as its delimiters alone, and some tools end a file with Ctrl-Z. */
function isBlank(bytes: Uint8Array, start: number, end: number, delimiter: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (byte === QUOTE && bytes[at + 1] === QUOTE && bytes[at + 2] !== QUOTE) at++;
    else if (byte > SPACE && byte !== delimiter) return false;
  }
  return true;
}
