/**
 * Gather, then fold: every rank gets every rank's whole array, and folds them itself in the promised order.
 * Cost: log2 world steps, or one on a shared host, but world - 1 times the array on each link. Chosen for small arrays.
 */

import { gatherToScratch } from "./bruck-allgather.js";
import {
  type Algorithm,
  DATA,
  laidOut,
  OUT,
  part,
  type Planner,
  type Span,
  span,
  type Problem,
  total,
  wrap,
} from "./schedule.js";

/** Returns where each rank's array is. */
export function gatherWhole(problem: Problem, plan: Planner): Span[] {
  const { rank, world } = problem;
  const length = total(problem.counts);
  if (!problem.sharedHost) return gatherToScratch(problem, plan, new Array<number>(world).fill(length));
  const arrays = Array.from({ length: world }, () => plan.scratch(length));
  const ready = plan.copy(span(DATA, 0, length), arrays[rank]!);
  for (let distance = 1; distance < world; distance++) {
    const from = wrap(rank - distance, world);
    plan.send(wrap(rank + distance, world), arrays[rank]!, ready);
    plan.receive(from, arrays[from]!);
  }
  return arrays;
}

function fold({ world, counts, ordered, average }: Problem, plan: Planner, arrays: Span[]): void {
  const length = total(counts);
  const starts = [...laidOut(DATA, counts).map(({ start }) => start), length];
  const take = (how: "copy" | "reduce", rank: number, start: number, end: number): void =>
    void plan[how](part(arrays[rank]!, start, end - start), span(DATA, start, end - start));

  // Chunk c folds ranks c + 1 up to the last, and then ranks 0 up to c. Each pass serves all chunks at once.
  for (let rank = 1; rank < world && !ordered; rank++) {
    take("reduce", rank, 0, starts[rank - 1]!);
    take("copy", rank, starts[rank - 1]!, starts[rank]!);
  }
  const begun = ordered ? 0 : starts[world - 1]!;
  take("reduce", 0, 0, begun);
  take("copy", 0, begun, length);
  for (let rank = 1; rank < world; rank++) take("reduce", rank, ordered ? 0 : starts[rank]!, length);
  if (average) plan.divide(span(DATA, 0, length));
}

export const foldAllreduce: Algorithm = (problem, plan) => fold(problem, plan, gatherWhole(problem, plan));

export const foldReduce: Algorithm = (problem, plan) => {
  const arrays = gatherWhole(problem, plan);
  if (problem.rank === problem.root) fold(problem, plan, arrays);
};

export const foldReduceScatter: Algorithm = (problem, plan) => {
  foldAllreduce(problem, plan);
  const own = laidOut(DATA, problem.counts)[problem.rank]!;
  if (!problem.inPlace) plan.copy(own, span(OUT, 0, own.length));
};
