/** A warm pool of two threads beside Piscina's, whose partial results are merged on the main thread. */

import { isDeepStrictEqual } from "node:util";
import { startPool } from "@silvic/launch";
import { Piscina } from "piscina";
import { type Check, figure, least, repeat } from "../checks.js";
import { beside } from "../contenders.js";
import { median } from "../figures.js";
import type * as work from "./work.js";
import { centresOf, CLUSTERS, DIMENSIONS, STEPS } from "./work.js";

const WORLD = 2;

/** Milliseconds a call: the median of seven batches, after one to warm up. */
async function time(call: () => Promise<unknown>, calls: number): Promise<number> {
  const times = [];
  while (times.length < 8) {
    const start = performance.now();
    for (let made = 0; made < calls; made++) await call();
    times.push((performance.now() - start) / calls);
  }
  return median(times.slice(1));
}

export const pools: Check = async (runs) => {
  const values = new Float32Array(new SharedArrayBuffer(4 * 32e6));
  const points = new Float64Array(new SharedArrayBuffer(8 * DIMENSIONS * 1e5));
  for (const array of [values, points]) for (let at = 0; at < array.length; at++) array[at] = 0.999 * Math.random();

  const filename = beside("pool/work.js");
  const ours = await startPool<typeof work>(filename, { world: WORLD });
  const theirs = new Piscina({ filename, minThreads: WORLD, maxThreads: WORLD });
  const both = <T>(name: string, length: number, task: object): Promise<T[]> =>
    Promise.all(
      [0, 1].map(
        (half) =>
          theirs.run({ ...task, start: (half * length) / 2, end: ((half + 1) * length) / 2 }, { name }) as Promise<T>,
      ),
    );
  const merged = <A extends Uint32Array | Float64Array>([first, second]: A[]): A =>
    first!.map((each, at) => each + second![at]!) as A;
  async function kMeans(): Promise<Float64Array> {
    let centres: Float64Array = points.slice(0, CLUSTERS * DIMENSIONS);
    for (let step = 0; step < STEPS; step++)
      centres = centresOf(merged(await both<Float64Array>("sumShard", 1e5, { points, centres })));
    return centres;
  }
  const contests: [string, number, () => Promise<unknown[]>, () => Promise<unknown>][] = [
    [
      "a histogram of 32 million floats",
      1,
      () => ours.call("histogram", [values]),
      async () => merged(await both<Uint32Array>("countShard", values.length, { values })),
    ],
    ["100 steps of k-means", 1, () => ours.call("kMeans", [points]), kMeans],
    ["an empty call", 1000, () => ours.call("nothing"), async () => (await both("nothing", 0, {}))[0]],
  ];
  try {
    const figures = [];
    for (const [name, calls, mine, other] of contests) {
      if (!isDeepStrictEqual((await mine())[0], await other())) throw new Error(`the pools differ on ${name}`);
      const [a = [], b = []] = await repeat(runs, name, async () => [
        await time(mine, calls),
        await time(other, calls),
      ]);
      figures.push(
        figure(`a pool: ${name}`, least(a), "ms"),
        figure("Piscina ÷ that", least(b) / least(a)),
        figure("the same, of medians", median(b) / median(a)),
      );
    }
    return figures;
  } finally {
    await Promise.all([ours.close(), theirs.destroy()]);
  }
};
