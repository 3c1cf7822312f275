/** Turning what happened during a call into the error that every rank will report. */

import { WrongFrame } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameRanks, retoldAs } from "@silvic/wire/internal";
import type { PendingCalls } from "../execution/pending.js";
import { ArrayChanged } from "../execution/queue.js";
import { decodeHeader, nameCall } from "../protocol/frame.js";
import type { Goodbye } from "../protocol/notice.js";

/** "call 7, allreduce(sum, float64 × 65536)". */
export function during({ head, begun, partner }: PendingCalls): string {
  if (!head) return "the reading of a message";
  if (partner !== undefined) return `message ${begun}, ${head.name}`;
  return begun > 0 ? `call ${begun}, ${head.name}` : "the join";
}

/** `during` as a sentence's subject. A call's name is set off by a comma on each side, and "the join" by none. */
export function asSubject(queue: PendingCalls): string {
  const name = during(queue);
  return name.includes(", ") ? `${name},` : name;
}

function after(finished: number): string {
  return finished > 0 ? `after call ${finished}` : finished === 0 ? "before its first call" : "during the join";
}

/** For something thrown while the queue's call ran. */
export function crashError(rank: number, queue: PendingCalls, error: unknown): SilvicError {
  if (error instanceof SilvicError) return error;
  if (error instanceof WrongFrame) return frameError(rank, queue, error);
  if (error instanceof ArrayChanged) {
    const text = `an array of rank ${rank} was transferred or resized during ${during(queue)}`;
    return new SilvicError("config", text, { rank, peers: [rank] });
  }
  const text = `could not finish ${during(queue)}: ${explain(error)}`;
  const code = error instanceof RangeError ? "too-large" : "io";
  return retoldAs(new SilvicError(code, text, { rank, peers: [rank], cause: error }), `rank ${rank} ${text}`);
}

/** `told` is the peer's own name for its call, if it has been asked. */
export function frameError(
  rank: number,
  queue: PendingCalls,
  { peer, header }: WrongFrame,
  told?: string,
): SilvicError {
  const frame = decodeHeader(header);
  const [ours, theirs] = [queue.head?.name, told ?? (frame && nameCall(frame.signature))];
  const inStep = frame && queue.partner === undefined && frame.sequence === queue.begun >>> 0;
  if (inStep && ours === theirs) {
    const text = `ranks ${rank} and ${peer} disagree on how to move the data of ${during(queue)}: rank ${peer} chose "${frame.signature.route}"; this is probably a bug in silvic`;
    return new SilvicError("mismatch", text, { rank, peers: [rank, peer] });
  }
  if (!inStep) {
    const text = `rank ${peer} sent data that does not belong to ${during(queue)}`;
    return new SilvicError(
      frame ? "mismatch" : "protocol",
      frame ? `${text}: the data is from call ${frame.sequence}, ${theirs}` : text,
      {
        rank,
        peers: frame ? [rank, peer] : [peer],
      },
    );
  }
  const text = `call ${queue.begun} is out of step: rank ${rank} called ${ours}, rank ${peer} called ${theirs}`;
  return new SilvicError("mismatch", text, { rank, peers: [rank, peer] });
}

/** For a call that needs a rank that has said goodbye. */
export function departureError(rank: number, queue: PendingCalls, goodbye: Goodbye, address: string): SilvicError {
  const text = `lost rank ${goodbye.rank} (${address}) during ${during(queue)}: it ${goodbye.how} ${after(goodbye.finished)}`;
  return new SilvicError("peer-lost", text, { rank, peers: [goodbye.rank] });
}

/** Keepalive gave up, which says that the two cannot talk and not whose fault that is. */
const CUT = ["ETIMEDOUT", "EHOSTUNREACH", "ENETUNREACH", "EHOSTDOWN", "ENETDOWN"];

/** For a control connection that ended with no goodbye. `queue` is the one that best says what this rank was doing. */
export function lossError(rank: number, queue: PendingCalls, peer: number, address: string, cause: Error): SilvicError {
  const when = queue.busy ? `during ${during(queue)}` : after(queue.begun).replace(" its ", " the ");
  if (cause instanceof SilvicError) {
    return new SilvicError("protocol", `rank ${peer} (${address}): ${explain(cause)}`, { rank, peers: [peer], cause });
  }
  if (CUT.includes((cause as NodeJS.ErrnoException).code ?? "")) {
    const text = `lost the link between ${nameRanks([rank, peer])} (${address}) ${when}: ${explain(cause)}`;
    return new SilvicError("peer-lost", text, { rank, peers: [rank, peer], link: true, cause });
  }
  const text = `lost rank ${peer} (${address}) ${when}: ${explain(cause)} with no goodbye; it was killed, or it crashed`;
  return new SilvicError("peer-lost", text, { rank, peers: [peer], cause });
}

/** A subgroup numbers its ranks anew, so its errors say whose numbers those are. */
export function subgroupError(error: SilvicError, name: string, parentRanks: readonly number[]): SilvicError {
  const { code, rank, peers, link, cause } = error;
  const members = parentRanks.length > 8 ? `${parentRanks.slice(0, 8).join(", ")}, …` : parentRanks.join(", ");
  return new SilvicError(code, `${explain(error)} [subgroup ${name}, of the parent's ranks ${members}]`, {
    rank,
    peers,
    link,
    cause,
  });
}
