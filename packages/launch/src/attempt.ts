/** One attempt at a job: start this machine's ranks, wait for them, and stop the rest when one fails. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { firstFailure, type Failure } from "./blame.js";
import type { Placement } from "./cores.js";
import type { Custody } from "./custody.js";
import { rankEnvironment } from "./environment.js";
import { LaunchError } from "./error.js";
import type { Interruption } from "./interruption.js";
import type { Settings } from "./options.js";
import type { Output } from "./output.js";
import { Rank } from "./rank.js";
import { atMost } from "./time.js";

export interface Job {
  settings: Settings;
  placement: Placement;
  custody: Custody;
  output: Output;
  interruption: Interruption;
}

/** After a failure the other ranks hear of it from their group; this is their time to report it and end by themselves. */
const SETTLE_MS = 1_000;

/** Resolves once no process of the attempt is left: to its first failure, if a rank failed by itself. */
export async function runAttempt(job: Job, attempt: number): Promise<LaunchError | undefined> {
  const { settings, placement, custody, output, interruption } = job;
  const directory = custody.directoryFor(attempt);
  const shared = { cwd: settings.cwd, grace: settings.grace, hurry: interruption.hurry, directory, custody, output };
  const ranks: Rank[] = [];
  try {
    for (const [localRank, command] of placement.commands.entries()) {
      if (interruption.happened) break;
      const env = rankEnvironment(settings, localRank, { attempt, directory, cpuCount: placement.cpuCount });
      ranks.push(await Rank.start({ ...shared, rank: settings.firstRank + localRank, command, env }));
      // Starting a process holds up the thread; signals and early exits are noticed in between.
      await nextTurn();
    }
    const allGone = Promise.all(ranks.map((rank) => rank.gone));
    const oneFailed = new Promise<void>((resolve) => {
      for (const rank of ranks) void rank.exited.then((succeeded) => succeeded || resolve());
    });
    const over = Promise.race([allGone, interruption.whenHappened]);
    await Promise.race([over, oneFailed]);
    await atMost(SETTLE_MS, over);
  } finally {
    for (const rank of ranks) rank.stop();
    await Promise.all(ranks.map((rank) => rank.gone));
  }
  const failure = firstFailure(ranks.flatMap((rank) => rank.failure() ?? []));
  return failure && describe(failure);
}

function describe({ rank, exitCode, signal, stdout, stderr }: Failure): LaunchError {
  const how = signal === undefined ? `exited with code ${exitCode}` : `was killed by ${signal}`;
  const output = [...stdout, ...stderr].join("\n");
  return new LaunchError("failed", `rank ${rank} ${how}`, { rank, exitCode, signal, output });
}
