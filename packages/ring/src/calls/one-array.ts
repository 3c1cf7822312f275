/**
 * The stages of a call on one array. Most have one. Once the group has arrays from `alloc`, a large call has three: a
 * vote, the stage that reads the peers' arrays if every rank has named the same part of the same one, and otherwise the
 * usual stage.
 */

import { type Operand, type View, ViewList } from "@silvic/sys/internal";
import type { SilvicError } from "@silvic/wire";
import { Call, type CallLimits, type Lending } from "../execution/call.js";
import { NO_ARRAY, type Plan, signed, type Stage, stageOf } from "../execution/plan.js";
import type { TypedArray } from "../types.js";
import { viewOf } from "./elements.js";
import type { Families, SizedPlan } from "./families.js";
import { countsFor, type Work } from "./plans.js";
import type { Shortcut } from "./shortcut.js";
import type { Planning } from "./stages.js";

/** An array from `alloc` that all ranks have mapped. */
export interface LentArray extends Lending {
  /** Where it starts, if all the group's lent arrays are laid end to end. */
  readonly start: number;
  /** By rank. */
  readonly buffers: readonly ArrayBuffer[];
}

/** A group, as the calls on arrays see it. */
export interface Calling extends Planning {
  readonly families: Families;
  readonly shortcut: Shortcut;
  readonly memory: {
    readonly region: Operand | undefined;
    /** It holds on to the peers' arrays, so the group lets go of it when it ends. */
    readonly lastUse: WeakMap<TypedArray, PreparedVote>;
    lentOf(buffer: ArrayBufferLike): LentArray | undefined;
  };
  /** Whether a call of this one stage was made at one go. If not, it must be submitted at once, as it may have begun. */
  runAtOnce(
    plan: Plan,
    stretch: number,
    data: Operand | View[],
    out: Operand | undefined,
    limits: CallLimits | undefined,
  ): boolean;
  /** The promise of a call that was made at one go. */
  ranAtOnce<T>(result: T): Promise<T>;
  /** By block, the bytes that the last stage of whole blocks has brought. */
  readonly sizes: Float64Array;
  /** Ends the group. */
  fail(error: SilvicError): void;
}

/** The call resolves to `result`. */
export function inOneStage<T>(
  group: Calling,
  plan: Plan,
  stretch: number,
  data: Operand,
  out: Operand | undefined,
  result: T,
  limits: CallLimits | undefined,
): Call<T> | Promise<T> {
  if (group.runAtOnce(plan, stretch, data, out, limits)) return group.ranAtOnce(result);
  return Call.single(stageOf(plan, data, out, stretch), result, limits);
}

/** The call resolves to `out`, or else to `array`. */
export function onArray(
  group: Calling,
  sized: SizedPlan,
  array: TypedArray,
  out: TypedArray | undefined,
  limits: CallLimits | undefined,
): Call<TypedArray> | Promise<TypedArray> {
  const { plan, unit } = sized;
  const second = plan.signature.route === "region" ? group.memory.region : out && viewOf(out);
  if (sized.votesOn)
    return afterVote(group, sized, stageOf(plan, viewOf(array), second, 0, "unlessAgreed"), array, out, limits);
  return inOneStage(group, plan, Math.floor(array.length / unit), viewOf(array), second, out ?? array, limits);
}

/** What a call that votes needs, and a loop would work out again at every step. */
export interface PreparedVote {
  sized: SizedPlan;
  out: TypedArray | undefined;
  vote: Plan;
  /** If the array is lent: its name, which is never 0, and the stage that reads the peers' arrays. */
  reading: { name: number; stage: Stage; lent: LentArray } | undefined;
}

/** In memory that the runner's thread can use where it is, which is slow to make. */
const spareBallots: Float64Array[] = [];

function afterVote(
  group: Calling,
  sized: SizedPlan,
  usual: Stage,
  array: TypedArray,
  out: TypedArray | undefined,
  limits: CallLimits | undefined,
): Call<TypedArray> {
  const { lastUse } = group.memory;
  let prepared = lastUse.get(array);
  if (prepared?.sized !== sized || prepared.out !== out)
    lastUse.set(array, (prepared = prepare(group, sized, array, out)));
  const { vote, reading } = prepared;
  // The greatest of the names and the greatest of their negatives add up to 0 only if all names are the same.
  const ballot = spareBallots.pop() ?? new Float64Array(new SharedArrayBuffer(16));
  [ballot[0], ballot[1]] = reading ? [reading.name, -reading.name] : [1, 1];
  const stages = [stageOf(vote, ballot, undefined, 0, "vote"), ...(reading ? [reading.stage] : []), usual] as const;
  const conclude = (): TypedArray => (spareBallots.push(ballot), out ?? array);
  const call = new Call(stages, conclude, limits, usual.data, out && viewOf(out));
  call.lending = reading?.lent;
  return call;
}

function prepare(
  { plans, world, memory }: Calling,
  sized: SizedPlan,
  array: TypedArray,
  out: TypedArray | undefined,
): PreparedVote {
  const work = sized.votesOn!;
  const counts = countsFor("allreduce", 2, world);
  const vote = plans.planFor({
    pattern: "allreduce",
    signature: work.signature,
    type: "float64",
    counts,
    role: "vote",
  });
  // In place, what the peers read of an allgather is its `out`.
  const readsOut = work.inPlace === true && work.pattern === "allgather";
  const { buffer, byteOffset, byteLength, length } = readsOut ? out! : array;
  const lent = memory.lentOf(buffer);
  if (!lent) return { sized, out, vote, reading: undefined };

  const name = 2 * (lent.start + byteOffset) + (readsOut ? 2 : 1);
  const read: Work = { ...work, role: "read", peers: { after: out?.length ?? 0, each: length } };
  const theirs = lent.buffers.map((each) => new Uint8Array(each, byteOffset, byteLength));
  const second = new ViewList([out ? viewOf(out) : NO_ARRAY, ...theirs]);
  const stage = stageOf(signed(plans.planFor(read), { memory: name }), viewOf(array), second, 0, "ifAgreed");
  return { sized, out, vote, reading: { name, stage, lent } };
}
