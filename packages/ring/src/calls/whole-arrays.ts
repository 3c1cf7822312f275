/** The calls that work in place on whole arrays: allreduce, reduce and broadcast, and the barrier, which has none. */

import type { Limits } from "@silvic/sys";
import { Call, type Stages } from "../execution/call.js";
import { NO_ARRAY, type Stage, stageOf } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { limitsOf, NO_OPTIONS, type Options, orderedOf, rootOf } from "./arguments.js";
import { viewOf } from "./elements.js";
import { overList } from "./lists.js";
import type { Calling } from "./planning.js";

const ALLREDUCE_OPTIONS = ["op", "ordered", "dtype"] as const;
const REDUCE_OPTIONS = [...ALLREDUCE_OPTIONS, "root"] as const;
const BROADCAST_OPTIONS = ["root", "dtype"] as const;

/** Holds a number during a call that is over at once. Making an array and showing it to C costs more than the call. */
let box = new Float64Array(1);

export function allreduce(group: Calling, input: unknown, options: Options): Promise<unknown> {
  const limits = options === NO_OPTIONS ? undefined : limitsOf(group, options, ALLREDUCE_OPTIONS);
  if (typeof input === "number") return allreduceNumber(group, input, options, limits);
  if (Array.isArray(input))
    return group.submit(overList(group, "allreduce", input, options, { ordered: orderedOf(group, options) }, limits));
  const array = input as TypedArray;
  const plan = group.families.planFor("allreduce", array, options, false);
  return group.run(plan, array.length, viewOf(array), undefined, array, limits);
}

function allreduceNumber(group: Calling, value: number, options: Options, limits: Limits | undefined): Promise<number> {
  const array = box;
  const plan = group.families.planFor("allreduce", array, options, false);
  array[0] = value;
  if (group.dash(plan, Math.floor(1 / plan.unit), array, undefined, limits)) return group.dashed(array[0]);
  box = new Float64Array(1);
  return group.submit(Call.staged(onlyElement(stageOf(plan, array, NO_ARRAY, 1), array), array, limits));
}

function* onlyElement(stage: Stage, array: Float64Array): Stages<number> {
  yield stage;
  return array[0]!;
}

export function reduce(group: Calling, array: TypedArray, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, REDUCE_OPTIONS);
  const plan = group.families.planFor("reduce", array, options, false);
  return group.run(plan, array.length, viewOf(array), undefined, array, limits);
}

export function broadcast(group: Calling, input: unknown, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, BROADCAST_OPTIONS);
  if (Array.isArray(input))
    return group.submit(overList(group, "broadcast", input, options, { root: rootOf(group, options) }, limits));
  const array = input as TypedArray;
  const plan = group.families.planFor("broadcast", array, options, false);
  return group.run(plan, array.length, viewOf(array), undefined, array, limits);
}

export function barrier(group: Calling, _: undefined, options: Options): Promise<unknown> {
  return group.run(group.families.barrier, 0, NO_ARRAY, undefined, undefined, limitsOf(group, options, []));
}
