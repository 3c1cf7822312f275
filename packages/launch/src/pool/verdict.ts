/** Whether an order to all ranks has failed, and which rank is at fault. Nothing here waits or sends. */

import type { Standing } from "@silvic/ring/internal";
import { nameRanks } from "@silvic/wire/internal";
import { LaunchError, nameRank } from "../error.js";
import { formatTime } from "../time.js";
import { busyError, deathError, threwError } from "./failures.js";
import type { PoolRank } from "./pool-rank.js";

type Heard = Pick<PoolRank, "rank" | "host" | "outcome" | "standing">;
type Wait = Standing["waits"][number];

/** The failures in which a rank's own report of its error is on its way. */
const ANNOUNCED = ["aborted", "peer-lost"];

/** A deadlock's error describes this many ranks. */
const MOST_DESCRIBED = 4;

/** `patient` while a report that is on its way may still be waited for. `doing` is as in "in histogram". */
export function failureOf(ranks: readonly Heard[], doing: string, patient: boolean): LaunchError | undefined {
  for (const one of ranks) {
    const { rank, outcome } = one;
    if (outcome?.kind === "died") return deathError(one, doing, outcome.death);
    if (outcome?.kind === "threw" && (!outcome.blames?.length || outcome.blames.join() === `${rank}`))
      return threwError(one, doing, outcome.value);
  }
  for (const { outcome } of ranks) {
    if (outcome?.kind !== "threw") continue;
    const [cause, rank] = [outcome.value as NodeJS.ErrnoException, outcome.blames![0]!];
    if (patient && !ranks[rank]!.outcome && ANNOUNCED.includes(cause.code!)) return undefined;
    const { host } = ranks[rank]!;
    return new LaunchError("failed", `${nameRank({ rank, host })} is at fault ${doing}: ${cause.message}`, {
      rank,
      host,
      cause,
    });
  }
  return leftEarly(ranks, doing);
}

function leftEarly(ranks: readonly Heard[], doing: string): LaunchError | undefined {
  for (const waiter of ranks) {
    for (const wait of waitsOf(waiter)) {
      const rank = wait.peers.find((peer) => ranks[peer]!.outcome && hasNotBegun(ranks[peer]!, wait));
      if (rank === undefined) continue;
      const text = `rank ${rank} returned ${doing} without making a collective that rank ${waiter.rank} is waiting in`;
      return new LaunchError("failed", text, { rank });
    }
  }
  return undefined;
}

function waitsOf({ outcome, standing }: Heard): Wait[] {
  return (!outcome && standing?.waits) || [];
}

function hasNotBegun({ standing }: Heard, { collective }: Wait): boolean {
  const groups = standing?.groups ?? [];
  return groups.some(({ name, begun }) => name === collective?.group && begun < collective.number);
}

/** At a timeout: the ranks that have not answered, and are not merely waiting for others. */
export function lateRanks<T extends Heard>(ranks: readonly T[]): T[] {
  return ranks.filter((rank) => !rank.outcome && waitsOf(rank).length === 0);
}

/** Names a late rank. If all wait, it says who waits for whom, and names a rank that has returned or is behind. */
export function timeoutOf(ranks: readonly Heard[], doing: string, timeout: number): LaunchError {
  const [late] = lateRanks(ranks);
  if (late) return busyError(late, doing, timeout);
  const waits = ranks.flatMap((waiter) =>
    waitsOf(waiter).map((wait) => {
      const behind = wait.peers.filter((peer) => hasNotBegun(ranks[peer]!, wait));
      return { waiter: waiter.rank, call: wait.call, behind, peers: behind.length > 0 ? behind : wait.peers };
    }),
  );
  const returned = waits.flatMap(({ peers }) => peers).find((peer) => ranks[peer]!.outcome);
  const rank = returned ?? waits.flatMap(({ behind }) => behind)[0] ?? waits[0]!.waiter;
  const parts = waits.map(({ waiter, peers, call }) => `rank ${waiter} waits for ${nameRanks(peers)} in ${call}`);
  if (parts.length > MOST_DESCRIBED) parts.splice(MOST_DESCRIBED, Infinity, "and so on");
  if (returned !== undefined) parts.push(`rank ${returned} has returned`);
  const text = `the ranks were still waiting ${doing} after ${formatTime(timeout)}: ${parts.join("; ")}`;
  return new LaunchError("timeout", text, { rank });
}

/** A collective that was not awaited, or a message that was not received, must not reach the next call. */
export function leftNothing(ranks: readonly Heard[]): boolean {
  const groups = new Map<string, { begun: number; undelivered: number }>();
  for (const { standing } of ranks) {
    if (!standing?.open || standing.waits.length > 0) return false;
    for (const { name, begun, undelivered } of standing.groups) {
      const others = groups.get(name) ?? { begun, undelivered: 0 };
      if (others.begun !== begun) return false;
      groups.set(name, { begun, undelivered: others.undelivered + undelivered });
    }
  }
  return [...groups.values()].every(({ undelivered }) => undelivered === 0);
}
