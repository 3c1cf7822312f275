/**
 * Roll call: one frame goes round the ring from rank 0 collecting each rank's block, then round again with them all.
 * Cost: 2 world - 1 steps, but only that many frames in the whole group, and no link beyond the ring.
 * Chosen for the join, whose ranks cannot disagree on the call.
 */

import { type Algorithm, DATA, laidOut, OUT, span, total, wrap } from "./schedule.js";

export const rollCall: Algorithm = ({ rank, world, counts }, plan) => {
  const [next, prev] = [wrap(rank + 1, world), wrap(rank - 1, world)];
  const own = laidOut(OUT, counts)[rank]!;
  const all = span(OUT, 0, total(counts));

  let ready = plan.copy(span(DATA, 0, own.length), own);
  if (world === 1) return;
  if (rank > 0) ready = plan.receive(prev, span(OUT, 0, own.start));
  const sent = plan.send(next, span(OUT, 0, own.start + own.length), ready);
  ready = plan.receive(prev, all, sent);
  if (next > 0) plan.send(next, all, ready);
};
