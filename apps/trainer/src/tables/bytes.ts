/** A text file as chunks of bytes in which ASCII is ASCII: unzipped, and UTF-16 recoded. */

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { fileError, InputError } from "../errors";
import type { Range } from "./part";

/** A chunk and the positions of its cells stay in the processor's cache while each column is taken from it. */
const CHUNK_BYTES = 256 * 1024;

export const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** Tells UTF-16 by its byte-order mark, or by the zeros in its first two letters. */
export function utf16Of([a, b, c, d]: Buffer): "utf-16le" | "utf-16be" | undefined {
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0 && c !== 0 && d === 0)) return "utf-16le";
  return (a === 0xfe && b === 0xff) || (a === 0 && b !== 0 && c === 0 && d !== 0) ? "utf-16be" : undefined;
}

/** The whole file, less its first `skip` bytes as they are yielded. */
export async function* readDecoded(path: string, gzipped: boolean, skip = 0): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // A failure of either stream surfaces in the loop below.
  const stream = gzipped ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  let [first, decoder]: [boolean, InstanceType<typeof TextDecoder>?] = [true];
  try {
    for await (let chunk of stream as AsyncIterable<Buffer>) {
      if (first && utf16Of(chunk)) decoder = new TextDecoder(utf16Of(chunk));
      first = false;
      if (decoder) chunk = Buffer.from(decoder.decode(chunk, { stream: true }));
      yield chunk.subarray(skip);
      skip = Math.max(0, skip - chunk.length);
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw fileError("read", path, error);
    throw new InputError(`${path}: the gzip data is damaged or cut short`);
  } finally {
    file.destroy();
  }
}

/** Some bytes of a file that needs no decoding. */
export async function* readRange(path: string, { from, to }: Range): AsyncGenerator<Buffer> {
  if (from >= to) return;
  try {
    yield* createReadStream(path, { highWaterMark: CHUNK_BYTES, start: from, end: to - 1 });
  } catch (error) {
    throw fileError("read", path, error);
  }
}
