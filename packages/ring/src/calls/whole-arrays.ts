/** The calls that work in place on whole arrays: allreduce, reduce and broadcast, and the barrier, which has none. */

import type { ElementType, Operator, Signature } from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import type { Plan, Stage } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { limitsOf, operatorOf, type Options, orderedOf, rootOf } from "./arguments.js";
import { typeOf, viewOf } from "./elements.js";
import { overList } from "./lists.js";
import { planFor, type Planning, sizesOf, stageOf } from "./planning.js";

type Pattern = "allreduce" | "reduce" | "broadcast";

const ALLREDUCE_OPTIONS = ["op", "ordered", "dtype"] as const;
const REDUCE_OPTIONS = [...ALLREDUCE_OPTIONS, "root"] as const;
const BROADCAST_OPTIONS = ["root", "dtype"] as const;
const BARRIER: Signature = { collective: "barrier" };

export function allreduce(group: Planning, input: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ALLREDUCE_OPTIONS);
  const ordered = orderedOf(group, options);
  if (Array.isArray(input)) return overList(group, "allreduce", input, options, { ordered }, limits);
  const array = typeof input === "number" ? Float64Array.of(input) : (input as TypedArray);
  const type = typeOf(group, "array", array, options);
  const op = operatorOf(group, options, type);
  const stage = stageOf(wholePlan(group, "allreduce", op, type, array.length, ordered, undefined), viewOf(array));
  return typeof input === "number"
    ? Call.staged(onlyElement(stage, array), array, limits)
    : Call.single(stage, input, limits);
}

export function reduce(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, REDUCE_OPTIONS);
  const type = typeOf(group, "array", array, options);
  const op = operatorOf(group, options, type);
  const plan = wholePlan(group, "reduce", op, type, array.length, orderedOf(group, options), rootOf(group, options));
  return Call.single(stageOf(plan, viewOf(array)), array, limits);
}

export function broadcast(group: Planning, input: unknown, options: Options): Call {
  const limits = limitsOf(group, options, BROADCAST_OPTIONS);
  const root = rootOf(group, options);
  if (Array.isArray(input)) return overList(group, "broadcast", input, options, { root }, limits);
  const type = typeOf(group, "array", input, options);
  const plan = wholePlan(group, "broadcast", undefined, type, (input as TypedArray).length, false, root);
  return Call.single(stageOf(plan, viewOf(input as TypedArray)), input, limits);
}

export function barrier(group: Planning, options: Options): Call {
  const limits = limitsOf(group, options, []);
  const plan =
    group.plans.recent(BARRIER) ?? group.plans.remember(planFor(group, "barrier", BARRIER, "uint8", { counts: [] }));
  return Call.single(stageOf(plan), undefined, limits);
}

function wholePlan(
  group: Planning,
  collective: Pattern,
  op: Operator | undefined,
  type: ElementType,
  count: number,
  ordered: boolean,
  root: number | undefined,
): Plan {
  const signature = { collective, op, type, root, count, ordered };
  return (
    group.plans.recent(signature) ??
    group.plans.remember(planFor(group, collective, signature, type, sizesOf(group, collective, count)))
  );
}

function* onlyElement(stage: Stage, array: TypedArray): Stages<unknown> {
  yield stage;
  return array[0];
}
