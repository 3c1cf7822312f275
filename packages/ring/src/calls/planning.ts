/** From a call's signature and sizes to its plan, through the group's cache. */

import { ELEMENT_BYTES, type Region } from "@silvic/sys/internal";
import { digestOf, type ElementType, type Signature } from "@silvic/wire/internal";
import { NO_ARRAY, type Plan, type PlanCache, planOf, type Stage } from "../execution/plan.js";
import { type Pattern, scheduleFor } from "../schedules/choice.js";
import { evenCounts, type Task } from "../schedules/schedule.js";
import type { Place } from "./arguments.js";

export interface Planning extends Place {
  readonly plans: PlanCache;
  readonly sharedPair: boolean;
}

type Sizes = Pick<Task, "counts" | "incoming" | "widest"> & { inPlace?: boolean };

export function planFor(
  group: Planning,
  pattern: Pattern,
  signature: Signature,
  type: ElementType,
  sizes: Sizes,
): Plan {
  const { collective, op, root = 0, count, ordered = false, shape, digest } = signature;
  const { counts, incoming = [], widest, inPlace = false } = sizes;
  const parts = [pattern, type, collective, op, signature.type, root, count, ordered, shape, digest, widest, inPlace];
  const key = `${parts.join()},${digestOf([...counts, ...incoming]).join()}`;
  const { rank, world, plans, sharedPair } = group;
  const known = plans.get(key);
  if (known) return known;
  const task = { ...sizes, rank, world, root, ordered, average: op === "avg", inPlace, sharedPair };
  return plans.add(key, planOf(scheduleFor(pattern, task, ELEMENT_BYTES[type]), signature, type));
}

/** For a call on a whole array of `count` elements. */
export function sizesOf({ world }: Planning, pattern: Pattern, count: number): Sizes {
  return { counts: pattern === "broadcast" ? [count] : evenCounts(count, world) };
}

export function stageOf(plan: Plan, data: Region = NO_ARRAY, out: Region = NO_ARRAY): Stage {
  return { plan, data, out };
}

export function repeated(count: number, { world }: Place): number[] {
  return new Array<number>(world).fill(count);
}

/** A first stage in which each rank gives the same few numbers. Returns everyone's, end to end. */
export function* gatherNumbers(group: Planning, signature: Signature, own: number[]): Generator<Stage, number[], void> {
  const all = new Float64Array(own.length * group.world);
  const plan = planFor(group, "allgather", signature, "float64", { counts: repeated(own.length, group) });
  yield stageOf(plan, Float64Array.from(own), all);
  return [...all];
}

/** A first stage in which the root tells all ranks `count` numbers. */
export function* broadcastNumbers(
  group: Planning,
  signature: Signature,
  count: number,
  own: number[] = [],
): Generator<Stage, number[], void> {
  const numbers = new Float64Array(count);
  numbers.set(own);
  yield stageOf(planFor(group, "broadcast", signature, "float64", { counts: [count] }), numbers);
  return [...numbers];
}
