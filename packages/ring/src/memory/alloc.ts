/** `alloc`: an array for each rank, which the ranks of a host map from each other where they can. */

import { constants } from "node:buffer";
import { type ArrayMemory, TICKET_BYTES } from "@silvic/sys/internal";
import { nameValue } from "@silvic/wire/internal";
import { ANY_COLLECTIVE, limitsOf, type Options, refuse } from "../calls/arguments.js";
import { classOf, ARRAY_KINDS, typeOfKind } from "../calls/elements.js";
import { gatherInto, meeting } from "../calls/stages.js";
import { Call } from "../execution/call.js";
import type { Stage } from "../execution/plan.js";
import { freeBytes } from "../host/free-memory.js";
import type { Signature } from "../protocol/frame.js";
import { lendsArrays } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import { type Loan, ticketOf } from "./host-memory.js";
import { type Allocating, Answers, arrayOn } from "./room.js";

/** A rank's second answer: it has an array, and it has mapped every rank's. */
const [HAS_OWN, HAS_ALL] = [1, 2];

export function alloc(group: Allocating, [given, length]: [unknown, unknown], options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  const kind = ARRAY_KINDS.find((name) => typeof given === "function" && given.name === name && classOf(name));
  if (!kind) refuse(group, `alloc takes the class of a typed array, such as Float32Array, not ${nameValue(given)}`);
  if (typeof length !== "number" || !Number.isSafeInteger(length) || length < 0)
    refuse(group, `length must be a whole number from 0, not ${nameValue(length)}`);
  const { rank, world, memory, network } = group;
  const signature: Signature = { collective: "alloc", type: typeOfKind(kind), count: length };
  const bytes = length * classOf(kind)!.BYTES_PER_ELEMENT;
  const { placement } = group.plans;
  const lends = lendsArrays(bytes, placement);
  // When the call is made, and not when it is over, as that moment differs between ranks.
  if (lends && !placement.lent) group.place({ ...placement, lent: true });

  const [answers, tickets] = [new Answers(group, signature), new Uint8Array(lends ? TICKET_BYTES * world : 0)];
  let [own, loans, array]: [ArrayMemory?, Loan[]?, TypedArray?] = [];

  /** No rank takes any memory before all have looked at what is free. */
  function askForRoom(): Stage {
    const fits = bytes <= constants.MAX_LENGTH && bytes * group.localRanks!.length <= freeBytes();
    return answers.gather(Number(fits));
  }

  function swapTickets(): Stage | undefined {
    if (!answers.allHaveRoom || !lends) return undefined;
    return gatherInto(group, signature, ticketOf((own = memory.create(bytes))), tickets);
  }

  const takeMemory = (): Stage | undefined => {
    if (!answers.allHaveRoom) return undefined;
    if (lends) loans = memory.mapAll(own, tickets, bytes, (each) => ({ word: each.mapWord(), buffer: each.map() }));
    // The addon's memory needs no stand-in for a call in the background.
    const buffer = loans?.[rank]!.buffer ?? network.pinnedBuffer?.(bytes);
    array = arrayOn(group, buffer, kind, length);
    return answers.gather(!array ? 0 : loans ? HAS_ALL : HAS_OWN);
  };

  /** A call in the background cannot wait for a link, so those that calls on lent arrays use are opened now. */
  function settle(): Stage | undefined {
    memory.end(own);
    if (!loans || answers.all.some((answer) => answer !== HAS_ALL)) return undefined;
    memory.remember(loans);
    return meeting(group, signature, "synchronize");
  }

  const conclude = (): unknown =>
    answers.allHaveRoom ? array : answers.refusal(`alloc(${kind}, ${length}) on each rank`, bytes);
  return new Call([meeting(group, signature), askForRoom, swapTickets, takeMemory, settle], conclude, limits);
}
