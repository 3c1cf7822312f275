/** The body of an exchange message: UTF-8 JSON, `{"rank": n, "data": …}`. */

import { SilvicError } from "./error.js";
import { DEEPEST_JSON, parseExactly, stringifyExactly } from "./json.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

export interface Exchanged {
  rank: number;
  data: unknown;
}

/** A value that is plainly past `limit` bytes is refused before it is all written; the exact size is the caller's to check. */
export function encodeExchanged({ rank, data }: Exchanged, limit?: number): Uint8Array {
  return new TextEncoder().encode(`{"rank":${rank},"data":${stringifyExactly(data, "value", limit)}}`);
}

export function decodeExchanged(body: Uint8Array): Exchanged {
  const message = decodeJson(body, DEEPEST_JSON + 1) as Partial<Exchanged> | null;
  if (typeof message?.rank !== "number" || !Number.isInteger(message.rank) || !("data" in message)) {
    throw new SilvicError("protocol", 'the message is not of the form {"rank": n, "data": …}');
  }
  return { rank: message.rank, data: message.data };
}

/** For silvic's own records, which hold only plain values. */
export function encodeJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function decodeJson(body: Uint8Array, deepest = DEEPEST_JSON): unknown {
  let text: string;
  try {
    text = UTF8.decode(body);
  } catch {
    throw new SilvicError("protocol", "the message is not UTF-8");
  }
  return parseExactly(text, deepest);
}
