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

export const chainAllreduce: Algorithm = (task, plan) => {
  const folds = task.world - 1;
  const route = () => ({ from: 0, hops: 2 * folds, folds });
  agree(task, plan);
  relay(task, plan, tripsInFile(laidOut(DATA, [total(task.counts)]), task.segment, route));
};

export const chainReduce: Algorithm = (task, plan) => {
  const folds = task.world - 1;
  const route = () => ({ from: 0, hops: folds, folds, finish: task.root });
  agree(task, plan);
  relay(task, plan, tripsInFile(laidOut(DATA, [total(task.counts)]), task.segment, route), {
    preserve: task.rank !== task.root,
  });
};

export const chainReduceScatter: Algorithm = (task, plan) => {
  const folds = task.world - 1;
  const route = (chunk: number) => ({ from: 0, hops: folds, folds, finish: chunk });
  agree(task, plan);
  relay(task, plan, tripsInFile(laidOut(DATA, task.counts), task.segment, route), landInOut(task));
};
