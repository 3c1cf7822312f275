/**
 * `pnpm random [--seeds N] [--first SEED]`: plays random programs, and prints each seed that goes wrong. It also fails if
 * a route, an algorithm or a short cut was never taken, unless it was given a single seed.
 */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Crew } from "./random-programs/crew.js";
import { layoutOf, RUNTIMES } from "./random-programs/program.js";
import { allWays } from "./random-programs/ways.js";
import { seedsAskedFor } from "./seeds.js";

/** A crew is replaced after this many programs, so that some of them start cold. */
const SHIFT = 40;

const { first, seeds } = seedsAskedFor(5000);
const folder = mkdtempSync(join(tmpdir(), "silvic-random-"));
const ways = new Map(allWays().map((way) => [way, 0]));
let [played, failed] = [0, 0];

for (const runtime of RUNTIMES) {
  const crew = new Crew(runtime, new URL("random-programs/rank.js", import.meta.url));
  for (let seed = first; seed < first + seeds; seed++) {
    const { world, runtime: wanted } = layoutOf(seed);
    if (wanted !== runtime) continue;
    const outcomes = await crew.play(seed, world, `file:${join(folder, `${seed}`)}`);
    for (const way of new Set(outcomes.flatMap(({ ways }) => ways))) ways.set(way, (ways.get(way) ?? 0) + 1);
    const problems = outcomes.flatMap(({ problems }) => problems);
    if (problems.length > 0) {
      failed++;
      console.error(`seed ${seed} (${world} ranks, ${runtime}): ${problems.slice(0, 3).join("\n")}`);
    }
    if (++played % SHIFT === 0) crew.dismiss();
    if (process.stderr.isTTY) process.stderr.write(`${played} of ${seeds}\r`);
  }
  crew.dismiss();
}

rmSync(folder, { recursive: true });
const neverTaken = seeds > 1 ? [...ways.keys()].filter((way) => ways.get(way) === 0) : [];
console.log(JSON.stringify({ seeds: played, failed, neverTaken, programsThatTook: Object.fromEntries(ways) }));
process.exitCode = failed + neverTaken.length > 0 ? 1 : 0;
