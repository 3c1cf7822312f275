/**
 * Ring reduce: a reduce-scatter, after which each rank sends its chunk straight to the root. The other ranks fold in a
 * few segments of scratch, so their arrays are unchanged.
 * Cost: world steps; each rank sends the array's size once. Chosen for large arrays.
 */

import { relay, tripsAbreast } from "./relay.js";
import { type Algorithm, DATA, laidOut } from "./schedule.js";

export const ringReduce: Algorithm = (problem, plan) => {
  const { rank, world, root } = problem;
  const itinerary = (chunk: number) => ({ from: chunk + 1, hops: world - 1, folds: world - 1, finish: root });
  relay(problem, plan, tripsAbreast(laidOut(DATA, problem.counts), problem.segment, world, itinerary), {
    preserve: rank !== root,
  });
};
