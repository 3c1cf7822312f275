/**
 * Times the calls in a whole program's loop. The program reads the clock before and after each call. Each call counts
 * for the rank that spent the least time in it, as the other ranks were waiting for that rank's computing.
 */

import type { Group } from "@silvic/ring";

/** Filling the array touches its pages, so that no reading waits for a page fault. */
export const readings = new Float64Array(2 ** 17).fill(0);

let loopBegan = 0;

/** The barrier keeps a slower rank's start-up out of the loop's time. */
export async function startLoop(group: Group): Promise<void> {
  await group.barrier();
  loopBegan = performance.now();
}

/** Rank 0 prints the loop's milliseconds, and then the mean microseconds of each call in a step. */
export async function reportLoop(group: Group, readingCount: number, steps: number): Promise<void> {
  const ownMilliseconds = performance.now() - loopBegan;
  if (readingCount > readings.length) throw new Error(`the stopwatch can time only ${readings.length / 2} calls`);
  const times = new Float64Array(readingCount / 2).map((_, call) => readings[2 * call + 1]! - readings[2 * call]!);
  // Ranks that made different numbers of calls fail here, with a mismatch.
  await group.allreduce(times, { op: "min" });
  const milliseconds = await group.allreduce(ownMilliseconds, { op: "max" });
  const sums = new Float64Array(times.length / steps);
  times.forEach((time, call) => (sums[call % sums.length]! += time));
  if (group.rank > 0) return;
  for (const figure of [milliseconds, ...sums.map((sum) => (1000 * sum) / steps)]) console.log(`result ${figure}`);
}
