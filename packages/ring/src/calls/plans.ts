/** From a stage's work to its plan. A group has one of these for each placement, so no plan outlives the one it is for. */

import { ELEMENT_BYTES, type Schedule } from "@silvic/sys/internal";
import { PlanCache } from "../execution/plan-cache.js";
import { type Plan, planOf } from "../execution/plan.js";
import { type Choice, type Pattern, regionBytes, routeFor, SEGMENT_BYTES } from "../schedules/choice.js";
import { type Algorithm, evenCounts, Planner } from "../schedules/schedule.js";
import { commonProblemOf, type Placement, unplaced, type Work as WorkOf } from "../schedules/work.js";

export type Work = WorkOf<Pattern>;

export class Plans {
  readonly cache = new PlanCache();
  private readonly byWork = new Map<string, Plan>();

  constructor(
    readonly rank: number,
    readonly placement: Placement,
  ) {}

  planFor(work: Work): Plan {
    const key = JSON.stringify(work);
    const known = this.byWork.get(key);
    if (known) return known;
    const plan = this.freshPlan(work, routeFor(work, this.placementOf(work)));
    return this.cache.keep(this.byWork, key, plan, plan.table.byteLength + key.length);
  }

  /** With `longer`, the two works are those at a stretch of one and of two, and the plan serves every stretch. */
  freshPlan(work: Work, { route, algorithm }: Choice, longer?: Work): Plan {
    const { type, role, signature: given } = work;
    const { world, region } = this.placement;
    const countStep = longer ? longer.signature.count! - given.count! : 0;
    const count = longer ? given.count! - countStep : given.count;
    const signature = { ...given, count, route, memory: route === "region" ? region : undefined };
    const layout = {
      type,
      op: role === "vote" ? ("max" as const) : given.op === "avg" ? "sum" : given.op,
      divisor: world,
      half: given.compress,
      peers: route === "region" ? { after: 0, each: regionBytes(world) / ELEMENT_BYTES[type] } : work.peers,
    };
    const second = longer && { schedule: this.scheduleOf(longer, algorithm), countStep };
    return planOf(algorithm.name, signature, layout, this.scheduleOf(work, algorithm), second);
  }

  scheduleOf(work: Work, algorithm: Algorithm): Schedule {
    const { type, among, inPlace = false } = work;
    const [rank, segment] = [among?.indexOf(this.rank) ?? this.rank, SEGMENT_BYTES / ELEMENT_BYTES[type]];
    const planner = new Planner();
    algorithm({ ...commonProblemOf(work, this.placementOf(work)), rank, segment, inPlace }, planner);
    const { schedule } = planner;
    if (among) for (const entry of [...schedule.sends, ...schedule.steps]) entry.peer = among[entry.peer]!;
    return schedule;
  }

  private placementOf({ among }: Work): Placement {
    return among ? unplaced(among.length) : this.placement;
  }
}

/** For a call in which each rank gives an array of `length` elements. */
export function countsFor(pattern: Pattern, length: number, world: number): number[] {
  if (pattern === "allgather") return new Array<number>(world).fill(length);
  return pattern === "broadcast" ? [length] : evenCounts(length, world);
}
