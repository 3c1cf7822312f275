/** The two records that open every connection: the dialler's hello and the acceptor's verdict. */

import { SilvicError } from "./error.js";
import { nameValue } from "./phrases.js";

/** The first record on a connection, in which the connecting rank says who it is. */
export interface Hello {
  /** The number of the rank that connects. */
  rank: number;
  /** The number of ranks that the connecting rank believes the job to have. */
  world: number;
  /** The number that keeps jobs apart, from 0 to 2^64 - 1. */
  token: bigint;
  /** What the connection is for, as a 32-bit number. It is absent, or 0, on a plain ring link with no key. */
  purpose?: number;
}

/** Every status that a verdict can have, in the order of their numbers on the wire. */
const STATUSES = [
  "accepted",
  "wrong-token",
  "wrong-world",
  "wrong-rank",
  "wrong-version",
  "wrong-byte-order",
  "wrong-key",
  "challenge",
  "closed",
  "wrong-encryption",
] as const;

/** What a listener says to a hello: `"accepted"`, `"challenge"` (prove that you hold the key), or why it refuses. */
export type VerdictStatus = (typeof STATUSES)[number];

/** The record with which a listening rank answers a hello. */
export interface Verdict {
  /** Whether the connection is accepted and, if not, why. */
  status: VerdictStatus;
  /** The number of the rank that answers. */
  rank: number;
}

/** What a listening rank requires of a hello. `judge` compares the two. */
export interface Expectation {
  /** The job's token, which the hello must repeat. */
  token: bigint;
  /** The number of ranks in the job, which the hello must repeat. */
  world: number;
  /** Returns whether this rank may connect. */
  admits(rank: number): boolean;
}

export const HELLO_BYTES = 32;
export const VERDICT_BYTES = 16;

const NAME = Uint8Array.from("silvicn", (letter) => letter.charCodeAt(0));
const VERSION = 1;
const MARK = 0x01020304;
const LITTLE_ENDIAN = new Uint8Array(Uint32Array.of(1).buffer)[0] === 1;

/** Encodes a hello as 32 bytes. Throws a `config` error if a field is out of range. */
export function encodeHello({ rank, world, token, purpose = 0 }: Hello): Uint8Array {
  if (typeof token !== "bigint" || BigInt.asUintN(64, token) !== token) {
    throw new SilvicError("config", `token must be a bigint from 0 to 2^64 - 1, not ${nameValue(token)}`);
  }
  const view = startRecord(HELLO_BYTES);
  view.setUint32(8, MARK, LITTLE_ENDIAN);
  view.setUint32(12, u32("rank", rank), true);
  view.setUint32(16, u32("world", world), true);
  view.setUint32(20, u32("purpose", purpose), true);
  view.setBigUint64(24, token, true);
  return new Uint8Array(view.buffer);
}

/** Decodes the 32 bytes of a hello. Throws a `protocol` error unless they are exactly one valid hello. */
export function decodeHello(bytes: Uint8Array): Hello {
  const view = openRecord("hello", bytes, HELLO_BYTES);
  if (view.getUint32(8, LITTLE_ENDIAN) !== MARK) {
    const reversed = incompatibility(bytes) === "wrong-byte-order";
    throw new SilvicError(
      "protocol",
      reversed ? "the peer's machine has a different byte order" : "not a silvic hello: bad mark",
    );
  }
  const hello = { rank: view.getUint32(12, true), world: view.getUint32(16, true), token: view.getBigUint64(24, true) };
  const purpose = view.getUint32(20, true);
  return purpose === 0 ? hello : { ...hello, purpose };
}

/** Encodes a verdict as 16 bytes. Throws a `config` error for an unknown status or a rank out of range. */
export function encodeVerdict({ status, rank }: Verdict): Uint8Array {
  if (!STATUSES.includes(status)) throw new SilvicError("config", `${nameValue(status)} is not a verdict status`);
  const view = startRecord(VERDICT_BYTES);
  view.setUint32(8, STATUSES.indexOf(status), true);
  view.setUint32(12, u32("rank", rank), true);
  return new Uint8Array(view.buffer);
}

/** Decodes the 16 bytes of a verdict. Throws a `protocol` error unless they are exactly one valid verdict. */
export function decodeVerdict(bytes: Uint8Array): Verdict {
  const view = openRecord("verdict", bytes, VERDICT_BYTES);
  const status = STATUSES[view.getUint32(8, true)];
  if (!status) throw new SilvicError("protocol", `the verdict has the unknown status ${view.getUint32(8, true)}`);
  return { status, rank: view.getUint32(12, true) };
}

/**
 * Chooses the answer to a hello: `"wrong-token"`, `"wrong-world"`, `"wrong-rank"` or `"accepted"`, checked in that
 * order. The token goes first so that a rank of another job hears that, whatever else is wrong.
 */
export function judge(hello: Hello, expected: Expectation): VerdictStatus {
  if (hello.token !== expected.token) return "wrong-token";
  if (hello.world !== expected.world) return "wrong-world";
  return expected.admits(hello.rank) ? "accepted" : "wrong-rank";
}

/** Whether these first bytes, however few, can be the start of one of our records in any version. */
export function startsLikeRecord(bytes: Uint8Array): boolean {
  return NAME.every((byte, at) => at >= bytes.length || bytes[at] === byte);
}

/** The verdict for a hello that is silvic's but that this build cannot work with. */
export function incompatibility(hello: Uint8Array): VerdictStatus | undefined {
  if (hello[NAME.length] !== VERSION) return "wrong-version";
  const mark = new DataView(hello.buffer, hello.byteOffset).getUint32(8, !LITTLE_ENDIAN);
  return mark === MARK ? "wrong-byte-order" : undefined;
}

function startRecord(size: number): DataView {
  const bytes = new Uint8Array(size);
  bytes.set([...NAME, VERSION]);
  return new DataView(bytes.buffer);
}

function openRecord(record: string, bytes: Uint8Array, size: number): DataView {
  if (!ArrayBuffer.isView(bytes))
    throw new SilvicError("config", `a ${record} is a Uint8Array, not ${nameValue(bytes)}`);
  if (!startsLikeRecord(bytes)) throw new SilvicError("protocol", `not a silvic ${record}`);
  if (bytes.length !== size) throw new SilvicError("protocol", `a ${record} has ${size} bytes, not ${bytes.length}`);
  if (bytes[NAME.length] !== VERSION) {
    throw new SilvicError("protocol", `the peer speaks protocol version ${bytes[NAME.length]}, not ${VERSION}`);
  }
  return new DataView(bytes.buffer, bytes.byteOffset, size);
}

function u32(name: string, value: number): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw new SilvicError("config", `${name} must be a whole number from 0 to 2^32 - 1, not ${nameValue(value)}`);
}
