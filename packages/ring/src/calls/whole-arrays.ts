/** The calls that work in place on whole arrays: allreduce, reduce and broadcast, and the barrier, which has none. */

import { type Region, ViewList } from "@silvic/sys/internal";
import {
  digestOf,
  ELEMENT_TYPES,
  type ElementType,
  type Operator,
  OPERATORS,
  type Signature,
} from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import type { Plan, Stage } from "../execution/plan.js";
import { evenCounts, total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { checkApart, limitsOf, operatorOf, type Options, orderedOf, refuse, rootOf } from "./arguments.js";
import { regionOf, typeOf, viewOf } from "./elements.js";
import { planFor, type Planning, stageOf } from "./planning.js";

type Pattern = "allreduce" | "reduce" | "broadcast";

const ALLREDUCE_OPTIONS = ["op", "ordered", "dtype"] as const;

export function allreduce(group: Planning, input: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ALLREDUCE_OPTIONS);
  const ordered = orderedOf(group, options);
  if (Array.isArray(input)) return overList(group, "allreduce", input, options, { ordered }, limits);
  const array = typeof input === "number" ? Float64Array.of(input) : (input as TypedArray);
  const type = typeOf(group, "array", array, options);
  const stage = stageOf(
    allreducePlan(group, type, operatorOf(group, options, type), ordered, array.length),
    viewOf(array),
  );
  return typeof input === "number"
    ? Call.staged(
        inTurn([stage], () => array[0]),
        stage.data,
        limits,
      )
    : Call.single(stage, input, limits);
}

/** The commonest call has a key that takes no time to make. */
function allreducePlan(group: Planning, type: ElementType, op: Operator, ordered: boolean, count: number): Plan {
  const key = count * 256 + ELEMENT_TYPES.indexOf(type) * 16 + OPERATORS.indexOf(op) * 2 + Number(ordered);
  const signature = (): Signature => ({ collective: "allreduce", op, type, count, ordered });
  return group.plans.get(key) ?? group.plans.add(key, wholePlan(group, "allreduce", signature(), type, count));
}

export function reduce(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, [...ALLREDUCE_OPTIONS, "root"]);
  const type = typeOf(group, "array", array, options);
  const [op, root, ordered] = [operatorOf(group, options, type), rootOf(group, options), orderedOf(group, options)];
  const signature: Signature = { collective: "reduce", op, type, root, count: array.length, ordered };
  return Call.single(stageOf(wholePlan(group, "reduce", signature, type, array.length), viewOf(array)), array, limits);
}

export function broadcast(group: Planning, input: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ["root", "dtype"]);
  const root = rootOf(group, options);
  if (Array.isArray(input)) return overList(group, "broadcast", input, options, { root }, limits);
  const type = typeOf(group, "array", input, options);
  const { length: count } = input as TypedArray;
  const plan = wholePlan(group, "broadcast", { collective: "broadcast", type, root, count }, type, count);
  return Call.single(stageOf(plan, viewOf(input as TypedArray)), input, limits);
}

export function barrier(group: Planning, options: Options): Call {
  const limits = limitsOf(group, options, []);
  const plan = planFor(group, "barrier", { collective: "barrier" }, "uint8", { counts: [] });
  return Call.single(stageOf(plan), undefined, limits);
}

function wholePlan(group: Planning, pattern: Pattern, signature: Signature, type: ElementType, count: number): Plan {
  return planFor(group, pattern, signature, type, {
    counts: pattern === "broadcast" ? [count] : evenCounts(count, group.world),
  });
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
    stageOf(wholePlan(group, pattern, signature, type, lengthOf(views)), regionOf(views)),
  );
  const held: Region = stages.length === 1 ? stages[0]!.data : new ViewList(arrays);
  return Call.staged(
    inTurn(stages, () => list),
    held,
    limits,
  );
}

function* inTurn<T>(stages: Stage[], result: () => T): Stages<T> {
  yield* stages;
  return result();
}
