/**
 * Reductions in rank order: every segment starts at rank 0 and is folded at each rank up to the last. From there it goes
 * on round the ring (allreduce), to the root (reduce) or to its chunk's owner (reduce-scatter).
 * Cost: a pipeline of world to 2 world steps; a rank sends the array's size once, or twice in an allreduce.
 * Chosen for large arrays with `ordered`.
 */

import { relay, tripsInFile } from "./relay.js";
import { landInOut } from "./ring-reduce-scatter.js";
import { type Algorithm, DATA, laidOut, total } from "./schedule.js";
import { agree } from "./tree-broadcast.js";

export const chainAllreduce: Algorithm = (problem, plan) => {
  const folds = problem.world - 1;
  const itinerary = () => ({ from: 0, hops: 2 * folds, folds });
  agree(problem, plan);
  relay(problem, plan, tripsInFile(laidOut(DATA, [total(problem.counts)]), problem.segment, itinerary));
};

export const chainReduce: Algorithm = (problem, plan) => {
  const folds = problem.world - 1;
  const itinerary = () => ({ from: 0, hops: folds, folds, finish: problem.root });
  agree(problem, plan);
  relay(problem, plan, tripsInFile(laidOut(DATA, [total(problem.counts)]), problem.segment, itinerary), {
    preserve: problem.rank !== problem.root,
  });
};

export const chainReduceScatter: Algorithm = (problem, plan) => {
  const folds = problem.world - 1;
  const itinerary = (chunk: number) => ({ from: 0, hops: folds, folds, finish: chunk });
  agree(problem, plan);
  relay(problem, plan, tripsInFile(laidOut(DATA, problem.counts), problem.segment, itinerary), landInOut(problem));
};
