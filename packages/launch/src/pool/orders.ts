/**
 * What a pool and a rank say to each other. A rank has one order at a time, and gives one answer to it.
 *
 * Orders are numbered, and a batch takes one number for each of its tasks. An answer repeats its order's number.
 * Messages are flat, and leave out the fields that they do not need, as cloning them is most of a quick task's time.
 */

import type { JoinOptions } from "@silvic/ring";
import type { Standing } from "@silvic/ring/internal";
import type { Packed, Parcel } from "./parcel.js";

/**
 * A rank begins no task of a batch that is older than this. So once a batch has run for this long, the pool can give the
 * tasks behind the running one to other ranks, with no need to ask.
 */
export const BATCH_LIMIT_MS = 8;

/** A batch, or the results of one, takes no further value once it has this many bytes. */
export const BATCH_WEIGHT = 2 ** 20;

/** Where a rank finds `@silvic/ring`: in the installed package, or in the copy that a bundle carries. */
export type RingCode = { url: string } | { source: string };

export interface LoadOrder {
  kind: "load";
  module: string;
  rank: number;
  world: number;
  /** The modules of this pool and of the pools that it runs within. */
  lineage: readonly string[];
}

/** Its value has an entry for each task: the arguments of a `run`, or an item of a `map`. */
export interface BatchOrder extends Packed<unknown[]> {
  kind: "batch";
  name: string;
  /** For a map: its id and, in the first batch that this rank gets of it, its further arguments. */
  map?: number;
  args?: Packed<readonly unknown[]>;
  stopsAtThrow?: true;
  /** Its items have a timeout, towards which the copying of their results does not count. */
  isTimed?: true;
  wantsProgress?: true;
  /** The pool has no other work, so a core is free to watch for the next order. */
  isAllWork?: true;
  /** Replaces `BATCH_LIMIT_MS`. */
  limit?: number;
}

/** Its value is the arguments. */
export interface CallOrder extends Packed<readonly unknown[]> {
  kind: "call";
  name: string;
  wantsProgress?: true;
}

export interface ListenOrder {
  kind: "listen";
  ring: RingCode;
  /** For threads: the same for all of them, in every group. */
  threadsId?: string;
  /** For ranks on several hosts: where to listen. */
  bind?: Pick<JoinOptions, "host" | "advertise" | "ports"> | undefined;
}

export type Order =
  LoadOrder | BatchOrder | CallOrder | ListenOrder | { kind: "join"; addresses: string[]; key: string };

export type Numbered<T> = T & { number: number };

export type ToRank =
  | Numbered<Order>
  | { kind: "probe" }
  /** Cancels the orders and tasks up to that number. */
  | Numbered<{ kind: "cancel"; reason: string }>
  /** That map is over. */
  | { kind: "forget"; map: number }
  | { kind: "exit" };

/** What the next tasks of a batch have given. A run may not run twice, so its result is sent before the next task begins. */
export interface Results extends Parcel<unknown[]> {
  kind: "results";
  /** The places of the values that are errors. */
  threw?: number[];
  /** Set if this is the batch's answer: how long the batch took. The tasks after these have not run. */
  milliseconds?: number;
}

export type Answer =
  | Results
  /** A number stands for a group that has only made that many collectives: it has no subgroups, and nothing is pending. */
  | (Packed & { kind: "returned"; standing?: Standing | number })
  /** `blames` is set if a group of the rank had failed before, and names the ranks at fault for that. */
  | (Packed<Error> & { kind: "threw"; blames?: readonly number[] | undefined });

export type FromRank =
  | Numbered<Answer | (Packed & { kind: "progress" })>
  /** The reply to a probe. */
  | { kind: "standing"; standing: Standing }
  /** The last order could not be decoded. A runtime says the same of an answer. */
  | { kind: "unreadable"; why: string }
  | (Packed<Error> & { kind: "crashing" });

const WHOLE_GROUP = "world";

export function shorten(standing: Standing): Standing | number {
  const { open, groups, waits } = standing;
  const isPlain = open && waits.length === 0 && groups.length === 1 && groups[0]!.undelivered === 0;
  return isPlain && groups[0]!.name === WHOLE_GROUP ? groups[0]!.begun : standing;
}

export function expand(standing: Standing | number): Standing {
  if (typeof standing !== "number") return standing;
  return { open: true, groups: [{ name: WHOLE_GROUP, begun: standing, undelivered: 0 }], waits: [] };
}
