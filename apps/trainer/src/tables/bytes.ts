/** A text file as chunks of bytes in which ASCII is ASCII: unzipped, UTF-16 recoded, and without a byte-order mark. */

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { fileError, InputError } from "../errors";

/** A chunk and the positions of its cells stay in the processor's cache while each column is taken from it. */
const CHUNK_BYTES = 256 * 1024;

export async function* readChunks(path: string, gzipped: boolean): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // A failure of either stream surfaces in the loop below.
  const stream = gzipped ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  let recode: ((chunk: Buffer) => Buffer) | undefined;
  try {
    for await (let chunk of stream as AsyncIterable<Buffer>) {
      if (!recode) {
        recode = recoderFor(chunk);
        if (chunk[0] === 0xef && chunk[1] === 0xbb && chunk[2] === 0xbf) chunk = chunk.subarray(3);
      }
      yield recode(chunk);
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw fileError("read", path, error);
    throw new InputError(`${path}: the gzip data is damaged or cut short`);
  } finally {
    file.destroy();
  }
}

function recoderFor(head: Buffer): (chunk: Buffer) => Buffer {
  const [a, b, c, d] = head;
  const little = (a === 0xff && b === 0xfe) || (a !== 0 && b === 0 && c !== 0 && d === 0);
  const big = (a === 0xfe && b === 0xff) || (a === 0 && b !== 0 && c === 0 && d !== 0);
  if (!little && !big) return (chunk) => chunk;
  const decoder = new TextDecoder(little ? "utf-16le" : "utf-16be");
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }));
}
