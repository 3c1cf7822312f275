/**
 * Ring allreduce: chunk c starts at rank c + 1, is folded at each rank up to c, and then goes round once more as a copy.
 * Cost: 2 (world - 1) steps; each rank sends 2 (world - 1) / world of the array, the least possible.
 * Chosen for large arrays.
 */

import { relay, tripsAbreast } from "./relay.js";
import { type Algorithm, DATA, laidOut } from "./schedule.js";

export const ringAllreduce: Algorithm = (problem, plan) => {
  const folds = problem.world - 1;
  const itinerary = (chunk: number) => ({ from: chunk + 1, hops: 2 * folds, folds });
  relay(problem, plan, tripsAbreast(laidOut(DATA, problem.counts), problem.segment, 2 * folds, itinerary));
};
