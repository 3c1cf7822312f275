/** A list of arrays as one call. Those of each type count as one array, end to end, and take one stage. */

import { ELEMENT_TYPES, type ElementType, type Operand, ViewList } from "@silvic/sys/internal";
import { Call, type CallLimits, type Stages } from "../execution/call.js";
import { type Stage, stageOf } from "../execution/plan.js";
import { digestOf, type Signature } from "../protocol/frame.js";
import { total } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import { type Options, refuse } from "./arguments.js";
import { operandOf, typeOf } from "./elements.js";
import { findOverlap } from "./overlap.js";
import { type PlanOptions, planOptionsOf, samePlanOptions, signatureFor } from "./plan-options.js";
import { countsFor } from "./plans.js";
import type { Planning } from "./stages.js";

type Pattern = "allreduce" | "broadcast";

interface Prepared {
  /** All that the stages were made from: the options, the group's plans, the pattern, and each array with its length. */
  options: PlanOptions;
  inputs: unknown[];
  stages: Stages;
  held: Operand;
}

/** A training loop passes the same list at every step, and checking it anew costs half a microsecond an array. */
const lastUse = new WeakMap<unknown[], Prepared>();

export function overList(
  group: Planning,
  pattern: Pattern,
  list: unknown[],
  given: Options,
  limits: CallLimits | undefined,
): Call {
  const arrays = list as TypedArray[];
  const inputs: unknown[] = [group.plans, pattern];
  // An empty array may have been transferred since, which only the full check notices.
  for (const array of arrays) inputs.push(array, array?.length || NaN);
  let prepared = lastUse.get(list);
  if (!prepared || !samePlanOptions(given, prepared.options) || !areSame(prepared.inputs, inputs)) {
    const options = planOptionsOf(given);
    const stages = stagesOf(group, pattern, arrays, options);
    const held = stages.length === 1 ? stages[0]!.data : new ViewList([...arrays]);
    lastUse.set(list, (prepared = { options, inputs, stages: stages as [Stage], held }));
  }
  return new Call(prepared.stages, () => list, limits, prepared.held);
}

function areSame(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((input, at) => input === b[at]);
}

/** The types go in order of appearance. */
function stagesOf(group: Planning, pattern: Pattern, arrays: TypedArray[], options: PlanOptions): Stage[] {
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
  const pair = findOverlap(arrays);
  if (pair) refuse(group, `arrays ${pair.join(" and ")} of the list overlap`);

  // An empty list is still a call that all ranks must agree on.
  if (byType.size === 0) byType.set(options.op === "avg" || options.compress ? "float32" : "uint8", []);
  const types = [...byType.keys()];
  const lengthOf = (views: TypedArray[]): number => total(views.map(({ length }) => length));
  const signature: Signature = {
    ...signatureFor(group, pattern, options, types),
    type: types.length === 1 && arrays.length > 0 ? types[0] : undefined,
    count: lengthOf(arrays),
    shape: "list",
    digest: digestOf(shape),
  };
  return [...byType].map(([type, views]) => {
    const counts = countsFor(pattern, lengthOf(views), group.world);
    return stageOf(group.plans.planFor({ pattern, signature, type, counts }), operandOf(views));
  });
}
