/**
 * Bruck's all-to-all: the block for the rank i ahead waits in slot i, and in round k moves 2^k ranks on if bit k of i is
 * set. Slots are as wide as the longest block.
 * Cost: log2 world steps, each of half the slots. Chosen when every block is small, or in a large world, middling.
 */

import { type Algorithm, DATA, laidOut, OUT, part, type Span, total, wrap } from "./schedule.js";

export const bruckAlltoall: Algorithm = ({ rank, world, counts, incoming = counts, widest = 0 }, plan) => {
  const slots = plan.scratch(world * widest);
  laidOut(DATA, counts).forEach((block, peer) => {
    plan.copy(block, part(slots, wrap(peer - rank, world) * widest, block.length));
  });

  const [leaving, arriving] = [0, 1].map(() => plan.scratch(Math.floor(world / 2) * widest)) as [Span, Span];
  for (let distance = 1, sent = 0; distance < world; distance *= 2) {
    const moving = [];
    for (let slot = distance; slot < world; slot += 2 * distance) {
      moving.push(part(slots, slot * widest, Math.min(distance, world - slot) * widest));
    }
    const lengths = moving.map(({ length }) => length);
    const [packed, unpacked] = [leaving, arriving].map(({ buffer, start }) => laidOut(buffer, lengths, start));
    const ready = moving.map((run, at) => plan.copy(run, packed![at]!, sent)).at(-1);
    sent = plan.send(wrap(rank + distance, world), part(leaving, 0, total(lengths)), ready);
    plan.receive(wrap(rank - distance, world), part(arriving, 0, total(lengths)));
    moving.forEach((run, at) => plan.copy(unpacked![at]!, run));
  }

  laidOut(OUT, incoming).forEach((block, peer) => {
    plan.copy(part(slots, wrap(rank - peer, world) * widest, block.length), block);
  });
};
