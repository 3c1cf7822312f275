/**
 * Finding the plan for a call on one array, quickly. Calls that differ only in length are a family, which is found by the
 * options as the program gave them, and so is checked only once. Up to a segment, a few stretched plans serve every length.
 */

import { ELEMENT_BYTES, type ElementType } from "@silvic/sys/internal";
import { type Plan, stretchedPlan } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { SEGMENT_BYTES, SMALL_BYTES } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import { foldingOf, NO_OPTIONS, operatorOf, type Options, refuse, rootOf, switchOf } from "./arguments.js";
import { checkAttached, kindOf, typeOf } from "./elements.js";
import { freshPlan, mayReorder, planFor, type Planning, sizesOf } from "./planning.js";

export type ArrayCollective = "allreduce" | "reduce" | "broadcast" | "reduceScatter" | "allgather" | "scan";

/** The options that a plan depends on. */
const DECIDING = ["op", "dtype", "ordered", "reorder", "compress", "exclusive", "root"] as const;

interface Family {
  readonly collective: ArrayCollective;
  readonly kind: string | undefined;
  /** As they were given; undefined if there were none. */
  readonly options: Options | undefined;
  readonly inPlace: boolean;
  readonly signature: Signature & { type: ElementType };
  /** Lengths a unit apart have chunks that differ by one element each. */
  readonly unit: number;
  /** The lengths up to which a plan stretches: for small arrays, and then for those of one segment. */
  readonly small: number;
  readonly most: number;
  /** By length; a stretched one by a negative number. */
  readonly plans: Map<number, Plan>;
}

export class Families {
  private readonly known: Family[] = [];
  private barrierPlan: Plan | undefined = undefined;

  constructor(private readonly group: Planning) {}

  get barrier(): Plan {
    return (this.barrierPlan ??= planFor(this.group, "barrier", { collective: "barrier" }, "uint8", { counts: [] }));
  }

  /** Checks the array and the options that the plan depends on. */
  planFor(collective: ArrayCollective, array: TypedArray, options: Options, inPlace: boolean): Plan {
    const kind = ArrayBuffer.isView(array) ? array[Symbol.toStringTag] : undefined;
    const { known } = this;
    let family: Family | undefined;
    for (let at = 0; at < known.length && family === undefined; at++) {
      const each = known[at]!;
      if (each.collective !== collective || each.kind !== kind || each.inPlace !== inPlace) continue;
      if (options === NO_OPTIONS ? each.options === undefined : areAlike(each.options ?? NO_OPTIONS, options))
        family = each;
    }
    family ??= this.found(collective, array, options, inPlace);
    const { length } = array;
    const { unit } = family;
    if (length === 0) checkAttached(this.group, "array", array);
    const key =
      length < unit || length > family.most ? length : -1 - (length % unit) - (length > family.small ? unit : 0);
    return family.plans.get(key) ?? this.plan(family, key, length);
  }

  private found(collective: ArrayCollective, array: TypedArray, given: Options, inPlace: boolean): Family {
    const { group } = this;
    const options: Options = Object.fromEntries(DECIDING.map((name) => [name, given[name]]));
    const type = typeOf(group, "array", array, options);
    const reduces = collective !== "broadcast" && collective !== "allgather";
    const signature = {
      collective,
      type,
      op: reduces ? operatorOf(group, options, type) : undefined,
      ...foldingOf(group, options, [type]),
      exclusive: switchOf(group, options, "exclusive"),
      root: collective === "reduce" || collective === "broadcast" ? rootOf(group, options) : undefined,
    };
    if (collective === "scan" && signature.op === "avg") refuse(group, "scan has no avg; take a sum, and divide it");
    // Two ranks swap their arrays whole, so their chunks do not matter.
    const unit = !reduces || (collective === "allreduce" && group.world === 2) ? 1 : group.world;
    const [small, segment] = [SMALL_BYTES / ELEMENT_BYTES[type], SEGMENT_BYTES / ELEMENT_BYTES[type]];
    const halves = collective === "allreduce" && group.world > 2 && mayReorder(signature, type);
    // The plans that are stretched must be of one segment too, and a stretched count must fit the header's low word.
    const most =
      3 * unit > segment || signature.compress ? 0 : Math.min(halves ? small : segment, 2 ** 31 / group.world);
    const [kind, plans, plain] = [kindOf(array), new Map<number, Plan>(), areAlike(options, NO_OPTIONS)];
    this.known.push({
      collective,
      kind,
      options: plain ? undefined : options,
      inPlace,
      signature,
      unit,
      small,
      most,
      plans,
    });
    return this.known.at(-1)!;
  }

  private plan(
    { collective, signature, inPlace, unit, small, most, plans }: Family,
    key: number,
    length: number,
  ): Plan {
    const { group } = this;
    const like = sizesOf(group, collective, length);
    const planAt = (length: number): Plan => {
      const count = collective === "allgather" ? length * group.world : length;
      const sizes = { ...sizesOf(group, collective, length), inPlace };
      return freshPlan(group, collective, { ...signature, count }, signature.type, sizes, like);
    };
    const rest = length % unit;
    const plan = key >= 0 ? planAt(length) : stretchedPlan(planAt(rest + unit), planAt(rest + 2 * unit), unit);
    if (key < 0 && unit === 1) plan.lengths = length > small ? [small + 1, most] : [1, small];
    return group.plans.keep(plans, key, plan);
  }
}

/** Spelt out, as a loop over the names would look each one up. */
function areAlike(a: Options, b: Options): boolean {
  if (a.op !== b.op || a.root !== b.root || a.dtype !== b.dtype || a.ordered !== b.ordered) return false;
  return a.reorder === b.reorder && a.compress === b.compress && a.exclusive === b.exclusive;
}
