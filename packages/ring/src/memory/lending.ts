/** Memory that each rank of a host makes and the others map: the stages that swap its tickets, and room for it. */

import { freemem } from "node:os";
import { type ArrayMemory, TICKET_BYTES } from "@silvic/sys/internal";
import { gatherNumbers, planFor, repeated, stageOf } from "../calls/planning.js";
import { mappedBuffers } from "../execution/background.js";
import type { Stages } from "../execution/call.js";
import type { Signature } from "../protocol/frame.js";
import type { Session } from "../session.js";

/** By rank: its memory, and the word by which it says that it has given up a call. */
export interface Lent {
  buffers: ArrayBuffer[];
  words: Int32Array[];
}

/** What this process could still take, within its container's limit where Node knows that. */
export function availableBytes(): number {
  return Math.min(freemem(), process.availableMemory?.() ?? Infinity);
}

/** Every rank's ticket; zeros for a rank that has none. */
export function* gatherTickets(
  group: Session,
  signature: Signature,
  own: ArrayMemory | undefined,
): Stages<Uint8Array[]> {
  const all = new Uint8Array(TICKET_BYTES * group.world);
  const plan = planFor(group, "allgather", signature, "uint8", { counts: repeated(TICKET_BYTES, group) });
  yield stageOf(plan, own?.ticket ?? new Uint8Array(TICKET_BYTES), all);
  return Array.from({ length: group.world }, (_, rank) => all.subarray(rank * TICKET_BYTES, (rank + 1) * TICKET_BYTES));
}

/** Undefined if the system will not. */
export function mapped(memory: ArrayMemory | undefined, copyOnWrite = false): ArrayBuffer | undefined {
  try {
    const buffer = memory?.map(copyOnWrite);
    if (buffer) mappedBuffers.add(buffer);
    return buffer;
  } catch {
    return undefined;
  }
}

/** Has every rank map every other's `bytes` of memory. Gives all ranks nothing if any of them could not. */
export function* lend(
  group: Session,
  signature: Signature,
  bytes: number,
  own: ArrayMemory | undefined,
  buffer: ArrayBuffer | undefined,
): Stages<Lent | undefined> {
  const tickets = yield* gatherTickets(group, signature, own);
  const lent: Lent = { buffers: [], words: [] };
  for (const [rank, ticket] of tickets.entries()) {
    const memory = rank === group.rank ? own : group.member.sharedMemory?.openArray(ticket, bytes);
    try {
      lent.words.push(memory!.mapWord());
      lent.buffers.push((rank === group.rank ? buffer : mapped(memory))!);
    } catch {
      break;
    } finally {
      if (memory !== own) memory?.release();
    }
  }
  const whole = lent.buffers.length === group.world && lent.buffers.every(Boolean);
  const answers = yield* gatherNumbers(group, signature, [Number(whole)]);
  // It opens the links that calls on this memory use, which a call in the background cannot wait for.
  yield stageOf(planFor(group, "synchronize", signature, "uint8", { counts: [] }));
  return answers.every(Boolean) ? lent : undefined;
}
