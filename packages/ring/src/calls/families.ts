/**
 * A cache of `routeFor` and its plans, for calls on one array. Calls that differ only in length are a family, which is
 * found by the options as the program gave them, and so is checked only once. A few stretched plans serve many lengths.
 */

import type { ElementType } from "@silvic/sys/internal";
import type { Plan } from "../execution/plan.js";
import type { Signature } from "../protocol/frame.js";
import { type BlockPattern, type Choice, routeFor, wholePatternFor } from "../schedules/choice.js";
import type { TypedArray } from "../types.js";
import type { Options } from "./arguments.js";
import { checkAttached, kindOf, typeOf } from "./elements.js";
import {
  type ArrayCollective,
  type PlanOptions,
  planOptionsOf,
  samePlanOptions,
  signatureFor,
} from "./plan-options.js";
import { countsFor, type Plans, type Work } from "./plans.js";
import { meeting, type Planning } from "./stages.js";

/** The plan for a call, and the lengths of array that it serves. */
export interface SizedPlan {
  readonly plan: Plan;
  /** The call's stretch is how many of these fit in its length: Infinity for a plan that serves one length. */
  readonly unit: number;
  /** The lengths that it serves are those from the one to the other that are a whole number of units apart. */
  readonly shortest: number;
  readonly longest: number;
  /** The call's work, if the ranks first vote on reading each other's arrays. */
  readonly votesOn: Work | undefined;
}

interface Family {
  readonly collective: ArrayCollective;
  readonly kind: string | undefined;
  readonly options: PlanOptions;
  readonly inPlace: boolean;
  readonly signature: Signature & { type: ElementType };
  /** The plans that serve one length, by that length. */
  readonly exact: Map<number, SizedPlan>;
  /** The others, by what is left of a length after whole units. */
  readonly stretched: (NonNullable<Choice["lengths"]> & { byRest: Map<number, SizedPlan> })[];
}

export class Families implements Planning {
  readonly rank: number;
  readonly world: number;
  /** Where a scatter's note arrives. The group's calls run one at a time, so they can share it. */
  readonly note = new Uint8Array(1);
  private readonly known: Family[] = [];
  private readonly onBlocks: { signature: Signature; plan: Plan | undefined }[] = [];
  private barrierPlan: Plan | undefined = undefined;

  constructor(readonly plans: Plans) {
    [this.rank, this.world] = [plans.rank, plans.placement.world];
  }

  get barrier(): Plan {
    return (this.barrierPlan ??= meeting(this, { collective: "barrier" }).plan);
  }

  /** The plan that swaps the call's blocks whole, if the group has one. */
  planForBlocks(pattern: BlockPattern, signature: Signature): Plan | undefined {
    const { onBlocks, plans } = this;
    const { collective, type, root } = signature;
    for (let at = 0; at < onBlocks.length; at++) {
      const { signature: known, plan } = onBlocks[at]!;
      if (known.collective === collective && known.type === type && known.root === root) return plan;
    }
    const whole = wholePatternFor(pattern, plans.placement);
    const plan = whole && plans.planFor({ pattern: whole, signature, type: "uint8", counts: [] });
    onBlocks.push({ signature, plan });
    return plan;
  }

  /** Checks the array and the options that the plan depends on. */
  sizedPlanFor(collective: ArrayCollective, array: TypedArray, given: Options, inPlace: boolean): SizedPlan {
    const kind = kindOf(array);
    const { known } = this;
    let family: Family | undefined;
    for (let at = 0; at < known.length && family === undefined; at++) {
      const each = known[at]!;
      if (each.collective !== collective || each.kind !== kind || each.inPlace !== inPlace) continue;
      if (samePlanOptions(given, each.options)) family = each;
    }
    family ??= this.found(collective, array, planOptionsOf(given), inPlace);
    const { length } = array;
    if (length === 0) checkAttached(this, "array", array);
    return cachedPlan(family, length) ?? this.plan(family, length);
  }

  private found(collective: ArrayCollective, array: TypedArray, options: PlanOptions, inPlace: boolean): Family {
    const type = typeOf(this, "array", array, options);
    const signature = { ...signatureFor(this, collective, options, [type]), type };
    this.known.push({
      collective,
      kind: kindOf(array),
      options,
      inPlace,
      signature,
      exact: new Map(),
      stretched: [],
    });
    return this.known.at(-1)!;
  }

  private plan({ collective, signature, inPlace, exact, stretched }: Family, length: number): SizedPlan {
    const { plans, world } = this;
    const workAt = (length: number): Work => ({
      pattern: collective,
      signature: { ...signature, count: collective === "allgather" ? length * world : length },
      type: signature.type,
      counts: countsFor(collective, length, world),
      inPlace,
    });
    const keep = (home: Map<number, SizedPlan>, key: number, sized: SizedPlan): SizedPlan =>
      plans.cache.keep(home, key, sized, sized.plan.table.byteLength);
    const work = workAt(length);
    const choice = routeFor(work, plans.placement);
    const { lengths } = choice;
    if (!lengths || !covers(lengths, length)) {
      const [plan, votesOn] = [plans.freshPlan(work, choice), choice.votes ? work : undefined];
      return keep(exact, length, { plan, unit: Infinity, shortest: length, longest: length, votesOn });
    }
    let range = stretched.find((each) => covers(each, length));
    if (!range) stretched.push((range = { ...lengths, byRest: new Map<number, SizedPlan>() }));
    const { unit, longest } = lengths;
    const rest = length % unit;
    const plan = plans.freshPlan(workAt(rest + unit), choice, workAt(rest + 2 * unit));
    const shortest = lengths.shortest + ((length - lengths.shortest) % unit);
    return keep(range.byRest, rest, { plan, unit, shortest, longest, votesOn: undefined });
  }
}

function cachedPlan({ exact, stretched }: Family, length: number): SizedPlan | undefined {
  for (let at = 0; at < stretched.length; at++) {
    const range = stretched[at]!;
    if (covers(range, length)) return range.byRest.get(length % range.unit);
  }
  return exact.get(length);
}

function covers({ shortest, longest }: { shortest: number; longest: number }, length: number): boolean {
  return shortest <= length && length <= longest;
}
