/** How a call is timed: warm up, size a batch, then take the median of batches between barriers. The peers do the same. */

import type { Group } from "@silvic/ring";
import { median } from "../figures.js";

const [BATCHES, BATCH_MS] = [7, 20];

/** A process warms up longer the first time, for V8 to finish compiling. */
const WARM_UP_MS = { first: 1500, later: 200 };
let warmUp = WARM_UP_MS.first;

/** The slowest rank's milliseconds, so that all ranks go on alike. The time in `before` does not count. */
async function batch(group: Group, call: () => Promise<unknown>, calls: number, before?: () => void): Promise<number> {
  await group.barrier();
  let start = performance.now();
  for (let made = 0; made < calls; made++) {
    if (before) start += millisecondsIn(before);
    await call();
  }
  await group.barrier();
  return group.allreduce(performance.now() - start, { op: "max" });
}

export function millisecondsIn(action: () => void): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export async function microsecondsFor(
  group: Group,
  call: () => Promise<unknown>,
  before?: () => void,
): Promise<number> {
  let calls = 1;
  for (let [spent, took] = [0, 0]; spent < warmUp || took < BATCH_MS;) {
    spent += took = await batch(group, call, calls, before);
    if (took < BATCH_MS) calls *= 2;
  }
  warmUp = WARM_UP_MS.later;
  const times = [];
  while (times.length < BATCHES) times.push((await batch(group, call, calls, before)) / calls);
  return 1000 * median(times);
}
