/** A job from start to end: its attempts, and what must be set up before and cleared away after them. */

import { fileURLToPath } from "node:url";
import { runAttempt, type Job, type JobSetup } from "./attempt.js";
import { Cleanup } from "./cleanup.js";
import { shareCores } from "./cores.js";
import { hasPipedInput, inheritedInput, type Input, replayedInput } from "./input.js";
import { Interruption } from "./interruption.js";
import { Machine } from "./machine.js";
import { checkOptions, type LaunchOptions, type LaunchSettings, USER_SIGNALS } from "./options.js";
import { outputFor } from "./output.js";
import { resolveCommand } from "./program.js";
import type { Site } from "./site.js";
import { atMost } from "./time.js";

/** How long a job that was told to stop still waits for somebody to read its last lines. */
const LAST_FLUSH_MS = 1_000;

/**
 * Starts `command`, a program and its arguments, once for each rank, on this machine or on `hosts`. Resolves when all
 * ranks have exited with code 0; with `minWorld`, only the ranks of the final group count. Otherwise it rejects with a
 * `LaunchError` that names the rank at fault. Either way no process of the job is left, except on a host that was cut
 * off.
 */
export async function launch(command: readonly string[], options: LaunchOptions = {}): Promise<void> {
  const settings = checkOptions(options);
  const interruption = new Interruption(settings.timeout, options.signal);
  let job: Job | undefined;
  const forwarded = options.forwardSignals ? USER_SIGNALS : [];
  const forward = (name: NodeJS.Signals): void => job?.ranks.forEach((rank) => rank.signal(name));
  for (const name of forwarded) process.on(name, forward);
  try {
    // Loaded late, so that a program on one machine starts without that code. A bundle stays one file.
    const setup =
      options.hosts !== undefined
        ? await (
            await import(/* webpackMode: "eager" */ "./hosts/job/set-up.js")
          ).setUpOnHosts(command, options, settings, interruption)
        : await setUpHere(command, options, settings, interruption);
    job = { ...setup, interruption, ranks: [], restarted: 0, onLoss: options.onLoss };
    await runAttempts(job, options.onRestart);
  } finally {
    await job?.site.close();
    for (const name of forwarded) process.off(name, forward);
    interruption.close();
  }
}

async function setUpHere(
  command: readonly string[],
  options: LaunchOptions,
  settings: LaunchSettings,
  interruption: Interruption,
): Promise<JobSetup> {
  const coreShares = shareCores(resolveCommand(command, settings), settings);
  interruption.throwIfHappened();
  const fail = (error: unknown): void => interruption.raise(error);
  const output = outputFor(options, settings, fail);
  const preload = fileURLToPath(new URL("./preload.cjs", import.meta.url));
  const hasInput = options.stdin && settings.firstRank === 0 && hasPipedInput();
  const cleanup = await Cleanup.open(settings.grace);
  let input: Input | undefined;
  if (hasInput) input = settings.restarts === 0 ? inheritedInput : replayedInput(cleanup.directory, fail);
  const machine = new Machine({ settings, coreShares, cleanup, preload, hurry: interruption.hurry });
  const site: Site = {
    begin: (attempt) => machine.begin(attempt),
    start: (rank, isNewcomer) => machine.start(rank, isNewcomer, { input: rank === 0 ? input : undefined, output }),
    close: async () => (await input?.close?.(), cleanup.close()),
  };
  return { settings, site, output };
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
