/** `share`: one rank of each host, its maker, holds a copy of the root's array, which the host's ranks map to read. */

import { type ArrayMemory, COPY, TICKET_BYTES } from "@silvic/sys/internal";
import { ANY_COLLECTIVE, limitsOf, type Options, rootOf } from "../calls/arguments.js";
import { kindOf, ARRAY_KINDS, typeOf, viewOf } from "../calls/elements.js";
import { broadcastInto, gatherInto, meeting } from "../calls/stages.js";
import { Call } from "../execution/call.js";
import type { Stage } from "../execution/plan.js";
import { freeBytes } from "../host/free-memory.js";
import type { Signature } from "../protocol/frame.js";
import { isWorthMapping } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import { mapped, ticketOf } from "./host-memory.js";
import { type Allocating, Answers, arrayOn } from "./room.js";

/** What the root says of its array. */
const [KIND, IS_BUFFER, LENGTH, BYTES] = [0, 1, 2, 3];

/** A rank's second answer: it reads its maker's copy, or it must be sent the bytes. */
const [READS, TAKES] = [1, 2];

export function share(group: Allocating, given: TypedArray | undefined, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ANY_COLLECTIVE]);
  const { rank, world, memory } = group;
  const root = rootOf(group, options);
  const signature: Signature = { collective: "share", root };
  if (rank === root) typeOf(group, "the root's array", given, {});
  const source = rank === root ? given : undefined;
  const about = new Float64Array(4);
  if (source)
    about.set([
      ARRAY_KINDS.indexOf(kindOf(source)!),
      Number(Buffer.isBuffer(source)),
      source.length,
      source.byteLength,
    ]);

  const [answers, tickets] = [new Answers(group, signature), new Uint8Array(TICKET_BYTES * world)];
  const makerOf = (local: readonly number[]): number => (local.includes(root) ? root : local[0]!);
  let own: ArrayMemory | undefined;
  /** The maker's two mappings. What is written to `reading` stays with this rank. */
  let made: { writing: ArrayBuffer; reading: ArrayBuffer } | undefined;
  let [result, target]: [TypedArray?, TypedArray?] = [];

  function askForRoom(): Stage {
    const copies = memory.system ? 1 : group.localRanks!.length;
    return answers.gather(Number(copies * about[BYTES]! <= freeBytes()));
  }

  /** A maker shows its ticket only if it can fill the memory, as its peers would otherwise read zeros. */
  function swapTickets(): Stage | undefined {
    if (!answers.allHaveRoom) return undefined;
    if (rank === makerOf(group.localRanks!) && isWorthMapping(about[BYTES]!)) own = memory.create(about[BYTES]!);
    made = mapped(own, (each) => ({ writing: each.map(), reading: each.map(true) }));
    return gatherInto(group, signature, ticketOf(made && own), tickets);
  }

  function takeMemory(): Stage | undefined {
    if (!answers.allHaveRoom) return undefined;
    const maker = makerOf(group.localRanks!);
    const reading = made?.reading ?? memory.mapOf(maker, undefined, tickets, about[BYTES]!, (each) => each.map(true));
    const kind = about[IS_BUFFER] ? "Buffer" : ARRAY_KINDS[about[KIND]!]!;
    result = arrayOn(group, reading, kind, about[LENGTH]!);
    target = made ? arrayOn(group, made.writing, kind, about[LENGTH]!) : reading ? undefined : result;
    return answers.gather(!result ? 0 : target ? TAKES : READS);
  }

  function fill(): Stage | undefined {
    memory.end(own);
    if (!answers.allHaveRoom || !target) return undefined;
    if (source) group.network.kernels.fold(COPY, viewOf(target), 0, viewOf(source), 0, about[BYTES]!);
    const takers = [...answers.all.keys()].filter((peer) => answers.all[peer] === TAKES);
    return takers.length > 1 ? broadcastInto(group, signature, viewOf(target), takers) : undefined;
  }

  const stages = [broadcastInto(group, signature, about), askForRoom, swapTickets, takeMemory, fill] as const;
  const conclude = (): unknown =>
    answers.allHaveRoom ? result : answers.refusal("the root's array for share", about[BYTES]!);
  return new Call([...stages, meeting(group, signature)], conclude, limits, source);
}
