/** Messages on a stream: a big-endian u32 length, then that many bytes. */

import { SilvicError } from "./error.js";

const PREFIX_BYTES = 4;

/** A message is given this much memory on the word of its prefix, and more only as its bytes arrive. */
const FIRST_BYTES = 4096;

/** One message, prefix included, of these parts joined. */
export function encodeMessage(parts: readonly Uint8Array[]): Uint8Array {
  const message = joinBytes([new Uint8Array(PREFIX_BYTES), ...parts]);
  new DataView(message.buffer).setUint32(0, message.length - PREFIX_BYTES);
  return message;
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Turns bytes, however they were split, back into messages. */
export class MessageDecoder {
  private prefixBytes = 0;
  private length = 0;
  private body = new Uint8Array(0);
  private filled = 0;

  constructor(private readonly limit: number) {}

  /** Hands each message that these bytes complete to `deliver`. Keeps no reference to `bytes`. */
  push(bytes: Uint8Array, deliver: (message: Uint8Array) => void): void {
    for (let at = 0; at < bytes.length;) {
      if (this.prefixBytes < PREFIX_BYTES) {
        this.length = this.length * 256 + bytes[at++]!;
        if (++this.prefixBytes < PREFIX_BYTES) continue;
      }
      if (this.length > this.limit) {
        throw new SilvicError("too-large", `a message of ${this.length} bytes is past the limit of ${this.limit}`);
      }
      const part = bytes.subarray(at, at + this.length - this.filled);
      this.append(part);
      at += part.length;
      if (this.filled < this.length) return;
      const message = this.body;
      this.body = new Uint8Array(0);
      this.prefixBytes = this.length = this.filled = 0;
      deliver(message);
    }
  }

  private append(part: Uint8Array): void {
    const needed = this.filled + part.length;
    if (needed > this.body.length) {
      const grown = new Uint8Array(Math.min(this.length, Math.max(FIRST_BYTES, 2 * needed)));
      grown.set(this.body.subarray(0, this.filled));
      this.body = grown;
    }
    this.body.set(part, this.filled);
    this.filled = needed;
  }
}
