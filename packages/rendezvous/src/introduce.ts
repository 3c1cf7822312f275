/** The dialler's half of the handshake: the hello, the proof of the key, and what the verdict means. */

import type { Stream } from "@silvic/sys";
import type { Deadline } from "@silvic/sys/internal";
import { decodeVerdict, encodeHello, SilvicError, type VerdictStatus } from "@silvic/wire";
import {
  encodePurpose,
  explain,
  joinBytes,
  type PurposeKind,
  startsLikeRecord,
  VERDICT_BYTES,
} from "@silvic/wire/internal";
import { formatAddress } from "./address.js";
import type { Identity } from "./identity.js";
import { freshNonce, isProof, NONCE_BYTES, PROOF_BYTES, prove } from "./proof.js";
import { readRecord, writeRecord } from "./records.js";

export const REFUSALS: Record<Exclude<VerdictStatus, "accepted">, string> = {
  "wrong-token": "wrong job token",
  "wrong-world": "wrong world size",
  "wrong-rank": "wrong rank",
  "wrong-version": "it speaks another version of the protocol",
  "wrong-byte-order": "its machine has a different byte order",
  "wrong-key": "wrong key, or a key on one side only",
  challenge: "it asks for a key",
  closed: "it has left the group",
  "wrong-encryption": "`encrypt` is on at one end only",
};

export interface Introduction {
  identity: Identity;
  /** The rank that should answer. */
  peer: number;
  kind: PurposeKind;
  channel?: number;
}

export function refusal(
  rank: number,
  peer: number,
  whom: string,
  status: keyof typeof REFUSALS,
  more: string,
): SilvicError {
  const text = `${whom} refused the connection: ${REFUSALS[status]}${more}`;
  return new SilvicError("rejected", text, { rank, peers: [peer], cause: status });
}

/** The verdict behind a `rejected` error. */
export function refusalOf(error: unknown): VerdictStatus | undefined {
  return error instanceof SilvicError && error.code === "rejected" ? (error.cause as VerdictStatus) : undefined;
}

/** Throws a `SilvicError` for an answer that is wrong, and another error for a connection that broke. */
export async function introduce(deadline: Deadline, stream: Stream, introduction: Introduction): Promise<void> {
  const { identity, peer, kind, channel = 0 } = introduction;
  const { rank, world, token, key } = identity;
  const whom = `rank ${peer} at ${formatAddress(stream.remote)}`;
  const blame = { rank, peers: [peer] };
  const transcript: Uint8Array[] = [];

  function refused(status: keyof typeof REFUSALS): SilvicError {
    const claim = status === "wrong-world" || status === "wrong-rank" ? ` (this is rank ${rank} of ${world})` : "";
    return refusal(rank, peer, whom, status, claim);
  }

  async function expect(wanted: "challenge" | "accepted"): Promise<void> {
    const bytes = await readRecord(deadline, stream, VERDICT_BYTES, (start) => {
      if (!startsLikeRecord(start))
        throw new SilvicError(
          "protocol",
          `${whom} did not answer with silvic's handshake; another program may have that port`,
          blame,
        );
    });
    let verdict;
    try {
      verdict = decodeVerdict(bytes);
    } catch (cause) {
      throw new SilvicError("protocol", `${whom}: ${explain(cause)}`, { ...blame, cause });
    }
    // Acceptance where a challenge is due comes from someone who does not hold the key.
    if (verdict.status !== wanted) throw refused(verdict.status === "accepted" ? "wrong-key" : verdict.status);
    if (verdict.rank !== peer) {
      const advice = "are the addresses in rank order?";
      throw new SilvicError("protocol", `connected to ${whom}, but rank ${verdict.rank} answered; ${advice}`, blame);
    }
    transcript.push(bytes);
  }

  transcript.push(
    encodeHello({ rank, world, token, purpose: encodePurpose({ kind, channel, keyed: key !== undefined }) }),
  );
  if (key) transcript.push(freshNonce());
  await writeRecord(deadline, stream, joinBytes(transcript));
  if (!key) return expect("accepted");

  await expect("challenge");
  transcript.push(await readRecord(deadline, stream, NONCE_BYTES));
  await writeRecord(deadline, stream, prove(key, "dialler", transcript));
  await expect("accepted");
  if (!isProof(await readRecord(deadline, stream, PROOF_BYTES), key, "acceptor", transcript)) {
    throw new SilvicError("rejected", `${whom} could not prove that it holds the key`, {
      ...blame,
      cause: "wrong-key",
    });
  }
}
