/** The small stages by which ranks prepare a call: they swap lengths, tickets and answers. */

import { type Stage, stageOf } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import type { Place } from "./arguments.js";
import { countsFor, type Plans } from "./plans.js";

export interface Planning extends Place {
  readonly plans: Plans;
}

/** Each rank gives as many bytes, and gets all ranks' in `all`. */
export function gatherInto(
  { plans, world }: Planning,
  signature: Signature,
  own: ArrayBufferView,
  all: ArrayBufferView,
  pattern: "allgather" | "join" = "allgather",
): Stage {
  const counts = countsFor("allgather", own.byteLength, world);
  return stageOf(plans.planFor({ pattern, signature, type: "uint8", counts }), own, all);
}

/** The bytes of the signature's root go to all ranks, or to those that it is `among`. */
export function broadcastInto(
  { plans }: Planning,
  signature: Signature,
  bytes: ArrayBufferView,
  among?: number[],
): Stage {
  return stageOf(
    plans.planFor({ pattern: "broadcast", signature, type: "uint8", counts: [bytes.byteLength], among }),
    bytes,
  );
}

/** No rank gets past it until all have reached it. */
export function meeting(
  { plans }: Planning,
  signature: Signature,
  pattern: "barrier" | "synchronize" = "barrier",
): Stage {
  return stageOf(plans.planFor({ pattern, signature, type: "uint8", counts: [] }));
}
