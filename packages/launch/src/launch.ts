/** A job from start to end: its attempts, and what must be set up before and cleared away after them. */

import { join } from "node:path";
import { runAttempt, type Job } from "./attempt.js";
import { placeRanks } from "./cores.js";
import { Cleanup } from "./cleanup.js";
import { hasPipedInput, inheritedInput, replayedInput } from "./input.js";
import { Interruption } from "./interruption.js";
import { checkOptions, type LaunchOptions, USER_SIGNALS } from "./options.js";
import { callbackOutput, printedOutput } from "./output.js";
import { resolveCommand } from "./program.js";
import { atMost } from "./time.js";

/** How long a job that was told to stop still waits for somebody to read its last lines. */
const LAST_FLUSH_MS = 1_000;

/**
 * Runs `command` once for each rank of this machine. Resolves when all (with `minWorld`, all of the last generation) have
 * exited with code 0, and rejects with a
 * `LaunchError` for the rank at fault. Either way, no process of the job is left by then.
 */
export async function launch(command: readonly string[], options: LaunchOptions = {}): Promise<void> {
  const settings = checkOptions(options);
  const placement = placeRanks(resolveCommand(command, settings), settings);
  const interruption = new Interruption(settings.timeout, options.signal);
  const fail = (error: unknown): void => interruption.raise(error);
  const output = options.onLine ? callbackOutput(options.onLine, fail) : printedOutput(settings, fail);
  let job: Job | undefined;
  const forwarded = options.forwardSignals ? USER_SIGNALS : [];
  const forward = (name: NodeJS.Signals): void => job?.ranks.forEach((rank) => rank.signal(name));
  for (const name of forwarded) process.on(name, forward);
  try {
    interruption.throwIfHappened();
    const cleanup = await Cleanup.open(settings.grace);
    job = {
      settings,
      placement,
      cleanup,
      input: undefined,
      output,
      interruption,
      ranks: [],
      restarted: 0,
      onLoss: options.onLoss,
    };
    if (options.stdin && settings.firstRank === 0 && hasPipedInput()) {
      job.input = settings.restarts === 0 ? inheritedInput : replayedInput(join(cleanup.directory, "input"), fail);
    }
    await runAttempts(job, options.onRestart);
  } finally {
    job?.input?.close?.();
    await job?.cleanup.close();
    for (const name of forwarded) process.off(name, forward);
    interruption.close();
  }
}

async function runAttempts(job: Job, onRestart: LaunchOptions["onRestart"]): Promise<void> {
  const { settings, output, interruption } = job;
  for (let attempt = 0; ; attempt++) {
    const failure = await runAttempt(job, attempt);
    await Promise.race([output.flushed(), interruption.whenHappened]);
    await atMost(LAST_FLUSH_MS, output.flushed());
    // Ranks that exit after they were told to stop do not count, so a failure came before any interruption.
    if (failure && (job.restarted++ === settings.restarts || interruption.happened)) throw failure;
    interruption.throwIfHappened();
    if (!failure) return;
    onRestart?.(failure, attempt + 1);
  }
}
