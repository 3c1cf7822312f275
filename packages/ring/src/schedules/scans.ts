/** Scans: each rank ends with the fold over ranks 0 up to itself or, if exclusive, up to the one before. */

import { gatherWhole } from "./gather-fold.js";
import { type Algorithm, DATA, OUT, part, type Planner, segmentsOf, span, type Problem, total } from "./schedule.js";
import { agree } from "./tree-broadcast.js";

function takeIdentity({ rank, counts, exclusive }: Problem, plan: Planner): void {
  const whole = span(DATA, 0, total(counts));
  if (exclusive && rank === 0) plan.copy(span(OUT, 0, whole.length), whole, plan.schedule.sends.length);
}

/** Every rank gets every array, and folds those that it needs. Cost: log2 world steps. Chosen for small arrays. */
export const foldScan: Algorithm = (problem, plan) => {
  const whole = span(DATA, 0, total(problem.counts));
  const arrays = gatherWhole(problem, plan).slice(0, problem.rank + Number(!problem.exclusive));
  arrays.forEach((array, rank) => (rank === 0 ? plan.copy(array, whole) : plan.reduce(array, whole)));
  takeIdentity(problem, plan);
};

/** An exclusive scan sends what it does not keep, from this many segments of scratch in turn. */
const ROOMS = 3;

/** Segments go up the ranks. Cost: a pipeline of world - 1 steps; a rank sends the array once. Chosen for large arrays. */
export const chainScan: Algorithm = (problem, plan) => {
  const { rank, world, exclusive } = problem;
  const [isFirst, isLast] = [rank === 0, rank === world - 1];
  const segments = segmentsOf(span(DATA, 0, total(problem.counts)), problem.segment);
  const rooms =
    exclusive && !isFirst && !isLast ? segments.slice(0, ROOMS).map(({ length }) => plan.scratch(length)) : [];
  const sent: number[] = [];
  agree(problem, plan);
  segments.forEach((segment, at) => {
    const outgoing = rooms.length > 0 ? part(rooms[at % ROOMS]!, 0, segment.length) : segment;
    if (outgoing !== segment) plan.copy(segment, outgoing, sent[at - ROOMS]);
    if (!isFirst) plan[exclusive ? "receive" : "receiveAndReduce"](rank - 1, segment);
    if (outgoing !== segment) plan.reduce(segment, outgoing);
    if (!isLast) sent.push(plan.send(rank + 1, outgoing, plan.steps));
  });
  takeIdentity(problem, plan);
};
