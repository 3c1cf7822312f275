/**
 * Ring reduce-scatter: chunk c starts at rank c + 1 and is folded at each rank up to c, where it stays.
 * Cost: world - 1 steps; each rank sends all but its own chunk, the least possible.
 * Chosen for large arrays.
 */

import { relay, type RelayOptions, tripsAbreast } from "./relay.js";
import { type Algorithm, DATA, laidOut, OUT, span, type Task } from "./schedule.js";

export const ringReduceScatter: Algorithm = (task, plan) => {
  const folds = task.world - 1;
  const route = (chunk: number) => ({ from: chunk + 1, hops: folds, folds });
  relay(task, plan, tripsAbreast(laidOut(DATA, task.counts), task.segment, folds, route), landInOut(task));
};

/** This rank's chunk ends in OUT. */
export function landInOut({ rank, counts, inPlace }: Task): RelayOptions {
  const own = laidOut(DATA, counts)[rank]!;
  return inPlace ? {} : { landing: ({ start, length }) => span(OUT, start - own.start, length) };
}
