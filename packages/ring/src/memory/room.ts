/** What `alloc` and `share` have in common: finding out whether all ranks have room for an array, and saying who has none. */

import type { Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { nameRanks } from "@silvic/wire/internal";
import { classOf, fresh } from "../calls/elements.js";
import { gatherInto, type Planning } from "../calls/stages.js";
import type { Stage } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import type { Placement } from "../schedules/work.js";
import type { TypedArray } from "../types.js";
import type { HostMemory } from "./host-memory.js";

/** A group, as `alloc` and `share` see it. */
export interface Allocating extends Planning {
  readonly network: Network;
  readonly memory: HostMemory;
  /** The ranks on this rank's machine. Asked only once a call is under way. */
  readonly localRanks: readonly number[] | undefined;
  place(placement: Placement): void;
}

/** Each rank's latest answer in a call. A rank that has no room answers 0. */
export class Answers {
  readonly all: Uint8Array;

  constructor(
    private readonly group: Planning,
    private readonly signature: Signature,
  ) {
    this.all = new Uint8Array(group.world);
  }

  get allHaveRoom(): boolean {
    return !this.all.includes(0);
  }

  gather(own: number): Stage {
    return gatherInto(this.group, this.signature, Uint8Array.of(own), this.all);
  }

  /** All ranks reject alike, and the group goes on. */
  refusal(what: string, bytes: number): Promise<never> {
    const peers = [...this.all.keys()].filter((peer) => this.all[peer] === 0);
    const text = `${what} takes ${bytes} bytes, which is more than the free memory on the host of ${nameRanks(peers)}, or more than an array can hold`;
    return Promise.reject(new SilvicError("too-large", text, { rank: this.group.rank, peers }));
  }
}

/** An array on the buffer or, without one, in ordinary memory. Undefined if that has run out. */
export function arrayOn(
  group: Planning,
  buffer: ArrayBuffer | undefined,
  kind: string,
  length: number,
): TypedArray | undefined {
  if (buffer) return kind === "Buffer" ? Buffer.from(buffer) : new (classOf(kind)!)(buffer);
  try {
    return fresh(group, kind, length);
  } catch {
    return undefined;
  }
}
