/**
 * Swap: two ranks send each other their whole arrays, a segment at a time, and both fold. A fold of two is the same in
 * either order, so the bits are the promised ones.
 * Cost: one step and the ring's bytes, but twice its arithmetic. Chosen for two ranks, up to a segment; over shared
 * memory, where a fold costs no more than a copy, at any size.
 */

import { type Algorithm, DATA, part, segmentsOf, span, total } from "./schedule.js";

export const swapAllreduce: Algorithm = ({ rank, counts, segment, average }, plan) => {
  const whole = span(DATA, 0, total(counts));
  const spare = plan.scratch(Math.min(segment, whole.length));
  let folded = 0;
  for (const piece of whole.length === 0 ? [whole] : segmentsOf(whole, segment)) {
    const sent = plan.send(1 - rank, piece, folded);
    folded = plan.receiveAndReduce(1 - rank, piece, sent, part(spare, 0, piece.length));
    if (average) plan.divide(piece);
  }
};
