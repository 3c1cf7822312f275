/** The calls whose blocks have lengths that only their senders know. A first stage swaps those, and a second the data. */

import { type ElementType, ViewList } from "@silvic/sys/internal";
import { nameValue } from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import { NO_ARRAY, type Stage, stageOf } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import type { TypedArray } from "../types.js";
import { limitsOf, ON_ARRAYS, type Options, refuse, rootOf } from "./arguments.js";
import { blocksOf, fresh, freshLike, kindOf, KINDS, regionOf, typeOf, typeOfKind, viewOf } from "./elements.js";
import { broadcastInto, gatherInto, type Planning } from "./stages.js";

export function allgatherv(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, ON_ARRAYS);
  const type = typeOf(group, "array", array, options);
  const { stages, blocks } = gatherBlocks(group, { collective: "allgatherv", type }, type, array);
  return new Call(stages, blocks, limits, array);
}

export function gather(group: Planning, array: TypedArray, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ON_ARRAYS]);
  const type = typeOf(group, "array", array, options);
  const { stages, blocks } = gatherBlocks(
    group,
    { collective: "gather", type, root: rootOf(group, options) },
    type,
    array,
  );
  return new Call(stages, blocks, limits, array);
}

/** To the signature's root, or to all if it has none. Those have the `blocks` once the stages have run. */
export function gatherBlocks<A extends TypedArray>(
  group: Planning,
  signature: Signature,
  type: ElementType,
  array: A,
): { stages: Stages; blocks: () => A[] | undefined } {
  const lengths = new Float64Array(group.world);
  let blocks: A[] | undefined;
  function moveBlocks(): Stage {
    const [counts, { root = group.rank }] = [[...lengths], signature];
    if (root === group.rank) blocks = counts.map((count) => freshLike(group, array, count));
    const pattern = signature.root === undefined ? "allgather" : "gather";
    return stageOf(
      group.plans.planFor({ pattern, signature, type, counts }),
      viewOf(array),
      blocks && regionOf(blocks),
    );
  }
  return {
    stages: [gatherInto(group, signature, Float64Array.of(array.length), lengths), moveBlocks],
    blocks: () => blocks,
  };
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
  const about = new Float64Array(2 + group.world);
  if (blocks)
    about.set([
      KINDS.indexOf(kindOf(blocks[0])!),
      Number(Buffer.isBuffer(blocks[0])),
      ...blocks.map(({ length }) => length),
    ]);

  let out: TypedArray;
  function moveBlocks(): Stage {
    const [number = 0, isBuffer, ...counts] = about;
    const kind = KINDS[number]!;
    out = fresh(group, isBuffer ? "Buffer" : kind, counts[group.rank]!);
    return stageOf(
      group.plans.planFor({ pattern: "scatter", signature, type: typeOfKind(kind), counts }),
      data,
      viewOf(out),
    );
  }
  return new Call([broadcastInto(group, signature, about), moveBlocks], () => out, limits, data);
}

export function alltoall(group: Planning, arrays: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ON_ARRAYS);
  const { blocks, type } = blocksOf(group, arrays, options);
  const [pattern, data] = ["alltoall", new ViewList(blocks.map(viewOf))] as const;
  const signature: Signature = { collective: pattern, type };
  const counts = blocks.map(({ length }) => length);
  // With each length goes its sender's longest, so that all ranks choose the same algorithm.
  const longest = counts.reduce((a, b) => Math.max(a, b));
  const told = Float64Array.from(counts.flatMap((count) => [count, longest]));
  const heard = new Float64Array(told.length);
  const pairs = group.plans.planFor({ pattern, signature, type: "float64", counts: counts.map(() => 2), widest: 2 });

  let received: TypedArray[];
  function moveBlocks(): Stage {
    const incoming = counts.map((_, peer) => heard[2 * peer]!);
    const widest = heard.reduce((a, b) => Math.max(a, b));
    received = incoming.map((count) => freshLike(group, blocks[0]!, count));
    return stageOf(
      group.plans.planFor({ pattern, signature, type, counts, incoming, widest }),
      data,
      regionOf(received),
    );
  }
  return new Call([stageOf(pairs, told, heard), moveBlocks], () => received, limits, data);
}
