/** Waiting for all ranks to answer one order, or for the first sign that they will not. */

import { LaunchError } from "../error.js";
import { after, formatTime, now } from "../time.js";
import type { Member } from "./member.js";
import { failureOf, lateRanks } from "./verdict.js";

export interface Deadline {
  /** On the clock of `now`. */
  end: number;
  timeout: number;
  signal: AbortSignal | undefined;
}

/** Once some ranks have answered, the rest are asked this often what they are waiting for. */
const PROBE_MS = 250;

/** A rank that waits in a call answers a probe well within this. */
const REPLY_MS = 100;

export function abortion(doing: string, signal: AbortSignal): LaunchError {
  return new LaunchError("aborted", `the pool was aborted ${doing}`, { cause: signal.reason });
}

/** Resolves to the ranks' values. `giveUp` is told of the ranks that are not worth waiting for after a failure. */
export function answersOf(
  members: readonly Member[],
  doing: string,
  { end, timeout, signal }: Deadline,
  giveUp: (late: readonly Member[]) => void,
): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    let stopProbing: (() => void) | undefined;
    let stopTiming = end === Infinity ? undefined : after(end - now(), () => probeThen(timedOut));
    function finish(error?: LaunchError): void {
      for (const member of members) member.changed = () => {};
      stopProbing?.();
      stopTiming?.();
      signal?.removeEventListener("abort", aborted);
      if (error) reject(error);
      else resolve(members.map(({ answer }) => (answer as { value: unknown }).value));
    }
    function review(patient = true): boolean {
      const failure = failureOf(members, doing, patient);
      const over = failure !== undefined || members.every(({ answer }) => answer);
      if (over) finish(failure);
      else if (members.some(({ answer }) => answer)) stopProbing ??= after(PROBE_MS, probeAgain);
      return over;
    }
    function probeAgain(): void {
      stopProbing = undefined;
      if (!review(false) && now() < end) for (const member of members) member.probe();
    }
    function probeThen(conclude: () => void): void {
      stopTiming?.();
      for (const member of members) member.probe();
      stopTiming = after(REPLY_MS, conclude);
    }
    function timedOut(): void {
      if (review(false)) return;
      const late = lateRanks(members);
      const { rank } = late[0]!;
      giveUp(late.filter(({ progress }) => !progress?.waiting));
      finish(new LaunchError("timeout", `rank ${rank} was still busy ${doing} after ${formatTime(timeout)}`, { rank }));
    }
    const aborted = (): void => finish(abortion(doing, signal!));

    for (const member of members) member.changed = review;
    signal?.addEventListener("abort", aborted);
    if (signal?.aborted) aborted();
    else if (members.some(({ answer }) => answer)) review();
  });
}

/** Resolves once all have answered, however they did, or else after `ms`. */
export function settled(members: readonly Member[], ms: number): Promise<void> {
  return new Promise((resolve) => {
    const stop = after(ms, resolve);
    const review = (): void => void (members.every(({ answer }) => answer) && (stop(), resolve()));
    for (const member of members) member.changed = review;
    review();
  });
}
