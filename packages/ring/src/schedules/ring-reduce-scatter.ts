/**
 * Ring reduce-scatter: chunk c starts at rank c + 1 and is folded at each rank up to c, where it stays.
 * Cost: world - 1 steps; each rank sends all but its own chunk, the least possible.
 * Chosen for large arrays.
 */

import { relay, type RelayOptions, tripsAbreast } from "./relay.js";
import { type Algorithm, DATA, laidOut, OUT, span, type Problem } from "./schedule.js";

export const ringReduceScatter: Algorithm = (problem, plan) => {
  const folds = problem.world - 1;
  const itinerary = (chunk: number) => ({ from: chunk + 1, hops: folds, folds });
  relay(
    problem,
    plan,
    tripsAbreast(laidOut(DATA, problem.counts), problem.segment, folds, itinerary),
    landInOut(problem),
  );
};

/** This rank's chunk ends in OUT. */
export function landInOut({ rank, counts, inPlace }: Problem): RelayOptions {
  const own = laidOut(DATA, counts)[rank]!;
  return inPlace ? {} : { landing: ({ start, length }) => span(OUT, start - own.start, length) };
}
