/** The acceptor's half of the handshake, for one connection. Whatever it throws makes the connection a stray. */

import { WRITABLE } from "@silvic/sys";
import type { Deadline, FrameStream } from "@silvic/sys/internal";
import { decodeHello, encodeVerdict, type Hello, judge, type VerdictStatus } from "@silvic/wire";
import {
  decodePurpose,
  HELLO_BYTES,
  incompatibility,
  joinBytes,
  type Purpose,
  type PurposeKind,
  startsLikeRecord,
} from "@silvic/wire/internal";
import { TLS_HANDSHAKE } from "./encryption.js";
import type { Identity } from "./identity.js";
import { REFUSALS } from "./introduce.js";
import { freshNonce, isProof, NONCE_BYTES, PROOF_BYTES, prove } from "./proof.js";
import { readRecord, writeRecord } from "./records.js";
import { encodeUnderWay } from "./rejoin/under-way.js";

/** A connection whose hello has been read. */
export interface Caller {
  stream: FrameStream;
  hello: Hello;
  purpose: Purpose;
  /** The bytes of the handshake so far. */
  transcript: Uint8Array[];
  encrypted: boolean;
}

/** Thrown by `readHello` for a connection that begins as TLS does. */
export class SpeaksTls extends Error {
  constructor(readonly heard: Uint8Array) {
    super("not a silvic hello");
  }
}

/** Someone who takes connections of some kinds from a listener. */
export interface Service {
  kinds: readonly PurposeKind[];
  identity: Identity;
  /** Set by a member of a running job. "rejoin" and "recall" callers are told. */
  underWay?: boolean;
  /** Picks out callers that have come early, for the next service of this kind. */
  defers?(caller: Caller): boolean;
  /** Asked only of callers that have passed token, key and world. */
  admit(caller: Caller): "accepted" | "wrong-rank" | "closed";
  /** Takes the stream over. */
  accept(caller: Caller): void;
}

type Refusal = keyof typeof REFUSALS;

/** `rank` is the one to answer as, should the hello be refused here. */
export async function readHello(
  deadline: Deadline,
  stream: FrameStream,
  rank: number,
  encrypted: boolean,
): Promise<Caller> {
  const bytes = await readRecord(deadline, stream, HELLO_BYTES, (start) => {
    if (start[0] === TLS_HANDSHAKE) throw new SpeaksTls(start);
    if (!startsLikeRecord(start)) throw new Error("not a silvic hello");
  });
  const problem = incompatibility(bytes);
  if (problem) await refuse(deadline, stream, problem as Refusal, rank);
  const hello = decodeHello(bytes);
  const purpose = decodePurpose(hello.purpose ?? 0) ?? (await refuse(deadline, stream, "wrong-version", rank));
  const transcript = purpose.keyed ? [bytes, await readRecord(deadline, stream, NONCE_BYTES)] : [bytes];
  return { stream, hello, purpose, transcript, encrypted };
}

/** Returns once the caller has been told that it is accepted. */
export async function answer(deadline: Deadline, caller: Caller, service: Service): Promise<void> {
  const { stream, hello, purpose, transcript } = caller;
  const { rank, world, token, key, encrypt } = service.identity;
  let status: VerdictStatus = judge(hello, { token, world, admits: () => true });
  if (status === "wrong-token") await refuse(deadline, stream, status, rank);
  if (caller.encrypted !== encrypt) await refuse(deadline, stream, "wrong-encryption", rank);
  if (purpose.keyed !== (key !== undefined)) await refuse(deadline, stream, "wrong-key", rank);
  if (key) {
    const challenge = [encodeVerdict({ status: "challenge", rank }), freshNonce()];
    transcript.push(...challenge);
    await writeRecord(deadline, stream, joinBytes(challenge));
    const proof = await readRecord(deadline, stream, PROOF_BYTES);
    if (!isProof(proof, key, "dialler", transcript)) await refuse(deadline, stream, "wrong-key", rank);
  }
  if (status === "accepted") status = service.admit(caller);
  if (status !== "accepted") await refuse(deadline, stream, status, rank);
  const verdict = encodeVerdict({ status, rank });
  const proof = key ? [prove(key, "acceptor", [...transcript, verdict])] : [];
  const underWay = encodeUnderWay(purpose.kind, service.underWay ?? false);
  await writeRecord(deadline, stream, joinBytes([verdict, ...proof, underWay]));
}

export async function refuse(deadline: Deadline, stream: FrameStream, status: Refusal, rank: number): Promise<never> {
  try {
    await writeRecord(deadline, stream, encodeVerdict({ status, rank }));
    while (stream.pending > 0) await deadline.until(stream, WRITABLE);
    // Closing on unread bytes would reset the connection, and the verdict might be lost.
    stream.read(new Uint8Array(4096));
  } catch {
    // It did not stay to hear why; the reason stands.
  }
  throw new Error(REFUSALS[status]);
}
