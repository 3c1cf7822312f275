/** Whether an order to all ranks has failed, and which rank is at fault. Nothing here waits or sends. */

import { LaunchError } from "../error.js";
import type { Member } from "./member.js";
import { revive } from "./orders.js";

type Heard = Pick<Member, "rank" | "answer" | "progress">;

/** The failures in which a rank's own report of its error is on its way. */
const ANNOUNCED = ["aborted", "peer-lost"];

/** `patient` while a report that is on its way may still be waited for. `doing` is as in "in histogram". */
export function failureOf(ranks: readonly Heard[], doing: string, patient: boolean): LaunchError | undefined {
  for (const { rank, answer } of ranks) {
    if (answer?.kind === "died") {
      const { how, error, exitCode, signal } = answer;
      const text = `rank ${rank} ${error ? `crashed ${doing}: ${error.name}: ${error.message}` : `${how} ${doing}`}`;
      return new LaunchError("failed", text, { rank, exitCode, signal, ...(error && { cause: revive(error) }) });
    }
    if (answer?.kind === "threw" && (!answer.blames?.length || answer.blames.join() === `${rank}`)) {
      const { error } = answer;
      const details = { rank, cause: revive(error) };
      return new LaunchError("failed", `rank ${rank} threw ${doing}: ${error.name}: ${error.message}`, details);
    }
  }
  for (const { answer } of ranks) {
    if (answer?.kind !== "threw") continue;
    const { error, blames } = answer;
    const rank = blames![0]!;
    if (patient && !ranks[rank]!.answer && ANNOUNCED.includes(error.code as string)) return undefined;
    return new LaunchError("failed", `rank ${rank} is at fault ${doing}: ${error.message}`, {
      rank,
      cause: revive(error),
    });
  }
  return leftEarly(ranks, doing);
}

function leftEarly(ranks: readonly Heard[], doing: string): LaunchError | undefined {
  for (const { rank, answer } of ranks) {
    if (answer?.kind !== "returned" || !answer.progress) continue;
    const { begun } = answer.progress;
    const waiter = ranks.find(({ answer, progress }) => !answer && progress?.waiting && progress.begun > begun);
    if (waiter) {
      const text = `rank ${rank} returned ${doing} without making a collective that rank ${waiter.rank} is waiting in`;
      return new LaunchError("failed", text, { rank });
    }
  }
  return undefined;
}

/** At a timeout: the ranks that are not merely waiting for others; or else the one that is furthest behind. */
export function lateRanks<T extends Heard>(ranks: readonly T[]): T[] {
  const busy = ranks.filter(({ answer }) => !answer);
  const late = busy.filter(({ progress }) => !progress?.waiting);
  return late.length > 0 ? late : busy.sort((a, b) => a.progress!.begun - b.progress!.begun).slice(0, 1);
}
