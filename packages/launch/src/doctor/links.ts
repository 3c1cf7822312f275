/**
 * Timing each link of the ring. A rank sends to next, which answers every message with one byte until an empty one
 * comes. Links take turns, so that they compete for neither cores nor a wire.
 */

import type { Group } from "@silvic/ring";
import { median } from "../median.js";

export interface Speed {
  /** Half of a round trip. */
  latencyMs: number;
  bytesPerSecond: number;
}

/** In a larger world, links this far apart are timed at once, so the time does not grow with the world. */
const MOST_TURNS = 16;

const PINGS = { fewest: 5, most: 200, forMs: 50 } as const;

/** A transfer doubles until it takes long enough to time, so a slow link is not sent much. The best repeat counts. */
const TRANSFER = { first: 2 ** 16, largest: 2 ** 24, forMs: 50, repeats: 3 } as const;

/** Times the links from `senders`, on which all ranks agree, and returns their speeds by sender. */
export async function timeLinks(group: Group, senders: readonly number[]): Promise<(Speed | undefined)[]> {
  const { rank, world } = group;
  const [next, prev] = [(rank + 1) % world, (rank + world - 1) % world];
  const turns = Math.min(world - 1, MOST_TURNS);
  // The last link has a turn to itself, or rank 0 might have to answer while it sends.
  const turnOf = (sender: number): number => (sender === world - 1 ? turns : sender % turns);
  // Filled, so that no transfer pays for the first touch of its pages.
  const bytes = new Uint8Array(TRANSFER.largest).fill(1);
  let speed: Speed | undefined;
  for (const turn of new Set(senders.map(turnOf))) {
    if (turn === turnOf(rank) && senders.includes(rank)) speed = await probe(group, next, bytes);
    else if (turn === turnOf(prev) && senders.includes(prev)) await answer(group, prev, bytes);
    await group.barrier();
  }
  return group.allgatherObject(speed);
}

async function answer(group: Group, peer: number, bytes: Uint8Array): Promise<void> {
  while ((await group.recv(bytes, { from: peer })).length > 0) await group.send(bytes.subarray(0, 1), { to: peer });
}

async function probe(group: Group, peer: number, bytes: Uint8Array): Promise<Speed> {
  async function roundTrip(length: number): Promise<number> {
    const start = performance.now();
    await group.send(bytes.subarray(0, length), { to: peer });
    await group.recv(bytes.subarray(0, 1), { from: peer });
    return performance.now() - start;
  }

  // The first message opens the link.
  await roundTrip(1);
  const pings: number[] = [];
  const end = performance.now() + PINGS.forMs;
  while (pings.length < PINGS.fewest || (pings.length < PINGS.most && performance.now() < end)) {
    pings.push(await roundTrip(1));
  }
  const ping = median(pings);

  // Far longer than a round trip, or a distant link would pass for a narrow one.
  const longEnough = Math.min(Math.max(TRANSFER.forMs, 10 * ping), 1000);
  let [length, best] = [TRANSFER.first / 2, 0];
  while (length < TRANSFER.largest && best < longEnough) {
    length *= 2;
    best = await roundTrip(length);
    // One slow transfer may only mean that a rank lost its core.
    if (best < longEnough && length < TRANSFER.largest) continue;
    for (let repeat = 0; repeat < TRANSFER.repeats; repeat++) {
      best = Math.min(repeat === 0 ? Infinity : best, await roundTrip(length));
    }
  }
  await group.send(bytes.subarray(0, 0), { to: peer });
  return { latencyMs: ping / 2, bytesPerSecond: (1000 * length) / best };
}
