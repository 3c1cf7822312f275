/**
 * Chain broadcast: the array goes round the ring from the root, a segment at a time.
 * Cost: a pipeline of world - 1 steps; each rank sends the array at most once. Chosen for large arrays.
 */

import { relay, tripsInFile } from "./relay.js";
import { type Algorithm, DATA, laidOut } from "./schedule.js";
import { agree } from "./tree-broadcast.js";

export const chainBroadcast: Algorithm = (problem, plan) => {
  const itinerary = () => ({ from: problem.root, hops: problem.world - 1, folds: 0 });
  agree(problem, plan);
  relay(problem, plan, tripsInFile(laidOut(DATA, problem.counts), problem.segment, itinerary));
};
