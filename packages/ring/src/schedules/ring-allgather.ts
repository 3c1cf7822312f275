/**
 * Ring allgather: each rank passes on the chunk that it received last.
 * Cost: world - 1 steps, each byte crossing each link once. Chosen for large arrays, and for two ranks.
 */

import { relay, tripsAbreast } from "./relay.js";
import { type Algorithm, DATA, laidOut, OUT, type Span, span } from "./schedule.js";

export const ringAllgather: Algorithm = (problem, plan) => {
  const chunks = laidOut(OUT, problem.counts);
  const hops = problem.world - 1;
  const source = ({ start, length }: Span): Span => span(DATA, start - chunks[problem.rank]!.start, length);
  const trips = tripsAbreast(chunks, problem.segment, hops, (from) => ({ from, hops, folds: 0 }));
  relay(problem, plan, trips, problem.inPlace ? {} : { source });
};
