/** The calls that work in place on whole arrays: allreduce, reduce, broadcast and scan, and the barrier, which has none. */

import { Call, type CallLimits, type Stages } from "../execution/call.js";
import { NO_ARRAY, type Stage, stageOf } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { ANY_COLLECTIVE, limitsOf, NO_OPTIONS, ON_ARRAYS, type Options } from "./arguments.js";
import { identityLike, viewOf } from "./elements.js";
import { overList } from "./lists.js";
import type { Calling } from "./planning.js";

const ALLREDUCE_OPTIONS = ["op", "ordered", "reorder", "compress", ...ON_ARRAYS] as const;
const REDUCE_OPTIONS = ["op", "ordered", "reorder", "root", ...ON_ARRAYS] as const;
const BROADCAST_OPTIONS = ["root", ...ON_ARRAYS] as const;
const SCAN_OPTIONS = ["op", "exclusive", ...ON_ARRAYS] as const;

/** Holds a number during a call that is over at once. Making an array and showing it to C costs more than the call. */
let box = new Float64Array(1);

export function allreduce(group: Calling, input: unknown, options: Options): Promise<unknown> {
  const limits = options === NO_OPTIONS ? undefined : limitsOf(group, options, ALLREDUCE_OPTIONS);
  if (typeof input === "number") return allreduceNumber(group, input, options, limits);
  if (Array.isArray(input)) return group.submit(overList(group, "allreduce", input, options, limits));
  const array = input as TypedArray;
  const plan = group.families.planFor("allreduce", array, options, false);
  const promise = group.runOnArrays(plan, array, undefined, false, limits);
  if (options === NO_OPTIONS && viewOf(array) === array) group.allowRepeats(plan, array.length);
  return promise;
}

function allreduceNumber(
  group: Calling,
  value: number,
  options: Options,
  limits: CallLimits | undefined,
): Promise<number> {
  const array = box;
  const plan = group.families.planFor("allreduce", array, options, false);
  array[0] = value;
  if (group.runAtOnce(plan, Math.floor(1 / plan.unit), array, undefined, limits)) return group.ranAtOnce(array[0]);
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
  return group.runOnArrays(plan, array, undefined, false, limits);
}

export function broadcast(group: Calling, input: unknown, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, BROADCAST_OPTIONS);
  if (Array.isArray(input)) return group.submit(overList(group, "broadcast", input, options, limits));
  const array = input as TypedArray;
  const plan = group.families.planFor("broadcast", array, options, false);
  return group.runOnArrays(plan, array, undefined, false, limits);
}

export function barrier(group: Calling, _: undefined, options: Options): Promise<unknown> {
  return group.run(group.families.barrier, 0, NO_ARRAY, undefined, undefined, limitsOf(group, options, ANY_COLLECTIVE));
}

export function scan(group: Calling, input: TypedArray | number, options: Options): Promise<unknown> {
  const limits = limitsOf(group, options, SCAN_OPTIONS);
  const array = typeof input === "number" ? Float64Array.of(input) : input;
  const plan = group.families.planFor("scan", array, options, false);
  const { exclusive, type, op } = plan.signature;
  const identity = exclusive && group.rank === 0 ? identityLike(group, array, type!, op!) : undefined;
  if (array === input) return group.run(plan, array.length, viewOf(array), identity, array, limits);
  return group.submit(
    Call.staged(onlyElement(stageOf(plan, array, identity, 1), array as Float64Array), array, limits),
  );
}
