/** From a call's signature and sizes to its plan, through the group's cache. */

import { ELEMENT_BYTES, type ElementType, type Region } from "@silvic/sys/internal";
import type { Call, CallLimits } from "../execution/call.js";
import type { PlanCache } from "../execution/plan-cache.js";
import { type Layout, type Plan, planOf, type Stage, stageOf } from "../execution/plan.js";
import { digestOf, encodeHeader, type Signature } from "../protocol/frame.js";
import { type Pattern, scheduleFor } from "../schedules/choice.js";
import { evenCounts, type Task } from "../schedules/schedule.js";
import type { TypedArray } from "../types.js";
import type { Place } from "./arguments.js";
import type { Families } from "./families.js";

export { stageOf };

export interface Planning extends Place {
  readonly plans: PlanCache;
  readonly sharedPair: boolean;
  readonly placement?: Pick<Task, "hosts" | "sharedHost"> | undefined;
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
    limits: CallLimits | undefined,
  ): Promise<T>;
  /** The same for a family's plan, unless the ranks' memory gives a better way. It resolves to `out`, or else to `array`. */
  runOnArrays(
    plan: Plan,
    array: TypedArray,
    out: TypedArray | undefined,
    inPlace: boolean,
    limits: CallLimits | undefined,
  ): Promise<TypedArray>;
  /** The two halves of `run`: whether the call was made at one go, and if so, its promise. If not, it must be submitted. */
  runAtOnce(
    plan: Plan,
    stretch: number,
    data: Region,
    out: Region | undefined,
    limits: CallLimits | undefined,
  ): boolean;
  ranAtOnce<T>(result: T): Promise<T>;
  /** If the last call was made at one go, lets the runner make the next ones like it by itself. */
  allowRepeats(plan: Plan, length: number): void;
  submit<T>(call: Call<T>): Promise<T>;
}

export type Sizes = Pick<Task, "counts" | "incoming" | "widest"> &
  Pick<Layout, "fold" | "peers"> & { inPlace?: boolean };

export function planFor(
  group: Planning,
  pattern: Pattern,
  signature: Signature,
  type: ElementType,
  sizes: Sizes,
): Plan {
  const { counts, incoming = [], widest, inPlace = false, fold, peers } = sizes;
  const digest = digestOf([...counts, ...incoming]);
  const key = [
    pattern,
    type,
    widest,
    inPlace,
    fold,
    peers?.after,
    peers?.each,
    ...encodeHeader(signature),
    ...digest,
  ].join();
  const { byName } = group.plans;
  return byName.get(key) ?? group.plans.keep(byName, key, freshPlan(group, pattern, signature, type, sizes));
}

/** `like` are the sizes for which the algorithm is chosen. */
export function freshPlan(
  { rank, world, sharedPair, placement }: Planning,
  pattern: Pattern,
  signature: Signature,
  type: ElementType,
  sizes: Sizes,
  like = sizes,
): Plan {
  const { op, root = 0, ordered = false, exclusive } = signature;
  const { fold, peers } = sizes;
  const folding = fold
    ? { ordered: false, average: false }
    : {
        ordered,
        average: op === "avg",
        reorder: mayReorder(signature, type),
        compress: signature.compress !== undefined && type === "float32",
      };
  const task = { inPlace: false, ...sizes, rank, world, root, exclusive, sharedPair, ...placement, ...folding };
  const schedule = scheduleFor(pattern, task, ELEMENT_BYTES[type], { ...task, ...like });
  return planOf(schedule, signature, { type, world, fold, peers });
}

/** Integers, and the least and the greatest of any numbers, come out the same in any order. */
export function mayReorder({ op, ordered, reorder }: Signature, type: ElementType): boolean {
  return reorder === true || (!ordered && (op === "min" || op === "max" || !type.includes("float")));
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
