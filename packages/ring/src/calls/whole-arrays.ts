/** The calls that work in place on whole arrays: allreduce, reduce, broadcast and scan, and the barrier, which has none. */

import { Call, type CallLimits, type Made } from "../execution/call.js";
import { NO_ARRAY, stageOf } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { ANY_COLLECTIVE, limitsOf, ON_ARRAYS, type Options } from "./arguments.js";
import { identityLike, viewOf } from "./elements.js";
import { overList } from "./lists.js";
import { type Calling, inOneStage, onArray } from "./one-array.js";
import type { ArrayCollective } from "./plan-options.js";

const ALLREDUCE_OPTIONS = ["op", "ordered", "reorder", "compress", ...ON_ARRAYS] as const;
const REDUCE_OPTIONS = ["op", "ordered", "reorder", "root", ...ON_ARRAYS] as const;
const BROADCAST_OPTIONS = ["root", ...ON_ARRAYS] as const;
const SCAN_OPTIONS = ["op", "exclusive", ...ON_ARRAYS] as const;

export function allreduce(group: Calling, input: unknown, options: Options): Made {
  const limits = limitsOf(group, options, ALLREDUCE_OPTIONS);
  if (typeof input === "number") return onNumber(group, "allreduce", options, limits);
  if (Array.isArray(input)) return overList(group, "allreduce", input, options, limits);
  return inPlace(group, "allreduce", input as TypedArray, options, limits);
}

export function reduce(group: Calling, array: TypedArray, options: Options): Made {
  const limits = limitsOf(group, options, REDUCE_OPTIONS);
  return inPlace(group, "reduce", array, options, limits);
}

export function broadcast(group: Calling, input: unknown, options: Options): Made {
  const limits = limitsOf(group, options, BROADCAST_OPTIONS);
  if (Array.isArray(input)) return overList(group, "broadcast", input, options, limits);
  return inPlace(group, "broadcast", input as TypedArray, options, limits);
}

export function barrier(group: Calling, _: undefined, options: Options): Made {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  return inOneStage(group, group.families.barrier, 0, NO_ARRAY, undefined, undefined, limits);
}

export function scan(group: Calling, input: TypedArray | number, options: Options): Made {
  const limits = limitsOf(group, options, SCAN_OPTIONS);
  if (typeof input === "number") return onNumber(group, "scan", options, limits);
  if (!options.exclusive) return inPlace(group, "scan", input, options, limits);
  const { plan, unit } = group.families.sizedPlanFor("scan", input, options, false);
  const identity = identityLike(group, input, plan.signature);
  return inOneStage(group, plan, Math.floor(input.length / unit), viewOf(input), identity, input, limits);
}

function inPlace(
  group: Calling,
  collective: ArrayCollective,
  array: TypedArray,
  options: Options,
  limits: CallLimits | undefined,
): Made {
  const sized = group.families.sizedPlanFor(collective, array, options, false);
  const made = onArray(group, sized, array, undefined, limits);
  const onArrayAlone = sized.plan.signature.route === "links" && viewOf(array) === array;
  if (onArrayAlone && !(made instanceof Call)) group.shortcut.remember(collective, sized, options);
  return made;
}

/** The number is in the short cut's box, where that may have begun the call. */
function onNumber(
  group: Calling,
  collective: "allreduce" | "scan",
  options: Options,
  limits: CallLimits | undefined,
): Made {
  const { shortcut } = group;
  const array = shortcut.box;
  const sized = group.families.sizedPlanFor(collective, array, options, false);
  const { plan } = sized;
  const stretch = Math.floor(1 / sized.unit);
  const identity = identityLike(group, array, plan.signature);
  if (group.runAtOnce(plan, stretch, array, identity, limits)) {
    shortcut.remember(collective, sized, options);
    return group.ranAtOnce(array[0]);
  }
  shortcut.box = new Float64Array(1);
  return new Call([stageOf(plan, array, identity, stretch)], () => array[0], limits);
}
