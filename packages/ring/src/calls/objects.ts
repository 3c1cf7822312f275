/** Whatever `v8.serialize` takes, as blocks of bytes. A value is serialized when the call is made, not when it runs. */

import { SilvicError } from "@silvic/wire";
import { explain, nameValue } from "@silvic/wire/internal";
import { Call, type CallLimits } from "../execution/call.js";
import type { Stage } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import type { BlockPattern } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import { ANY_COLLECTIVE, limitsOf, type Options, refuse, rootOf } from "./arguments.js";
import { onBlocks } from "./blocks.js";
import { fresh, listOf } from "./elements.js";
import type { Calling } from "./one-array.js";
import { BlockParcel } from "./parcel.js";
import { bytesOf, valueOf } from "./serializing.js";
import { broadcastInto, type Planning } from "./stages.js";

const ROOTED = ["root", ...ANY_COLLECTIVE] as const;

export function allgatherObject(group: Calling, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  return onValues(group, parcelOf(group, "allgather", { collective: "allgatherObject" }, [value]), limits);
}

export function gatherObject(group: Calling, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ROOTED);
  const signature: Signature = { collective: "gatherObject", root: rootOf(group, options) };
  return onValues(group, parcelOf(group, "gather", signature, [value]), limits);
}

export function alltoallObject(group: Calling, values: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  const given = listOf(group, "values", "values", values);
  return onValues(group, parcelOf(group, "alltoall", { collective: "alltoallObject" }, given), limits);
}

export function scatterObject(group: Calling, values: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ROOTED);
  const root = rootOf(group, options);
  const given = root === group.rank ? listOf(group, "values", "values", values) : [];
  const parcel = parcelOf(group, "scatter", { collective: "scatterObject", root }, given);
  return onBlocks(group, parcel, limits, (got) => ({ conclude: () => valueOf(group, got()[0]!, root) }));
}

export function broadcastObject(group: Planning, value: unknown, options: Options): Call {
  const limits = limitsOf(group, options, ROOTED);
  const root = rootOf(group, options);
  const spread = new ValueBroadcast(group, { collective: "broadcastObject", root });
  const own = root === group.rank ? bytesOf(group, value) : undefined;
  return new Call([spread.tellLength(own), () => spread.moveBytes()], () => spread.value(), limits);
}

/** Rank 0 alone runs `combine`, so all get the same value whatever that function does. */
export function allreduceObject(group: Calling, [value, combine]: [unknown, unknown], options: Options): Call {
  const limits = limitsOf(group, options, ANY_COLLECTIVE);
  if (typeof combine !== "function")
    refuse(group, `allreduceObject needs a function that combines two values, not ${nameValue(combine)}`);
  const signature: Signature = { collective: "allreduceObject", root: 0 };
  function folded(values: unknown[] | undefined): Buffer | undefined {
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
  return onBlocks(group, parcelOf(group, "gather", signature, [value]), limits, (got) => ({
    stages: [() => spread.tellLength(folded(valuesOf(group, got()))), () => spread.moveBytes()],
    conclude: () => spread.value(),
  }));
}

function parcelOf(group: Calling, pattern: BlockPattern, signature: Signature, values: unknown[]): BlockParcel {
  const given = Array.from(values, (value) => bytesOf(group, value));
  return new BlockParcel(group, pattern, signature, given, undefined);
}

/** The call resolves to a value from each rank, on those that get any. */
function onValues(group: Calling, parcel: BlockParcel, limits: CallLimits | undefined): Call {
  return onBlocks(group, parcel, limits, (got) => ({ conclude: () => valuesOf(group, got()) }));
}

function valuesOf(group: Calling, blocks: TypedArray[]): unknown[] | undefined {
  return blocks.length > 0 ? blocks.map((block, sender) => valueOf(group, block, sender)) : undefined;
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
