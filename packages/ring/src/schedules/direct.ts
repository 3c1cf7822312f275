/**
 * Direct transfers: each block goes straight from the rank that has it to the rank that wants it. They follow a first
 * schedule in which the ranks have agreed on the call and swapped lengths.
 * Cost: world - 1 steps, and each byte sent once. Chosen for large gathers, scatters and all-to-alls.
 */

import { type Algorithm, DATA, laidOut, OUT, span, wrap } from "./schedule.js";

export const directGather: Algorithm = ({ rank, root, counts }, plan) => {
  const own = span(DATA, 0, counts[rank]!);
  if (rank !== root) return void (own.length > 0 && plan.send(root, own));
  laidOut(OUT, counts).forEach((block, peer) => {
    if (peer === rank) plan.copy(own, block);
    else if (block.length > 0) plan.receive(peer, block);
  });
};

export const directScatter: Algorithm = ({ rank, root, counts }, plan) => {
  const own = span(OUT, 0, counts[rank]!);
  if (rank !== root) return void (own.length > 0 && plan.receive(root, own));
  laidOut(DATA, counts).forEach((block, peer) => {
    if (peer === rank) plan.copy(block, own);
    else if (block.length > 0) plan.send(peer, block);
  });
};

/** In step k a rank sends to the rank k ahead and receives from the rank k behind, so no rank is everyone's target. */
export const directAlltoall: Algorithm = ({ rank, world, counts, incoming = counts }, plan) => {
  const [from, into] = [laidOut(DATA, counts), laidOut(OUT, incoming)];
  for (let distance = 1; distance < world; distance++) {
    const [ahead, behind] = [wrap(rank + distance, world), wrap(rank - distance, world)];
    if (counts[ahead]! > 0) plan.send(ahead, from[ahead]!);
    if (incoming[behind]! > 0) plan.receive(behind, into[behind]!);
  }
  plan.copy(from[rank]!, into[rank]!);
};
