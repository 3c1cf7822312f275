/** One attempt at a job: start this launcher's ranks, wait for them, and stop the rest when one fails. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { judge, leaving } from "./blame.js";
import type { LaunchError } from "./error.js";
import type { Interruption } from "./interruption.js";
import type { LaunchOptions, LaunchSettings } from "./options.js";
import type { Output } from "./output.js";
import type { Rank, Site } from "./site.js";
import { inRanks, outlastLosses } from "./survivors.js";
import { atMost } from "./time.js";

/** What is set up once, before a job's first attempt. */
export interface JobSetup {
  settings: LaunchSettings;
  site: Site;
  output: Output;
}

export interface Job extends JobSetup {
  interruption: Interruption;
  /** All that the current attempt has started. */
  ranks: Rank[];
  /** How many of the restarts have been spent, on attempts and on newcomers. */
  restarted: number;
  onLoss: LaunchOptions["onLoss"];
}

/** After a failure the other ranks hear of it from their group; this is their time to report it and end by themselves. */
const SETTLE_MS = 1_000;

/** Resolves once no process of the attempt is left: to the failure of the rank at fault, if any rank failed by itself. */
export async function runAttempt(job: Job, attempt: number): Promise<LaunchError | undefined> {
  const { settings, site, interruption } = job;
  const started: Rank[] = (job.ranks = []);
  await site.begin(attempt);
  async function start(rank: number, isNewcomer: boolean): Promise<Rank> {
    const running = await site.start(rank, isNewcomer);
    started.push(running);
    return running;
  }

  let ranks = started;
  try {
    for (let at = 0; at < settings.localWorld && !interruption.happened; at++) {
      await start(settings.firstRank + at, false);
      // Starting a process holds up the thread; signals and early exits are noticed in between.
      await nextTurn();
    }
    if (settings.minWorld !== undefined) ranks = await outlastLosses(job, ({ rank }) => start(rank, true));
    const allGone = Promise.all(ranks.map((rank) => rank.gone));
    const oneFailed = new Promise<void>((resolve) => {
      for (const rank of ranks) void rank.exited.then((succeeded) => succeeded || resolve());
    });
    const over = Promise.race([allGone, interruption.whenHappened]);
    await Promise.race([over, oneFailed]);
    // The wait for a regroup may have used up that time.
    await atMost(Math.max(0, SETTLE_MS - Math.min(...ranks.map((rank) => rank.sinceFailure))), over);

    // The rank at fault may still be cleaning up, and its error is printed only after that.
    await site.fetchNotes?.();
    const spared = leaving(ranks.map((rank) => inRanks(rank.blameNote(), ranks)));
    for (const rank of ranks) if (!spared.has(rank.rank)) rank.stop();
    await atMost(settings.grace, over);
  } finally {
    for (const rank of started) rank.stop();
    await Promise.all(started.map((rank) => rank.gone));
  }
  const failures = ranks.flatMap((rank) => rank.failure() ?? []);
  const verdict = judge(
    failures.map((failure) => ({ ...failure, note: inRanks(failure.note, ranks) })),
    ranks.map(({ rank }) => rank),
  );
  return verdict && ranks.find(({ rank }) => rank === verdict.rank)!.blamedFor(verdict.failure);
}
