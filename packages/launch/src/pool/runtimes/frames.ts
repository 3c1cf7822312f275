/** Messages on a stream of bytes, each as its length and then its structured clone. */

import { clone, deserialize, serialize } from "../cloning.js";
import type { FromRank } from "../orders.js";
import type { Hearing } from "../runtime.js";
import { type RankOutput, print } from "./output.js";

const LENGTH_BYTES = 6;

/** Throws if the message cannot be cloned. What is to be transferred is emptied, as between threads. */
export function frameOf(message: unknown, transfer?: readonly unknown[]): Buffer {
  const frame = serialize(message, LENGTH_BYTES);
  frame.writeUIntLE(frame.length - LENGTH_BYTES, 0, LENGTH_BYTES);
  if (transfer?.length) clone(undefined, { transfer: transfer as ArrayBuffer[] });
  return frame;
}

/** The same as `frameReader` for what a rank's process writes: its output is printed, and the rest is heard. */
export function answerReader(hearing: Hearing): (chunk: Buffer) => void {
  const heard = (message: FromRank | RankOutput): void =>
    "chunk" in message ? print(message) : hearing.heard(message);
  return frameReader(heard, (why) => heard({ kind: "unreadable", why }));
}

/** Returns the function to give each chunk of the stream to. */
export function frameReader<T>(
  heard: (message: T) => void,
  unreadable: (why: string) => void,
): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = LENGTH_BYTES;
  return (chunk) => {
    chunks.push(chunk);
    if ((held += chunk.length) < needed) return;
    let bytes = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    for (;;) {
      needed = LENGTH_BYTES + (bytes.length < LENGTH_BYTES ? 0 : bytes.readUIntLE(0, LENGTH_BYTES));
      if (bytes.length < needed) break;
      deliver(bytes.subarray(LENGTH_BYTES, needed));
      bytes = bytes.subarray(needed);
    }
    held = bytes.length;
    chunks = held > 0 ? [bytes] : [];
  };

  function deliver(bytes: Buffer): void {
    let message;
    try {
      message = deserialize(bytes) as T;
    } catch (error) {
      return unreadable(String(error));
    }
    heard(message);
  }
}
