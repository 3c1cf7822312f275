/** Whatever `v8.serialize` takes, as blocks of bytes. A value is serialized when the call is made, not when it runs. */

import { Call, type Stages } from "../execution/call.js";
import { NO_ARRAY } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { limitsOf, type Options, rootOf } from "./arguments.js";
import { gatherBlocks } from "./blocks.js";
import { fresh } from "./elements.js";
import { broadcastNumbers, planFor, type Planning, stageOf } from "./planning.js";
import { bytesOf, valueOf } from "./serializing.js";

export function allgatherObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, []);
  const bytes = bytesOf(group, value);
  function* stages(): Stages<unknown[]> {
    const blocks = yield* gatherBlocks(group, { collective: "allgatherObject" }, "uint8", bytes);
    return blocks!.map((block, sender) => valueOf(group, block, sender));
  }
  return Call.staged(stages(), NO_ARRAY, limits);
}

export function broadcastObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ["root"]);
  const root = rootOf(group, options);
  const signature: Signature = { collective: "broadcastObject", root };
  const own = root === group.rank ? bytesOf(group, value) : undefined;
  function* stages(): Stages<unknown> {
    const [length = 0] = yield* broadcastNumbers(group, signature, 1, own && [own.length]);
    const bytes = own ?? fresh(group, "Buffer", length);
    yield stageOf(planFor(group, "broadcast", signature, "uint8", { counts: [length] }), bytes);
    return valueOf(group, bytes, root);
  }
  return Call.staged(stages(), NO_ARRAY, limits);
}
