/** Whole records of a known size on a non-blocking stream. */

import { READABLE, type Stream, WRITABLE } from "@silvic/sys";
import type { Deadline } from "@silvic/sys/internal";

/** Reads not a byte more than `size`. `inspect` sees what has come so far, and may throw. */
export async function readRecord(
  deadline: Deadline,
  stream: Stream,
  size: number,
  inspect?: (start: Uint8Array) => void,
): Promise<Uint8Array> {
  const record = new Uint8Array(size);
  for (let filled = 0; filled < size;) {
    const got = stream.read(record, filled);
    if (got === null) throw new Error("the connection closed");
    filled += got;
    if (got === 0) await deadline.until(stream, READABLE);
    else inspect?.(record.subarray(0, filled));
  }
  return record;
}

export async function writeRecord(deadline: Deadline, stream: Stream, record: Uint8Array): Promise<void> {
  for (let sent = stream.write(record); sent < record.length; sent += stream.write(record, sent)) {
    await deadline.until(stream, WRITABLE);
  }
}
