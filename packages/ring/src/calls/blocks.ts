/** The calls whose blocks have lengths that only their senders know: their arguments, and which way they go. */

import { ViewList } from "@silvic/sys/internal";
import type { SilvicError } from "@silvic/wire";
import { nameValue } from "@silvic/wire/internal";
import { Call, type CallLimits, type LaterStage, type Made } from "../execution/call.js";
import type { TypedArray } from "../types.js";
import { limitsOf, ON_ARRAYS, type Options, type Place, refuse, rootOf } from "./arguments.js";
import { blocksOf, checkAttached, kindOf, listOf, typeOf } from "./elements.js";
import type { Calling } from "./one-array.js";
import { findOverlap } from "./overlap.js";
import { BlockParcel } from "./parcel.js";
import { SlottedBlocks } from "./slotted-blocks.js";
import { WholeBlocks } from "./whole-blocks.js";

const TO_ALL = ["out", ...ON_ARRAYS] as const;
const ROOTED = ["root", ...TO_ALL] as const;

type Blocks = TypedArray[];

const all = (got: Blocks): Blocks | undefined => (got.length > 0 ? got : undefined);
const only = (got: Blocks): TypedArray => got[0]!;

export function allgatherv(group: Calling, array: TypedArray, options: Options): Made {
  const limits = limitsOf(group, options, TO_ALL);
  const signature = {
    collective: "allgatherv",
    type: typeOf(group, "array", array, options),
    root: undefined,
  } as const;
  const given = [array];
  return onArrays(
    group,
    new BlockParcel(group, "allgather", signature, given, outsOf(group, given, 0, options)),
    all,
    limits,
  );
}

export function gather(group: Calling, array: TypedArray, options: Options): Made {
  const limits = limitsOf(group, options, ROOTED);
  const type = typeOf(group, "array", array, options);
  const signature = { collective: "gather", type, root: rootOf(group, options) } as const;
  const given = [array];
  const out = signature.root === group.rank ? outsOf(group, given, 0, options) : undefined;
  return onArrays(group, new BlockParcel(group, "gather", signature, given, out), all, limits);
}

export function scatter(group: Calling, arrays: unknown, options: Options): Made {
  const limits = limitsOf(group, options, ROOTED);
  const signature = { collective: "scatter", type: undefined, root: rootOf(group, options) } as const;
  const isRoot = signature.root === group.rank;
  if (!isRoot && arrays !== undefined && arrays !== null && !Array.isArray(arrays)) {
    refuse(group, `arrays must be a list on the root and undefined elsewhere, not ${nameValue(arrays)}`);
  }
  const given = isRoot ? blocksOf(group, arrays, options) : [];
  const out = options.out === undefined ? undefined : [options.out as TypedArray];
  if (out && isRoot) checkOuts(group, given, group.rank, out, 0);
  else if (out) typeOf(group, "out", out[0], options);
  return onArrays(group, new BlockParcel(group, "scatter", signature, given, out), only, limits);
}

export function alltoall(group: Calling, arrays: unknown, options: Options): Made {
  const limits = limitsOf(group, options, TO_ALL);
  const given = blocksOf(group, arrays, options);
  const signature = {
    collective: "alltoall",
    type: typeOf(group, "array", given[0], options),
    root: undefined,
  } as const;
  const out = outsOf(group, given, group.rank, options);
  return onArrays(group, new BlockParcel(group, "alltoall", signature, given, out), all, limits);
}

/**
 * A call that swaps the parcel's blocks. `after` is told how to ask for those that it has got, which it may do once they
 * are in, and gives what is left of the call.
 */
export function onBlocks<T>(
  group: Calling,
  parcel: BlockParcel,
  limits: CallLimits | undefined,
  after: (got: () => Blocks) => { stages?: LaterStage[]; conclude: () => T },
  swap = wholeBlocks(group, parcel) ?? new SlottedBlocks(group, parcel),
): Call<T> {
  const { stages = [], conclude } = after(() => swap.result());
  const held = new ViewList(parcel.out ? [...parcel.given, ...parcel.out] : parcel.given);
  const call = new Call([...swap.stages, ...stages], conclude, limits, held);
  if (swap instanceof WholeBlocks) call.answerer = swap;
  return call;
}

function onArrays(
  group: Calling,
  parcel: BlockParcel,
  pick: (got: Blocks) => unknown,
  limits: CallLimits | undefined,
): Made {
  const whole = wholeBlocks(group, parcel);
  const hasRoom = parcel.out !== undefined || parcel.count === 0;
  if (!whole || !hasRoom || !group.runAtOnce(whole.plan, 0, whole.blocks, undefined, limits))
    return inTurn(group, parcel, pick, limits, whole);
  try {
    return group.ranAtOnce(pick(whole.result()));
  } catch (error) {
    group.fail(error as SilvicError);
    throw error;
  }
}

/** Apart from `onArrays`, so that its closures cost a call that is made at once nothing. */
function inTurn(
  group: Calling,
  parcel: BlockParcel,
  pick: (got: Blocks) => unknown,
  limits: CallLimits | undefined,
  whole: WholeBlocks | undefined,
): Call {
  return onBlocks(group, parcel, limits, (got) => ({ conclude: () => pick(got()) }), whole);
}

function wholeBlocks(group: Calling, parcel: BlockParcel): WholeBlocks | undefined {
  const plan = group.families.planForBlocks(parcel.pattern, parcel.signature);
  return plan && new WholeBlocks(group, parcel, plan);
}

/** A copy of the list in `out`, checked. `own` is the place of the block that this rank gives to itself. */
function outsOf(place: Place, given: Blocks, own: number, options: Options): Blocks | undefined {
  if (options.out === undefined) return undefined;
  const out = listOf(place, "out", "typed arrays", options.out) as Blocks;
  checkOuts(place, given, own, out, place.rank);
  return out;
}

function checkOuts(place: Place, given: Blocks, own: number, out: Blocks, ownOut: number): void {
  const kind = kindOf(given[0]);
  const arrays = new Array<TypedArray>(given.length + out.length);
  for (let at = 0; at < given.length; at++) arrays[at] = given[at]!;
  for (let at = 0; at < out.length; at++) {
    const array = (arrays[given.length + at] = out[at]!);
    if (kindOf(array) !== kind || array.length === 0) checkOut(place, nameOut(out, at), array, kind);
  }
  const pair = findOverlap(arrays, given.length, own, given.length + ownOut);
  if (pair) refuseOverlap(place, pair, given, out);
}

function checkOut(place: Place, name: string, array: TypedArray, kind: string | undefined): void {
  if (kindOf(array) !== kind)
    refuse(place, `${name} must be a ${kind}, like the data being sent, not ${nameValue(array)}`);
  checkAttached(place, name, array);
}

function refuseOverlap(place: Place, pair: number[], given: Blocks, out: Blocks): never {
  const [first, second] = pair.map((at) =>
    at < given.length ? "the data being sent" : nameOut(out, at - given.length),
  );
  refuse(
    place,
    `${second} overlaps ${first}; only the block that this rank sends to itself may already be at its place in out`,
  );
}

function nameOut(out: Blocks, at: number): string {
  return out.length === 1 ? "out" : `out[${at}]`;
}
