/** `pnpm simulate [--seeds N] [--first SEED] [--survivors]`: runs the simulator, and prints each seed that goes wrong. */

import { seedsAskedFor } from "./seeds.js";
import { simulate } from "./simulator/run.js";
import { survive } from "./simulator/survival.js";

const { first, seeds, given } = seedsAskedFor(2000, "survivors");

// Stalls are the point here, and each would warn on every rank.
process.removeAllListeners("warning");
// A tenth of the time would go on the stacks of errors that nobody reads.
Error.stackTraceLimit = seeds > 1 ? 0 : 30;

const struck: Record<string, number> = {};
let [failed, largestWorld, fakeMilliseconds] = [0, 0, 0];
for (let seed = first; seed < first + seeds; seed++) {
  const outcome = await (given.includes("survivors") ? survive : simulate)(seed);
  for (const name of [...outcome.struck, ...(outcome.struck.length > 1 ? ["several"] : [])])
    struck[name] = (struck[name] ?? 0) + 1;
  largestWorld = Math.max(largestWorld, outcome.world);
  fakeMilliseconds += outcome.time;
  if (outcome.problems.length > 0) {
    failed++;
    console.error(`seed ${seed} (world ${outcome.world}): ${outcome.problems[0]}`);
  }
  if (process.stderr.isTTY && seed % 100 === 0) process.stderr.write(`${seed - first} of ${seeds}\r`);
}
console.log(JSON.stringify({ seeds, failed, largestWorld, struck, fakeMilliseconds }));
process.exit(failed > 0 ? 1 : 0);
