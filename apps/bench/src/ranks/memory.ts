/** A rank's tasks on `alloc`'s and `share`'s arrays. */

import { readFileSync } from "node:fs";
import type { Group } from "@silvic/ring";
import { median } from "../figures.js";
import { microsecondsFor } from "./method.js";

const FLOATS_IN_A_LINE = 16;

function writeEveryLine(array: Float32Array): void {
  for (let at = 0; at < array.length; at += FLOATS_IN_A_LINE) array[at] = 1;
}

async function timeAllreduce(group: Group, array: Float32Array, written: boolean): Promise<number> {
  if ((await group.allreduce(array.fill(1))).some((sum) => sum !== group.world)) throw new Error("a wrong result");
  array.fill(0);
  return microsecondsFor(group, () => group.allreduce(array), written ? () => writeEveryLine(array) : undefined);
}

export async function timeWritten(group: Group, bytes: number): Promise<number[]> {
  return [await timeAllreduce(group, await group.alloc(Float32Array, bytes / 4), true)];
}

/** Microseconds for `alloc`'s array and for an ordinary one: first with writes between the calls, then without. */
export async function timeBothKinds(group: Group, bytes: number): Promise<number[]> {
  const arrays = [await group.alloc(Float32Array, bytes / 4), new Float32Array(bytes / 4)];
  const times = [];
  for (const written of [true, false])
    for (const array of arrays) times.push(await timeAllreduce(group, array, written));
  return times;
}

/** The median of five, in milliseconds on the slowest rank. `action` may say from when its time counts. */
async function slowest(group: Group, action: () => Promise<number | void>): Promise<number> {
  const times = [];
  while (times.length < 5) {
    await group.barrier();
    const start = performance.now();
    const from = (await action()) ?? start;
    times.push(await group.allreduce(performance.now() - from, { op: "max" }));
  }
  return median(times);
}

/** Milliseconds: the call alone, a fixed amount of work of about 500 ms alone, and both at once. */
export async function timeOverlap(group: Group, bytes: number): Promise<number[]> {
  const [array, other] = [await group.alloc(Float32Array, bytes / 4), new Float32Array(2 ** 14)];
  let passes = 1e5;
  const compute = (): void => {
    for (let pass = 0; pass < passes; pass++) writeEveryLine(other);
  };
  passes *= 500 / (await slowest(group, async () => compute()));
  return [
    await slowest(group, async () => void (await group.allreduce(array))),
    await slowest(group, async () => compute()),
    await slowest(group, async () => {
      const done = group.allreduce(array, { background: true });
      compute();
      await done;
    }),
  ];
}

/** Milliseconds: the call alone, and what is left of it after the thread has been blocked for five times that. */
export async function leftAfterBlocking(group: Group, bytes: number): Promise<number[]> {
  const array = await group.alloc(Float32Array, bytes / 4);
  const alone = await slowest(group, async () => void (await group.allreduce(array)));
  const left = await slowest(group, async () => {
    writeEveryLine(array);
    const done = group.allreduce(array, { background: true });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 * alone);
    const woke = performance.now();
    await done;
    return woke;
  });
  return [alone, left];
}

/** The bytes by which the host's memory in use grows, once every rank has read every page. */
export async function growthFromSharing(group: Group, bytes: number): Promise<number[]> {
  const inUse = (): number =>
    [...readFileSync("/proc/meminfo", "utf8").matchAll(/^(?:AnonPages|Shmem|PageTables): *(\d+)/gm)].reduce(
      (sum, [, kibibytes]) => sum + 1024 * Number(kibibytes),
      0,
    );
  const source = group.rank === 0 ? new Uint8Array(bytes).fill(7) : undefined;
  await group.barrier();
  const before = inUse();
  const table = await group.share(source);
  for (let at = 0; at < bytes; at += 4096) if (table[at] !== 7) throw new Error("a wrong result");
  await group.barrier();
  const grown = inUse() - before;
  await group.barrier();
  // Both arrays must live until here.
  return table.length === (source ?? table).length ? [grown] : [];
}
