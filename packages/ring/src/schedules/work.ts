/** The two records from which a plan follows: what one stage of a call is to do, and where the group's ranks are. */

import type { ElementType } from "@silvic/sys/internal";
import type { Signature } from "../protocol/frame.js";
import type { Problem } from "./schedule.js";

/** It is the same on all ranks at each call, as only the roll call and the making of an `alloc` change it. */
export interface Placement extends Pick<Problem, "world" | "hosts" | "sharedPair" | "sharedHost"> {
  /** Whether all ranks are on one host and have shared memory. */
  sharesMemory: boolean;
  /** The name of the host's region, if every rank has mapped it. */
  region?: number | undefined;
  /** Whether the ranks may hold arrays that their peers can read. */
  lent: boolean;
}

/** The key of a cached plan is made of all its fields. */
export interface Work<Pattern extends string> extends Pick<Problem, "counts" | "incoming" | "widest"> {
  pattern: Pattern;
  signature: Signature;
  /** Of the elements that `counts` count, which in a stage of lengths or of a list is not the signature's. */
  type: ElementType;
  inPlace?: boolean | undefined;
  /** A call that votes has two more stages: the vote, and the one that reads the peers' arrays. */
  role?: "vote" | "read" | undefined;
  /** In the latter, the peers' arrays follow this many elements of OUT, and each is so many long. */
  peers?: { after: number; each: number } | undefined;
  /** The ranks that take part in a broadcast, if not all do. */
  among?: readonly number[] | undefined;
}

/** The part of a problem that may decide its algorithm. */
export type CommonProblem = Omit<Problem, "rank" | "segment" | "inPlace">;

export function unplaced(world: number): Placement {
  return { world, sharesMemory: false, lent: false };
}

export function commonProblemOf(
  work: Work<string>,
  { world, hosts, sharedPair, sharedHost }: Placement,
): CommonProblem {
  const { signature, type, counts, incoming, widest, role, among } = work;
  const { op, root = 0, ordered = false, reorder = false, exclusive, compress } = signature;
  const place = { world, hosts, sharedPair, sharedHost, root: among?.indexOf(root) ?? root, counts, incoming, widest };
  if (role === "vote") return { ...place, ordered: false, average: false };
  return {
    ...place,
    ordered,
    exclusive,
    average: op === "avg",
    // Integers, and the least and the greatest of any numbers, come out the same in any order.
    reorder: reorder || (!ordered && (op === "min" || op === "max" || !type.includes("float"))),
    compress: compress !== undefined && type === "float32",
  };
}
