/** A list of arrays as one call. Those of each type count as one array, end to end, and take one stage. */

import { ELEMENT_TYPES, type ElementType, type Region, ViewList, WHEN } from "@silvic/sys/internal";
import { Call, type Stages } from "../execution/call.js";
import type { Stage } from "../execution/plan.js";
import { digestOf, type Signature } from "../protocol/frame.js";
import { total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { checkApart, foldingOf, operatorOf, type Options, refuse, rootOf } from "./arguments.js";
import { regionOf, typeOf } from "./elements.js";
import { planFor, type Planning, sizesOf, stageOf } from "./planning.js";

type Pattern = "allreduce" | "broadcast";

interface Prepared {
  /** All that the stages were made from: the group's plans, the options, and each array with its length. */
  inputs: unknown[];
  stages: Stage[];
  held: Region;
}

/** A training loop passes the same list at every step, and checking it anew costs half a microsecond an array. */
const lastUse = new WeakMap<unknown[], Prepared>();

export function overList(
  group: Planning,
  pattern: Pattern,
  list: unknown[],
  options: Options,
  limits: Call["limits"],
): Call {
  const arrays = list as TypedArray[];
  const inputs: unknown[] = [group.plans, pattern, options.op, options.dtype, options.root];
  inputs.push(options.ordered, options.reorder, options.compress);
  // An empty array may have been transferred since, which only the full check notices.
  for (const array of arrays) inputs.push(array, array?.length || NaN);
  let prepared = lastUse.get(list);
  if (prepared?.inputs.length !== inputs.length || prepared.inputs.some((input, at) => input !== inputs[at])) {
    const stages = stagesOf(group, pattern, arrays, options);
    prepared = { inputs, stages, held: stages.length === 1 ? stages[0]!.data : new ViewList([...arrays]) };
    lastUse.set(list, prepared);
  }
  const call = Call.staged(inTurn(prepared.stages, list), prepared.held, limits);
  return limits?.background
    ? call.foresee(
        prepared.stages.map((stage) => ({ stage, when: WHEN.always })),
        list,
      )
    : call;
}

/** The types go in order of appearance. */
function stagesOf(group: Planning, pattern: Pattern, arrays: TypedArray[], options: Options): Stage[] {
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
  if (byType.size === 0) byType.set(options.op === "avg" || options.compress ? "float32" : "uint8", []);
  const types = [...byType.keys()];
  const lengthOf = (views: TypedArray[]): number => total(views.map(({ length }) => length));
  const signature: Signature = {
    ...(pattern === "allreduce" ? foldingOf(group, options, types) : { root: rootOf(group, options) }),
    collective: pattern,
    op: pattern === "allreduce" ? types.map((type) => operatorOf(group, options, type))[0] : undefined,
    type: types.length === 1 && arrays.length > 0 ? types[0] : undefined,
    count: lengthOf(arrays),
    shape: "list",
    digest: digestOf(shape),
  };
  return [...byType].map(([type, views]) =>
    stageOf(planFor(group, pattern, signature, type, sizesOf(group, pattern, lengthOf(views))), regionOf(views)),
  );
}

function* inTurn<T>(stages: Stage[], result: T): Stages<T> {
  yield* stages;
  return result;
}
