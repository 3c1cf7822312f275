/** Counts the records of delimited text, so that a worker can learn the place of its first row from those before it. */

import { LIMITS } from "../limits";
import type { Header } from "./header";
import type { Records } from "./records";

const [LF, CR, SPACE, QUOTE, BOM] = [10, 13, 32, 34, 0xef];

export interface Count {
  /** Infinite if the text is broken, so that whoever then reads it meets the fault. */
  bytes: number;
  rows: number;
  lines: number;
}

/** The number of bytes up to the end of the first line break, or all of them. The break may be within quotes. */
export async function findLineStart(chunks: AsyncIterable<Buffer>): Promise<number> {
  let [offset, previous] = [0, 0];
  for await (const chunk of chunks) {
    for (const byte of chunk) {
      if (previous === LF || (previous === CR && byte !== LF)) return offset;
      previous = byte;
      offset++;
    }
  }
  return offset;
}

/** Counts the records that start within the first `stop` bytes. */
export async function countRecords(
  chunks: AsyncIterable<Buffer>,
  header: Header,
  records: Records,
  stop: number,
): Promise<Count> {
  const count: Count = { bytes: 0, rows: 0, lines: 0 };
  if (stop <= 0) return count;
  const doubtful = doubtfulStarts(header);
  let rest: Buffer = Buffer.alloc(0);

  /** Returns whether there is more to count. */
  function take(bytes: Buffer, final: boolean): boolean {
    const limit = Math.min(bytes.length, stop - count.bytes);
    const plain = limit < bytes.length || final ? undefined : countPlainLines(bytes, doubtful);
    records.line = 0;
    const taken = plain?.bytes ?? records.scan(bytes, final, limit);
    count.rows += plain?.rows ?? records.count;
    count.lines += plain?.lines ?? records.line;
    rest = bytes.subarray(taken);
    count.bytes += records.openQuote || rest.length > 2 * LIMITS.lineBytes ? Infinity : taken;
    return count.bytes < stop;
  }

  for await (const chunk of chunks) if (!take(Buffer.concat([rest, chunk]), false)) return count;
  take(rest, true);
  return count;
}

/** The bytes with which an empty row or a repeat of the header may start. */
function doubtfulStarts({ delimiter, probe }: Header): Uint8Array {
  const doubtful = new Uint8Array(256).fill(1, 0, SPACE + 1);
  const first = probe.bytes[0]!;
  for (const byte of [delimiter, BOM, first, first ^ 32]) doubtful[byte] = 1;
  return doubtful;
}

/** The usual chunk, in which each line is a record, needs no look at its cells. Returns nothing for any other. */
function countPlainLines(bytes: Buffer, doubtful: Uint8Array): Count | undefined {
  if (bytes.includes(QUOTE)) return undefined;
  for (let at = bytes.indexOf(CR); at >= 0; at = bytes.indexOf(CR, at + 1)) {
    if (at + 1 < bytes.length && bytes[at + 1] !== LF) return undefined;
  }
  const end = bytes.lastIndexOf(LF) + 1;
  let [rows, doubts] = [+(end > 0), doubtful[bytes[0]!]!];
  for (let at = 1; at < end; at++) {
    if (bytes[at - 1] !== LF) continue;
    rows++;
    doubts |= doubtful[bytes[at]!]!;
  }
  return doubts ? undefined : { bytes: end, rows, lines: rows };
}
