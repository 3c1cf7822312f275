/**
 * Ring allgather: each rank passes on the chunk that it received last.
 * Cost: world - 1 steps, each byte crossing each link once. Chosen for large arrays, and for two ranks.
 */

import { relay, tripsAbreast } from "./relay.js";
import { type Algorithm, DATA, laidOut, OUT, type Span, span } from "./schedule.js";

export const ringAllgather: Algorithm = (task, plan) => {
  const chunks = laidOut(OUT, task.counts);
  const hops = task.world - 1;
  const source = ({ start, length }: Span): Span => span(DATA, start - chunks[task.rank]!.start, length);
  const trips = tripsAbreast(chunks, task.segment, hops, (from) => ({ from, hops, folds: 0 }));
  relay(task, plan, trips, task.inPlace ? {} : { source });
};
