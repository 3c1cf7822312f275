/** What a loss costs a job with `minWorld`. Rank 0 is the one that is killed. */

import { launch, type LaunchOptions } from "@silvic/launch";
import { type Check, figure, least, repeat } from "./checks.js";
import { beside, resultsIn } from "./contenders.js";
import { median } from "./figures.js";

const [SECONDS, KILL_EVERY_MS] = [50, 15_000];

/** `started` is given the processes by rank, each time one more has begun. */
async function job(
  words: string[],
  options: LaunchOptions,
  started = (pids: Map<number, number>): unknown => pids,
): Promise<number[]> {
  const [lines, pids] = [[] as string[], new Map<number, number>()];
  await launch([process.execPath, beside("ranks/survivor.js"), ...words], {
    ...options,
    minWorld: 2,
    onLine: ({ rank, line }) =>
      line.startsWith("pid ") ? started(pids.set(rank, Number(line.slice(4)))) : lines.push(line),
  });
  return resultsIn(lines.join("\n"));
}

async function recoveryMs(world: number): Promise<number[]> {
  let killedAt = 0;
  const ends = await job(["recover"], { world }, (pids) => {
    if (pids.size < world) return;
    killedAt = Number(process.hrtime.bigint()) / 1e6;
    process.kill(pids.get(0)!, "SIGKILL");
  });
  return [Math.max(...ends) - killedAt];
}

async function stepsWith(kills: number): Promise<number> {
  let [latest, killed] = [new Map<number, number>(), 0];
  const killer = setInterval(() => killed < kills && process.kill(latest.get(killed++)!, "SIGKILL"), KILL_EVERY_MS);
  const steps = job(["steps", `${SECONDS}`], { world: 4, restarts: kills }, (pids) => (latest = pids));
  return (await steps.finally(() => clearInterval(killer)))[0]!;
}

export const recovery: Check = async (runs) => {
  const figures = [];
  for (const world of [4, 16]) {
    const [times = []] = await repeat(runs, `a loss among ${world}`, () => recoveryMs(world));
    const name = `from SIGKILL to the next allreduce, ${world} ranks`;
    figures.push(figure(`${name}, median`, median(times), "ms"), figure(`${name}, worst`, Math.max(...times), "ms"));
  }
  const [commit = 0, copies = 0] = (await repeat(runs, "commit", () => job(["commit"], { world: 2 }))).map(least);
  const kept = (await stepsWith(Math.floor((1000 * SECONDS) / KILL_EVERY_MS))) / (await stepsWith(0));
  return [
    ...figures,
    figure("commit of 4 MiB", commit, "µs"),
    figure("two copies and a small call", copies, "µs"),
    figure("steps kept with a rank of 4 replaced every 15 s", 100 * kept, "%"),
  ];
};
