/** The calls whose blocks have lengths that only their senders know. A first stage swaps those, and a second the data. */

import { type ElementType, ViewList } from "@silvic/sys/internal";
import { nameValue } from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import { NO_ARRAY } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import type { TypedArray } from "../types.js";
import { limitsOf, ON_ARRAYS, type Options, refuse, rootOf } from "./arguments.js";
import { blocksOf, fresh, freshLike, kindOf, KINDS, regionOf, typeOf, typeOfKind, viewOf } from "./elements.js";
import { broadcastNumbers, gatherNumbers, planFor, type Planning, repeated, stageOf } from "./planning.js";

export function allgatherv(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, ON_ARRAYS);
  const type = typeOf(group, "array", array, options);
  return Call.staged(gatherBlocks(group, { collective: "allgatherv", type }, type, array), array, limits);
}

export function gather(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ON_ARRAYS]);
  const type = typeOf(group, "array", array, options);
  return Call.staged(
    gatherBlocks(group, { collective: "gather", type, root: rootOf(group, options) }, type, array),
    array,
    limits,
  );
}

/** To the signature's root, or to all if it has none. */
export function* gatherBlocks<A extends TypedArray>(
  group: Planning,
  signature: Signature,
  type: ElementType,
  array: A,
): Stages<A[] | undefined> {
  const counts = yield* gatherNumbers(group, signature, [array.length]);
  const { root = group.rank } = signature;
  const blocks = root === group.rank ? counts.map((count) => freshLike(group, array, count)) : undefined;
  const plan = planFor(group, signature.root === undefined ? "allgather" : "gather", signature, type, { counts });
  yield stageOf(plan, viewOf(array), blocks && regionOf(blocks));
  return blocks;
}

export function scatter(group: Planning, arrays: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ON_ARRAYS]);
  const signature: Signature = { collective: "scatter", root: rootOf(group, options) };
  const isRoot = signature.root === group.rank;
  if (!isRoot && arrays !== undefined && arrays !== null && !Array.isArray(arrays)) {
    refuse(group, `arrays must be a list on the root and undefined elsewhere, not ${nameValue(arrays)}`);
  }
  const blocks = isRoot ? blocksOf(group, arrays, options).blocks : undefined;
  const data = blocks ? regionOf(blocks) : NO_ARRAY;

  function* stages(): Stages<TypedArray> {
    const own = blocks && [
      KINDS.indexOf(kindOf(blocks[0])!),
      Number(Buffer.isBuffer(blocks[0])),
      ...blocks.map(({ length }) => length),
    ];
    const [number = 0, isBuffer, ...counts] = yield* broadcastNumbers(group, signature, 2 + group.world, own);
    const kind = KINDS[number]!;
    const out = fresh(group, isBuffer ? "Buffer" : kind, counts[group.rank]!);
    yield stageOf(planFor(group, "scatter", signature, typeOfKind(kind), { counts }), data, viewOf(out));
    return out;
  }
  return Call.staged(stages(), data, limits);
}

export function alltoall(group: Planning, arrays: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ON_ARRAYS);
  const { blocks, type } = blocksOf(group, arrays, options);
  const signature: Signature = { collective: "alltoall", type };
  const data = new ViewList(blocks.map(viewOf));

  function* stages(): Stages<TypedArray[]> {
    const counts = blocks.map(({ length }) => length);
    // With each length goes its sender's longest, so that all ranks choose the same algorithm.
    const longest = counts.reduce((a, b) => Math.max(a, b));
    const told = Float64Array.from(counts.flatMap((count) => [count, longest]));
    const heard = new Float64Array(told.length);
    yield stageOf(
      planFor(group, "alltoall", signature, "float64", { counts: repeated(2, group), widest: 2 }),
      told,
      heard,
    );

    const incoming = counts.map((_, peer) => heard[2 * peer]!);
    const widest = heard.reduce((a, b) => Math.max(a, b));
    const received = incoming.map((count) => freshLike(group, blocks[0]!, count));
    yield stageOf(planFor(group, "alltoall", signature, type, { counts, incoming, widest }), data, regionOf(received));
    return received;
  }
  return Call.staged(stages(), data, limits);
}
