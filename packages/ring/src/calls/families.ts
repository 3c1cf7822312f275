/**
 * Finding the plan for a call on one array, quickly. Calls that differ only in length are a family, which is found by the
 * options as the program gave them, and so is checked only once. Up to a segment, a few stretched plans serve every length.
 */

import { ELEMENT_BYTES, type ElementType } from "@silvic/sys/internal";
import { type Plan, stretchedPlan } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { SEGMENT_BYTES, SMALL_BYTES } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import { operatorOf, type Options, orderedOf, rootOf } from "./arguments.js";
import { checkAttached, kindOf, typeOf } from "./elements.js";
import { freshPlan, planFor, type Planning, sizesOf } from "./planning.js";

export type ArrayCollective = "allreduce" | "reduce" | "broadcast" | "reduceScatter" | "allgather";

interface Family {
  readonly collective: ArrayCollective;
  readonly kind: string | undefined;
  /** As they were given. */
  readonly op: unknown;
  readonly dtype: unknown;
  readonly ordered: unknown;
  readonly root: unknown;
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
    const { op, dtype, ordered, root } = options;
    const { known } = this;
    let family: Family | undefined;
    for (let at = 0; at < known.length && family === undefined; at++) {
      const each = known[at]!;
      if (each.collective !== collective || each.kind !== kind || each.op !== op || each.root !== root) continue;
      if (each.dtype === dtype && each.ordered === ordered && each.inPlace === inPlace) family = each;
    }
    family ??= this.found(collective, array, { op, dtype, ordered, root }, inPlace);
    const { length } = array;
    const { unit } = family;
    if (length === 0) checkAttached(this.group, "array", array);
    const key =
      length < unit || length > family.most ? length : -1 - (length % unit) - (length > family.small ? unit : 0);
    return family.plans.get(key) ?? this.plan(family, key, length);
  }

  private found(collective: ArrayCollective, array: TypedArray, options: Options, inPlace: boolean): Family {
    const { group } = this;
    const type = typeOf(group, "array", array, options);
    const reduces = collective !== "broadcast" && collective !== "allgather";
    const signature = {
      collective,
      type,
      op: reduces ? operatorOf(group, options, type) : undefined,
      ordered: orderedOf(group, options),
      root: collective === "reduce" || collective === "broadcast" ? rootOf(group, options) : undefined,
    };
    const { op, dtype, ordered, root } = options;
    const unit = reduces ? group.world : 1;
    const [small, segment] = [SMALL_BYTES / ELEMENT_BYTES[type], SEGMENT_BYTES / ELEMENT_BYTES[type]];
    // The plans that are stretched must be of one segment too, and a stretched count must fit the header's low word.
    const most = 3 * unit <= segment ? Math.min(segment, 2 ** 31 / group.world) : 0;
    const [kind, plans] = [kindOf(array), new Map<number, Plan>()];
    this.known.push({ collective, kind, op, dtype, ordered, root, inPlace, signature, unit, small, most, plans });
    return this.known.at(-1)!;
  }

  private plan({ collective, signature, inPlace, unit, plans }: Family, key: number, length: number): Plan {
    const { group } = this;
    const like = sizesOf(group, collective, length);
    const planAt = (length: number): Plan => {
      const count = collective === "allgather" ? length * group.world : length;
      const sizes = { ...sizesOf(group, collective, length), inPlace };
      return freshPlan(group, collective, { ...signature, count }, signature.type, sizes, like);
    };
    const rest = length % unit;
    const plan = key >= 0 ? planAt(length) : stretchedPlan(planAt(rest + unit), planAt(rest + 2 * unit), unit);
    return group.plans.keep(plans, key, plan);
  }
}
