/** One attempt at a job: start this machine's ranks, wait for them, and stop the rest when one fails. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { type Failure, judge, leaving } from "./blame.js";
import type { Placement } from "./cores.js";
import type { Cleanup } from "./cleanup.js";
import { rankEnvironment } from "./environment.js";
import { LaunchError } from "./error.js";
import type { Input } from "./input.js";
import type { Interruption } from "./interruption.js";
import { typeScriptHint } from "./notes.js";
import type { Settings } from "./options.js";
import type { Output } from "./output.js";
import { Rank } from "./rank.js";
import { atMost } from "./time.js";

export interface Job {
  settings: Settings;
  placement: Placement;
  cleanup: Cleanup;
  /** For rank 0. */
  input: Input | undefined;
  output: Output;
  interruption: Interruption;
  /** Those of the current attempt. */
  ranks: Rank[];
}

/** After a failure the other ranks hear of it from their group; this is their time to report it and end by themselves. */
const SETTLE_MS = 1_000;

/** Resolves once no process of the attempt is left: to the failure of the rank at fault, if any rank failed by itself. */
export async function runAttempt(job: Job, attempt: number): Promise<LaunchError | undefined> {
  const { settings, placement, cleanup, output, interruption } = job;
  const directory = cleanup.directoryFor(attempt);
  const shared = { cwd: settings.cwd, grace: settings.grace, hurry: interruption.hurry, directory, cleanup, output };
  const ranks: Rank[] = (job.ranks = []);
  try {
    for (const [localRank, command] of placement.commands.entries()) {
      if (interruption.happened) break;
      const env = rankEnvironment(settings, localRank, { attempt, directory, cpuCount: placement.cpuCount });
      const rank = settings.firstRank + localRank;
      ranks.push(await Rank.start({ ...shared, rank, command, env, input: rank === 0 ? job.input : undefined }));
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

    // The rank at fault may still be cleaning up, and its error is printed only after that.
    const spared = leaving(ranks.map((rank) => rank.blameNote()));
    for (const rank of ranks) if (!spared.has(rank.rank)) rank.stop();
    await atMost(settings.grace, over);
  } finally {
    for (const rank of ranks) rank.stop();
    await Promise.all(ranks.map((rank) => rank.gone));
  }
  const failures = ranks.flatMap((rank) => rank.failure() ?? []);
  const verdict = judge(
    failures,
    ranks.map(({ rank }) => rank),
  );
  return verdict && describe(ranks[verdict.rank - settings.firstRank]!, verdict.failure, directory);
}

function describe(culprit: Rank, failure: Failure, directory: string): LaunchError {
  const { rank } = culprit;
  const { exitCode, signal } = failure;
  let how = signal === undefined ? `exited with code ${exitCode}` : `was killed by ${signal}`;
  if (failure.rank !== rank) {
    how = `is at fault, and ${culprit.endedByItself ? "exited with code 0" : "was stopped"} (${failure.note?.message})`;
  }
  const details = { rank, exitCode, signal, output: culprit.lastOutput(), hint: typeScriptHint(directory, rank) };
  return new LaunchError("failed", `rank ${rank} ${how}`, details);
}
