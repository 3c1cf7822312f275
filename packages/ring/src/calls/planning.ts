/** From a call's signature and sizes to its plan, through the group's cache. */

import type { Limits } from "@silvic/sys";
import { ELEMENT_BYTES, type ElementType, type Region } from "@silvic/sys/internal";
import type { Call } from "../execution/call.js";
import type { PlanCache } from "../execution/plan-cache.js";
import { type Plan, planOf, type Stage, stageOf } from "../execution/plan.js";
import { digestOf, type Signature } from "../protocol/frame.js";
import { type Pattern, scheduleFor } from "../schedules/choice.js";
import { evenCounts, type Task } from "../schedules/schedule.js";
import type { Place } from "./arguments.js";
import type { Families } from "./families.js";

export { stageOf };

export interface Planning extends Place {
  readonly plans: PlanCache;
  readonly sharedPair: boolean;
}

/** A group, as the calls that have a short way see it. */
export interface Calling extends Planning {
  readonly families: Families;
  /** Makes a call of one stage. */
  run<T>(
    plan: Plan,
    length: number,
    data: Region,
    out: Region | undefined,
    result: T,
    limits: Limits | undefined,
  ): Promise<T>;
  /** Its two halves: whether the call was made at one go, and if so, its promise. If not, it must be submitted. */
  dash(plan: Plan, stretch: number, data: Region, out: Region | undefined, limits: Limits | undefined): boolean;
  dashed<T>(result: T): Promise<T>;
  submit<T>(call: Call<T>): Promise<T>;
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
  const { byName } = group.plans;
  return byName.get(key) ?? group.plans.keep(byName, key, freshPlan(group, pattern, signature, type, sizes));
}

/** `like` are the sizes for which the algorithm is chosen. */
export function freshPlan(
  { rank, world, sharedPair }: Planning,
  pattern: Pattern,
  signature: Signature,
  type: ElementType,
  sizes: Sizes,
  like = sizes,
): Plan {
  const { op, root = 0, ordered = false } = signature;
  const task = { inPlace: false, ...sizes, rank, world, root, ordered, average: op === "avg", sharedPair };
  return planOf(scheduleFor(pattern, task, ELEMENT_BYTES[type], { ...task, ...like }), signature, type, world);
}

/** For a call in which each rank gives an array of `count` elements. */
export function sizesOf(group: Planning, pattern: Pattern, count: number): Sizes {
  if (pattern === "allgather") return { counts: repeated(count, group) };
  return { counts: pattern === "broadcast" ? [count] : evenCounts(count, group.world) };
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
