/** The calls that work in place on whole arrays: allreduce, reduce and broadcast, and the barrier, which has none. */

import { type Region, ViewList } from "@silvic/sys/internal";
import { digestOf, ELEMENT_TYPES, type ElementType, type Operator, type Signature } from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import type { Plan, Stage } from "../execution/plan.js";
import { evenCounts, total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { checkApart, limitsOf, operatorOf, type Options, orderedOf, refuse, rootOf } from "./arguments.js";
import { regionOf, typeOf, viewOf } from "./elements.js";
import { planFor, type Planning, stageOf } from "./planning.js";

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

function sizesOf({ world }: Planning, pattern: Pattern, count: number): { counts: number[] } {
  return { counts: pattern === "broadcast" ? [count] : evenCounts(count, world) };
}

/** The arrays of each type count as one array, end to end, and take one stage; the types go in order of appearance. */
function overList(
  group: Planning,
  pattern: "allreduce" | "broadcast",
  list: TypedArray[] | unknown[],
  options: Options,
  fields: Partial<Signature>,
  limits: Call["limits"],
): Call {
  const arrays = list as TypedArray[];
  const byType = new Map<ElementType, TypedArray[]>();
  const shape: number[] = [];
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index]!;
    const type = typeOf(group, "each item of the list", array, options, true);
    if (!byType.get(type)?.push(array)) byType.set(type, [array]);
    shape.push(array.length * 16 + ELEMENT_TYPES.indexOf(type));
  }
  if (typeof options.dtype === "string" && arrays.length > 0 && !byType.has(options.dtype as ElementType)) {
    refuse(group, `dtype ${options.dtype} is for a Uint16Array, and the list has none`);
  }
  checkApart(group, arrays);

  // An empty list is still a call that all ranks must agree on.
  if (byType.size === 0) byType.set(options.op === "avg" ? "float32" : "uint8", []);
  const types = [...byType.keys()];
  const lengthOf = (views: TypedArray[]): number => total(views.map(({ length }) => length));
  const signature: Signature = {
    ...fields,
    collective: pattern,
    op: pattern === "allreduce" ? types.map((type) => operatorOf(group, options, type))[0] : undefined,
    type: types.length === 1 && arrays.length > 0 ? types[0] : undefined,
    count: lengthOf(arrays),
    shape: "list",
    digest: digestOf(shape),
  };
  const stages = [...byType].map(([type, views]) =>
    stageOf(planFor(group, pattern, signature, type, sizesOf(group, pattern, lengthOf(views))), regionOf(views)),
  );
  const held: Region = stages.length === 1 ? stages[0]!.data : new ViewList(arrays);
  return Call.staged(inTurn(stages, list), held, limits);
}

function* inTurn<T>(stages: Stage[], result: T): Stages<T> {
  yield* stages;
  return result;
}

function* onlyElement(stage: Stage, array: TypedArray): Stages<unknown> {
  yield stage;
  return array[0];
}
