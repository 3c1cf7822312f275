/**
 * Bruck's allgather: in round k each rank sends all the blocks that it has, up to 2^k, to the rank 2^k ahead. They are
 * kept in scratch in the order rank + 1, …, rank, so that what a round moves is one span.
 * Cost: log2 world steps, and a copy. Chosen for small blocks.
 */

import {
  type Algorithm,
  DATA,
  OUT,
  part,
  type Planner,
  type Span,
  span,
  type Problem,
  total,
  wrap,
} from "./schedule.js";

/** Gathers DATA from every rank, and returns where each rank's block is. */
export function gatherToScratch({ rank, world }: Problem, plan: Planner, counts: readonly number[]): Span[] {
  const starts = [0];
  for (let place = 0; place < world; place++) starts.push(starts[place]! + counts[(rank + 1 + place) % world]!);
  const all = plan.scratch(starts[world]!);
  const places = (first: number, end: number): Span => part(all, starts[first]!, starts[end]! - starts[first]!);

  let ready = plan.copy(span(DATA, 0, counts[rank]!), places(world - 1, world));
  for (let distance = 1; distance < world; distance *= 2) {
    const blocks = Math.min(distance, world - distance);
    plan.send(wrap(rank + distance, world), places(world - blocks, world), ready);
    ready = plan.receive(wrap(rank - distance, world), places(world - distance - blocks, world - distance));
  }
  return counts.map((_, owner) => wrap(owner - rank - 1, world)).map((place) => places(place, place + 1));
}

function copyOut({ rank, world, counts }: Problem, plan: Planner, blocks: Span[]): void {
  const upToOwn = total(counts.slice(0, rank + 1));
  const rest = total(counts) - upToOwn;
  plan.copy(part(blocks[0]!, 0, upToOwn), span(OUT, 0, upToOwn));
  plan.copy(part(blocks[(rank + 1) % world]!, 0, rest), span(OUT, upToOwn, rest));
}

export const bruckAllgather: Algorithm = (problem, plan) =>
  copyOut(problem, plan, gatherToScratch(problem, plan, problem.counts));

/** A small gather: all ranks take part as above, and only the root keeps the result. */
export const bruckGather: Algorithm = (problem, plan) => {
  const blocks = gatherToScratch(problem, plan, problem.counts);
  if (problem.rank === problem.root) copyOut(problem, plan, blocks);
};
