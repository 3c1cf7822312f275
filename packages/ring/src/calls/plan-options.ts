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

export const NO_PLAN_OPTIONS = planOptionsOf({});

/** What a cache keeps of the options. Comparing with a list is several times faster than with another record. */
export function keyOf(options: PlanOptions): readonly unknown[] {
  return Object.values(options);
}

export function hasKey(options: PlanOptions, key: readonly unknown[]): boolean {
  let at = 0;
  for (const name in options) if (options[name as keyof PlanOptions] !== key[at++]) return false;
  return true;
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
