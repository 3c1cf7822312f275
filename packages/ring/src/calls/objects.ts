/** Whatever `v8.serialize` takes, as blocks of bytes. A value is serialized when the call is made, not when it runs. */

import { SilvicError } from "@silvic/wire";
import { explain, nameValue } from "@silvic/wire/internal";
import { Call } from "../execution/call.js";
import type { Stage } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { ANY_COLLECTIVE, limitsOf, type Options, refuse, rootOf } from "./arguments.js";
import { gatherBlocks } from "./blocks.js";
import { fresh } from "./elements.js";
import { bytesOf, valueOf } from "./serializing.js";
import { broadcastInto, type Planning } from "./stages.js";

export function allgatherObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  const { stages, blocks } = gatherBlocks(group, { collective: "allgatherObject" }, "uint8", bytesOf(group, value));
  return new Call(stages, () => blocks()!.map((block, sender) => valueOf(group, block, sender)), limits);
}

export function broadcastObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ["root", ...ANY_COLLECTIVE]);
  const root = rootOf(group, options);
  const spread = new ValueBroadcast(group, { collective: "broadcastObject", root });
  const own = root === group.rank ? bytesOf(group, value) : undefined;
  return new Call([spread.tellLength(own), () => spread.moveBytes()], () => spread.value(), limits);
}

/** Rank 0 alone runs `combine`, so all get the same value whatever that function does. */
export function allreduceObject(group: Planning, [value, combine]: [unknown, unknown], options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  if (typeof combine !== "function")
    refuse(group, `allreduceObject needs a function that combines two values, not ${nameValue(combine)}`);
  const signature: Signature = { collective: "allreduceObject", root: 0 };
  const { stages, blocks } = gatherBlocks(group, signature, "uint8", bytesOf(group, value));
  function folded(): Buffer | undefined {
    const values = blocks()?.map((block, sender) => valueOf(group, block, sender));
    try {
      const fold = (a: unknown, b: unknown): unknown => (combine as (a: unknown, b: unknown) => unknown)(a, b);
      return values && bytesOf(group, values.reduce(fold));
    } catch (cause) {
      throw new SilvicError("aborted", `the function given to allreduceObject failed on rank 0: ${explain(cause)}`, {
        rank: 0,
        peers: [0],
        cause,
      });
    }
  }
  const spread = new ValueBroadcast(group, signature);
  return new Call(
    [...stages, () => spread.tellLength(folded()), () => spread.moveBytes()],
    () => spread.value(),
    limits,
  );
}

/** The two stages that bring the root's bytes to all ranks. */
class ValueBroadcast {
  private readonly length = new Float64Array(1);
  private bytes: ArrayBufferView | undefined = undefined;

  constructor(
    private readonly group: Planning,
    private readonly signature: Signature,
  ) {}

  tellLength(own: Buffer | undefined): Stage {
    this.length[0] = (this.bytes = own)?.length ?? 0;
    return broadcastInto(this.group, this.signature, this.length);
  }

  moveBytes(): Stage {
    return broadcastInto(this.group, this.signature, (this.bytes ??= fresh(this.group, "Buffer", this.length[0]!)));
  }

  value(): unknown {
    return valueOf(this.group, this.bytes!, this.signature.root!);
  }
}
