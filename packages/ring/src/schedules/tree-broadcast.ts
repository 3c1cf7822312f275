/**
 * Tree broadcast: in round k every rank sends a frame to the rank 2^k ahead, so that at the end each has heard, through
 * others, from all. The frames that form a binomial tree from the root carry the array; the rest are empty.
 * Cost: log2 world steps. Chosen for small arrays and for two ranks. With no array it is the barrier.
 */

import {
  type Algorithm,
  DATA,
  OUT,
  type Planner,
  laidOut,
  type Span,
  span,
  type Problem,
  total,
  wrap,
} from "./schedule.js";

const NOTHING = span(DATA, 0, 0);

function spread({ rank, world, root }: Problem, plan: Planner, array: Span, ready = 0): void {
  const depth = wrap(rank - root, world);
  for (let distance = 1; distance < world; distance *= 2) {
    plan.send(wrap(rank + distance, world), depth < distance && depth + distance < world ? array : NOTHING, ready);
    ready = plan.receive(wrap(rank - distance, world), distance <= depth && depth < 2 * distance ? array : NOTHING);
  }
}

export const treeBroadcast: Algorithm = (problem, plan) => spread(problem, plan, span(DATA, 0, total(problem.counts)));

/** No rank finishes this until all have begun it with the same signature. */
export const agree: Algorithm = (problem, plan) => spread(problem, plan, NOTHING);

/** A small scatter: all the blocks are broadcast, and each rank keeps its own. */
export const treeScatter: Algorithm = (problem, plan) => {
  const all = plan.scratch(total(problem.counts));
  spread(problem, plan, all, problem.rank === problem.root ? plan.copy(span(DATA, 0, all.length), all) : 0);
  const own = laidOut(all.buffer, problem.counts, all.start)[problem.rank]!;
  plan.copy(own, span(OUT, 0, own.length));
};
