/** Waiting for all ranks to answer one order, or for the first sign that they will not. */

import type { LaunchError } from "../error.js";
import { callBack } from "./callback.js";
import type { PoolCall } from "./jobs.js";
import type { Packed } from "./parcel.js";
import type { PoolRank } from "./pool-rank.js";
import type { Clock } from "./runtime.js";
import { failureOf, lateRanks, timeoutOf } from "./verdict.js";

/** Once some ranks have answered, the rest are asked this often what they are waiting for. */
const PROBE_MS = 250;

/** A rank that waits in a call answers a probe well within this. */
const REPLY_MS = 100;

export interface Round {
  ranks: readonly PoolRank[];
  /** As in "in histogram". */
  doing: string;
  call: Pick<PoolCall, "end" | "timeout" | "onProgress" | "interrupt">;
  clock: Clock;
  grace: number;
  /** Whether the program hears of a failure, which then accounts for the ranks that it costs. */
  isReported: boolean;
}

/** Resolves to the ranks' values. After a failure, the ranks that have not answered are told to stop. */
export function answersOf({ ranks, doing, call, clock, grace, isReported }: Round): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    const { end, timeout, onProgress } = call;
    let stopProbing: (() => void) | undefined;
    let stopTiming = end === Infinity ? undefined : clock.after(end - clock.now(), nearTimeout);

    function finish(error?: LaunchError): void {
      stopProbing?.();
      stopTiming?.();
      call.interrupt = undefined;
      for (const rank of ranks) {
        rank.errand = undefined;
        if (!error || rank.idle) continue;
        rank.doing = doing;
        if (isReported) rank.accountedBy = error;
        rank.cancel(grace, 0, error.message);
      }
      if (error) reject(error);
      else resolve(ranks.map(({ outcome }) => (outcome as Packed).value));
    }
    function review(patient = true): boolean {
      const failure = failureOf(ranks, doing, patient);
      const over = failure !== undefined || ranks.every(({ outcome }) => outcome);
      if (over) finish(failure);
      else if (ranks.some(({ outcome }) => outcome)) stopProbing ??= clock.after(PROBE_MS, probeAgain);
      return over;
    }
    function probeAgain(): void {
      stopProbing = undefined;
      if (!review(false) && clock.now() < end) for (const rank of ranks) rank.probe();
    }
    function nearTimeout(): void {
      for (const rank of ranks) rank.probe();
      stopTiming = clock.after(REPLY_MS, timedOut);
    }
    function timedOut(): void {
      if (review(false)) return;
      const late = lateRanks(ranks);
      finish(timeoutOf(ranks, doing, timeout));
      for (const rank of late) rank.die({ how: "was ended at the timeout" });
    }

    for (const rank of ranks)
      rank.errand = { changed: review, progressed: (value) => callBack(onProgress, value, rank.rank) };
    call.interrupt = finish;
    if (ranks.some(({ outcome }) => outcome)) review();
  });
}
