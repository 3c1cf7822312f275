/** Every example, run as its opening comment says. */

import { fileURLToPath } from "node:url";
import { launch } from "@silvic/launch";
import { expect, test } from "vitest";

const cwd = fileURLToPath(new URL("..", import.meta.url));

/** The stdout lines of each rank. Started alone, an example is told nothing of the launcher that looks after it. */
async function run(file: string, world?: number): Promise<string[][]> {
  const lines = Array.from({ length: world ?? 1 }, (): string[] => []);
  const unset = ["RANK", "WORLD", "LOCAL_WORLD", "COORDINATOR"].flatMap((name) => ["-u", `SILVIC_${name}`]);
  await launch(world ? [file] : ["env", ...unset, process.execPath, file], {
    ...{ cwd, world: world ?? 1, bind: "none", timeout: 50_000 },
    onLine: ({ rank, stream, line }) => (stream === "stdout" ? lines[rank]!.push(line) : console.error(line)),
  });
  return lines;
}

test("allreduce.js gives every rank the sum, and runs alone too", async () => {
  expect(await run("allreduce.js", 4)).toEqual([0, 1, 2, 3].map((rank) => [`rank ${rank} of 4 has 4 6 14`]));
  expect(await run("allreduce.js")).toEqual([["rank 0 of 1 has 1 0 0"]]);
});

test("worker-threads.js gives every thread pi", async () => {
  const [lines] = await run("worker-threads.js");
  expect(lines!.sort()).toEqual([0, 1, 2].map((rank) => `thread ${rank} has ${Math.PI.toFixed(5)}`));
});

test("driver.js hears the same sum from each worker", async () => {
  expect(await run("driver.js")).toEqual([["the workers have 6 6 6"]]);
});

test("exchange.js gives every rank all values", async () => {
  const [lines] = await run("exchange.js");
  const values = JSON.stringify([{ queue: 100 }, { queue: 101 }, { queue: 102 }]);
  expect(lines!.sort()).toEqual([0, 1, 2].map((rank) => `rank ${rank} has ${values}`));
});

test("sockets.js moves its bytes", async () => {
  expect(await run("sockets.js")).toEqual([[expect.stringMatching(/^16777216 bytes arrived intact/)]]);
});

test("tfjs.js learns, and ends with equal weights on all ranks, which are those of one process", async () => {
  const weightsIn = (lines: string[]): number[] => JSON.parse(lines.at(-1)!.replace("weights ", ""));
  const [ranks, [alone]] = await Promise.all([run("tfjs.js", 3), run("tfjs.js")]);
  const [first, ...others] = ranks.map(weightsIn);
  expect(first).toHaveLength(33);
  expect(others).toEqual([first, first]);
  const gaps = weightsIn(alone!).map((weight, i) => Math.abs(weight - first![i]!));
  expect(Math.max(...gaps)).toBeLessThan(1e-4);
  const losses = ranks[0]!.slice(0, -1).map((line) => Number(line.split("loss ")[1]));
  expect(losses.at(-1)).toBeLessThan(losses[0]! / 10);
});

test("pool.js finds the centres", async () => {
  expect(await run("pool.js")).toEqual([["the centres are 10.0, 20.0, 50.0"]]);
});

test("task-farm.js counts every task once", async () => {
  expect(await run("task-farm.js", 4)).toEqual([["78498 primes below a million"], [], [], []]);
});
