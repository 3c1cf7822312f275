/** Whatever `v8.serialize` takes, as blocks of bytes. A value is serialized when the call is made, not when it runs. */

import { SilvicError } from "@silvic/wire";
import { explain, nameValue } from "@silvic/wire/internal";
import { Call, type Stages } from "../execution/call.js";
import { NO_ARRAY } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { ANY_COLLECTIVE, limitsOf, type Options, refuse, rootOf } from "./arguments.js";
import { gatherBlocks } from "./blocks.js";
import { fresh } from "./elements.js";
import { broadcastNumbers, planFor, type Planning, stageOf } from "./planning.js";
import { bytesOf, valueOf } from "./serializing.js";

export function allgatherObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  const bytes = bytesOf(group, value);
  function* stages(): Stages<unknown[]> {
    const blocks = yield* gatherBlocks(group, { collective: "allgatherObject" }, "uint8", bytes);
    return blocks!.map((block, sender) => valueOf(group, block, sender));
  }
  return Call.staged(stages(), NO_ARRAY, limits);
}

export function broadcastObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ANY_COLLECTIVE]);
  const root = rootOf(group, options);
  const signature: Signature = { collective: "broadcastObject", root };
  const own = root === group.rank ? bytesOf(group, value) : undefined;
  return Call.staged(spreadValue(group, signature, own), NO_ARRAY, limits);
}

/** Rank 0 alone runs `combine`, so all get the same value whatever that function does. */
export function allreduceObject(group: Planning, [value, combine]: [unknown, unknown], options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  if (typeof combine !== "function")
    refuse(group, `allreduceObject needs a function that combines two values, not ${nameValue(combine)}`);
  const signature: Signature = { collective: "allreduceObject", root: 0 };
  const bytes = bytesOf(group, value);
  function folded(blocks: Buffer[]): Buffer {
    const values = blocks.map((block, sender) => valueOf(group, block, sender));
    try {
      return bytesOf(
        group,
        values.reduce((a, b) => (combine as (a: unknown, b: unknown) => unknown)(a, b)),
      );
    } catch (cause) {
      throw new SilvicError("aborted", `the function given to allreduceObject failed on rank 0: ${explain(cause)}`, {
        rank: 0,
        peers: [0],
        cause,
      });
    }
  }
  function* stages(): Stages<unknown> {
    const blocks = yield* gatherBlocks(group, signature, "uint8", bytes);
    return yield* spreadValue(group, signature, blocks && folded(blocks));
  }
  return Call.staged(stages(), NO_ARRAY, limits);
}

function* spreadValue(group: Planning, signature: Signature, own: Buffer | undefined): Stages<unknown> {
  const [length = 0] = yield* broadcastNumbers(group, signature, 1, own && [own.length]);
  const bytes = own ?? fresh(group, "Buffer", length);
  yield stageOf(planFor(group, "broadcast", signature, "uint8", { counts: [length] }), bytes);
  return valueOf(group, bytes, signature.root!);
}
