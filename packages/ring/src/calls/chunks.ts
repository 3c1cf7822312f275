/** The calls in which each rank has one chunk of an array, of a length that all know: reduce-scatter and allgather. */

import type { CallLimits, Made } from "../execution/call.js";
import { digestOf } from "../protocol/frame.js";
import { shardOf, total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { countsOf, isOwnPlace, limitsOf, ON_ARRAYS, type Options, refuse } from "./arguments.js";
import { outputFor, viewOf } from "./elements.js";
import type { SizedPlan } from "./families.js";
import { type Calling, inOneStage, onArray } from "./one-array.js";
import { countsFor } from "./plans.js";

const REDUCE_SCATTER_OPTIONS = ["op", "ordered", "reorder", "compress", "counts", "out", ...ON_ARRAYS] as const;
const ALLGATHER_OPTIONS = ["counts", "out", ...ON_ARRAYS] as const;

export function reduceScatter(group: Calling, array: TypedArray, options: Options): Made {
  const limits = limitsOf(group, options, REDUCE_SCATTER_OPTIONS);
  const apart = group.families.sizedPlanFor("reduceScatter", array, options, false);
  const [counts, { length }] = [countsOf(group, options), array];
  if (counts && total(counts) !== length)
    refuse(group, `counts add up to ${total(counts)}, but the array has ${length} elements`);
  const { start, end } = counts ? chunkOf(counts, group.rank) : shardOf(length, group.rank, group.world);
  const out = outputFor(group, array, end - start, options);
  const inPlace = options.out !== undefined && isOwnPlace(group, out, array, start);
  const sized = inPlace ? group.families.sizedPlanFor("reduceScatter", array, options, true) : apart;
  return counts
    ? withCounts(group, sized, counts, inPlace, array, out, limits)
    : onArray(group, sized, array, out, limits);
}

export function allgather(group: Calling, array: TypedArray, options: Options): Made {
  const limits = limitsOf(group, options, ALLGATHER_OPTIONS);
  const apart = group.families.sizedPlanFor("allgather", array, options, false);
  const [counts, { length }] = [countsOf(group, options), array];
  if (counts && counts[group.rank] !== length)
    refuse(group, `counts[${group.rank}] is ${counts[group.rank]}, but this rank's array has ${length} elements`);
  const out = outputFor(group, array, counts ? total(counts) : length * group.world, options);
  const start = counts ? chunkOf(counts, group.rank).start : length * group.rank;
  const inPlace = options.out !== undefined && isOwnPlace(group, array, out, start);
  const sized = inPlace ? group.families.sizedPlanFor("allgather", array, options, true) : apart;
  return counts
    ? withCounts(group, sized, counts, inPlace, array, out, limits)
    : onArray(group, sized, array, out, limits);
}

function chunkOf(counts: readonly number[], rank: number): { start: number; end: number } {
  const start = total(counts.slice(0, rank));
  return { start, end: start + counts[rank]! };
}

/** A rank that spells the default counts out is in the same call as one that leaves them out, and takes its plan. */
function withCounts(
  group: Calling,
  sized: SizedPlan,
  counts: number[],
  inPlace: boolean,
  array: TypedArray,
  out: TypedArray,
  limits: CallLimits | undefined,
): Made {
  const pattern = sized.plan.signature.collective as "allgather" | "reduceScatter";
  const even = countsFor(pattern, array.length, group.world);
  if (counts.every((count, rank) => count === even[rank])) return onArray(group, sized, array, out, limits);
  const signature = {
    ...sized.plan.signature,
    count: total(counts),
    shape: "counts",
    digest: digestOf(counts),
  } as const;
  const plan = group.plans.planFor({ pattern, signature, type: signature.type!, counts, inPlace });
  return inOneStage(group, plan, 0, viewOf(array), viewOf(out), out, limits);
}
