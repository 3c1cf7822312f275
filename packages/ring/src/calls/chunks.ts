/** The calls in which each rank has one chunk of an array, of a length that all know: reduce-scatter and allgather. */

import type { Plan } from "../execution/plan.js";
import { digestOf } from "../protocol/frame.js";
import { shardOf, total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { countsOf, isOwnPlace, limitsOf, ON_ARRAYS, type Options, refuse } from "./arguments.js";
import { outputFor } from "./elements.js";
import { type Calling, planFor, sizesOf } from "./planning.js";

const REDUCE_SCATTER_OPTIONS = ["op", "ordered", "reorder", "compress", "counts", "out", ...ON_ARRAYS] as const;
const ALLGATHER_OPTIONS = ["counts", "out", ...ON_ARRAYS] as const;

export function reduceScatter(group: Calling, array: TypedArray, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, REDUCE_SCATTER_OPTIONS);
  const usual = group.families.planFor("reduceScatter", array, options, false);
  const [counts, { length }] = [countsOf(group, options), array];
  if (counts && total(counts) !== length)
    refuse(group, `counts add up to ${total(counts)}, but the array has ${length} elements`);
  const { start, end } = counts ? chunkOf(counts, group.rank) : shardOf(length, group.rank, group.world);
  const out = outputFor(group, array, end - start, options);
  const inPlace = options.out !== undefined && isOwnPlace(group, out, array, start);
  const plan = counts || inPlace ? otherPlan(group, usual, array, options, counts, inPlace) : usual;
  return group.runOnArrays(plan, array, out, inPlace, limits);
}

export function allgather(group: Calling, array: TypedArray, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, ALLGATHER_OPTIONS);
  const usual = group.families.planFor("allgather", array, options, false);
  const [counts, { length }] = [countsOf(group, options), array];
  if (counts && counts[group.rank] !== length)
    refuse(group, `counts[${group.rank}] is ${counts[group.rank]}, but this rank's array has ${length} elements`);
  const out = outputFor(group, array, counts ? total(counts) : length * group.world, options);
  const start = counts ? chunkOf(counts, group.rank).start : length * group.rank;
  const inPlace = options.out !== undefined && isOwnPlace(group, array, out, start);
  const plan = counts || inPlace ? otherPlan(group, usual, array, options, counts, inPlace) : usual;
  return group.runOnArrays(plan, array, out, inPlace, limits);
}

function chunkOf(counts: readonly number[], rank: number): { start: number; end: number } {
  const start = total(counts.slice(0, rank));
  return { start, end: start + counts[rank]! };
}

/** A rank that spells the default counts out is in the same call as one that leaves them out. */
function otherPlan(
  group: Calling,
  usual: Plan,
  array: TypedArray,
  options: Options,
  counts: number[] | undefined,
  inPlace: boolean,
): Plan {
  const collective = usual.signature.collective as "allgather" | "reduceScatter";
  const even = counts && sizesOf(group, collective, array.length).counts;
  if (!counts || counts.every((count, rank) => count === even![rank]))
    return group.families.planFor(collective, array, options, inPlace);
  const signature = { ...usual.signature, count: total(counts), shape: "counts", digest: digestOf(counts) } as const;
  return planFor(group, collective, signature, signature.type!, { counts, inPlace });
}
