/** The calls in which each rank has one chunk of an array, of a length that all know: reduce-scatter and allgather. */

import { digestOf, type ElementType, type Signature } from "@silvic/wire/internal";
import { Call } from "../execution/call.js";
import type { Plan } from "../execution/plan.js";
import { evenCounts, total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { countsOf, isOwnPlace, limitsOf, operatorOf, type Options, orderedOf, refuse } from "./arguments.js";
import { outputFor, typeOf, viewOf } from "./elements.js";
import { planFor, type Planning, repeated, stageOf } from "./planning.js";

const REDUCE_SCATTER_OPTIONS = ["op", "ordered", "dtype", "counts", "out"] as const;
const ALLGATHER_OPTIONS = ["dtype", "counts", "out"] as const;

export function reduceScatter(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, REDUCE_SCATTER_OPTIONS);
  const type = typeOf(group, "array", array, options);
  const [op, ordered, count] = [operatorOf(group, options, type), orderedOf(group, options), array.length];
  const usual = evenCounts(count, group.world);
  const counts = countsOf(group, options) ?? usual;
  if (total(counts) !== count) refuse(group, `counts add up to ${total(counts)}, but the array has ${count} elements`);
  const out = outputFor(group, array, counts[group.rank]!, options);
  const inPlace = options.out !== undefined && isOwnPlace(group, out, array, total(counts.slice(0, group.rank)));
  const plan = chunkPlan(group, { collective: "reduceScatter", op, type, count, ordered }, counts, usual, inPlace);
  return Call.single(stageOf(plan, viewOf(array), viewOf(out)), out, limits);
}

export function allgather(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, ALLGATHER_OPTIONS);
  const type = typeOf(group, "array", array, options);
  const usual = repeated(array.length, group);
  const counts = countsOf(group, options) ?? usual;
  if (counts[group.rank] !== array.length) {
    refuse(group, `counts[${group.rank}] is ${counts[group.rank]}, but this rank's array has ${array.length} elements`);
  }
  const count = total(counts);
  const out = outputFor(group, array, count, options);
  const inPlace = options.out !== undefined && isOwnPlace(group, array, out, total(counts.slice(0, group.rank)));
  const plan = chunkPlan(group, { collective: "allgather", type, count }, counts, usual, inPlace);
  return Call.single(stageOf(plan, viewOf(array), viewOf(out)), out, limits);
}

/** A rank that spells the default counts out is in the same call as one that leaves them out. */
function chunkPlan(
  group: Planning,
  call: Signature & { collective: "allgather" | "reduceScatter"; type: ElementType },
  counts: number[],
  usual: number[],
  inPlace: boolean,
): Plan {
  const plain = counts === usual || counts.every((count, rank) => count === usual[rank]);
  const signature: Signature = plain ? call : { ...call, shape: "counts", digest: digestOf(counts) };
  const plan = (): Plan => planFor(group, call.collective, signature, call.type, { counts, inPlace });
  return plain && !inPlace ? (group.plans.recent(call) ?? group.plans.remember(plan())) : plan();
}
