/**
 * Swap: two ranks send each other their whole arrays, and both fold as the bytes arrive. A fold of two is the same in
 * either order, so the bits are the promised ones.
 * Cost: one step and the ring's bytes, but twice its arithmetic. Chosen for two ranks, up to a segment; over shared
 * memory, where a fold costs no more than a copy, at any size.
 */

import { type Algorithm, DATA, segmentsOf, span, total } from "./schedule.js";

export const swapAllreduce: Algorithm = ({ rank, counts, segment, average }, plan) => {
  const whole = span(DATA, 0, total(counts));
  // Only an average needs segments, to divide each while it is in cache.
  for (const piece of average && whole.length > 0 ? segmentsOf(whole, segment) : [whole]) {
    plan.trailAndReduce(1 - rank, piece, plan.send(1 - rank, piece));
    if (average) plan.divide(piece);
  }
};
