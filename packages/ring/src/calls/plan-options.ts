/** The options that decide a plan. A signature is made from this record alone, and caches compare all of it. */

import type { ElementType } from "@silvic/sys/internal";
import type { Signature } from "../protocol/frame.js";
import { foldingOf, operatorOf, type Options, type Place, refuse, rootOf, switchOf } from "./arguments.js";

export type ArrayCollective = "allreduce" | "reduce" | "broadcast" | "reduceScatter" | "allgather" | "scan";

/** As the program gave them, unchecked. */
export type PlanOptions = Readonly<
  Record<"op" | "dtype" | "ordered" | "reorder" | "compress" | "exclusive" | "root", unknown>
>;

export function planOptionsOf({ op, dtype, ordered, reorder, compress, exclusive, root }: Options): PlanOptions {
  return { op, dtype, ordered, reorder, compress, exclusive, root };
}

/** It runs at every call, so it names each option: a loop over them costs several times as much. */
export function samePlanOptions(given: Options, known: PlanOptions): boolean {
  const folding =
    given.ordered === known.ordered && given.reorder === known.reorder && given.compress === known.compress;
  const rest = given.dtype === known.dtype && given.exclusive === known.exclusive && given.root === known.root;
  return given.op === known.op && folding && rest;
}

/** Checks the options, for a call on arrays of these types. The signature has no type and no count yet. */
export function signatureFor(
  place: Place,
  collective: ArrayCollective,
  options: PlanOptions,
  types: ElementType[],
): Signature {
  const reduces = collective !== "broadcast" && collective !== "allgather";
  const [op] = reduces ? types.map((type) => operatorOf(place, options, type)) : [];
  if (collective === "scan" && op === "avg") refuse(place, "scan has no avg; take a sum, and divide it");
  return {
    collective,
    op,
    ...foldingOf(place, options, types),
    exclusive: switchOf(place, options, "exclusive"),
    root: collective === "reduce" || collective === "broadcast" ? rootOf(place, options) : undefined,
  };
}
