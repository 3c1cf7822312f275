/** A job with `minWorld`: its ranks regroup by themselves, and the launcher only decides whether a failure ends the job. */

import type { BlameNote } from "@silvic/ring/internal";
import type { Job } from "./attempt.js";
import type { Rank } from "./site.js";
import { atMost, now } from "./time.js";

/** After a loss, the longest wait to see whether this launcher's other ranks regroup or are lost with it. */
const OUTCOME_MS = 1_000;

/** No event tells that a rank has left a note. */
const LOOK_MS = 20;

/**
 * Reports and replaces the ranks that fail, for as long as the job can go on. Resolves to the ranks of its last
 * generation, which decide its outcome, once they have all exited or too few are left.
 */
export async function outlastLosses(job: Job, replace: (lost: Rank) => Promise<Rank>): Promise<Rank[]> {
  const { ranks, settings, site, interruption } = job;
  const first = [...ranks];
  /** The ranks whose exits have been dealt with. */
  const handled = new Set<Rank>();
  const isRunning = (rank: Rank): boolean => rank.succeeded === undefined;

  /** The job's last generation that this launcher knows of, and its own ranks that are in it. */
  function census(): { size: number | undefined; members: Rank[] } {
    const notes = ranks.map((rank) => rank.generationNote());
    const [last] = notes.filter((note) => note !== undefined).sort((a, b) => b.number - a.number);
    const idOf = (rank: Rank, at: number): number => notes[at]?.id ?? (first.includes(rank) ? rank.rank : -1);
    const members = last ? ranks.filter((rank, at) => last.members.includes(idOf(rank, at))) : first;
    return { size: last?.members.length, members };
  }

  /** Whether the attempt is over if `lost` is not left out by a regroup. */
  function isFatal(lost: Rank, { size, members }: ReturnType<typeof census>): boolean {
    // A mismatch and an abort are for no regroup to mend.
    if (["mismatch", "aborted"].includes(lost.blameNote()?.code ?? "")) return true;
    const failed = members.filter((rank) => rank.succeeded === false);
    return !members.some(isRunning) || (size ?? settings.world) - failed.length < settings.minWorld!;
  }

  /** Ranks that are lost together are one failure, and do not each spend a restart. */
  async function othersGoOn(lost: Rank): Promise<boolean> {
    for (const end = now() + OUTCOME_MS; ; await atMost(LOOK_MS, interruption.whenHappened)) {
      await site.fetchNotes?.();
      const known = census();
      if (!known.members.includes(lost)) return true;
      if (isFatal(lost, known)) return false;
      // A rank can die when all have met and none has left a note yet, so only now is the join taken to have failed.
      if (now() >= end || interruption.happened) return known.size !== undefined;
    }
  }

  for (;;) {
    const exits = ranks.filter((rank) => !handled.has(rank)).map((rank) => rank.exited.then(() => rank));
    const ended = await Promise.race([...exits, interruption.whenHappened.then(() => undefined)]);
    if (!ended || (!ended.succeeded && !(await othersGoOn(ended)))) return census().members;
    handled.add(ended);

    if (!ended.succeeded) {
      const { members } = census();
      const underWay = members.some(isRunning) && !members.some((rank) => rank.succeeded) && !interruption.happened;
      // A lost host is always tried again, as the program is not to blame for it.
      const replaced = underWay && (ended.isCutOff || job.restarted < settings.restarts);
      if (replaced && !ended.isCutOff) job.restarted++;
      await Promise.all([ended.gone, replaced && replace(ended)]);
      job.onLoss?.(ended.blamedFor(ended.failure()!), replaced);
    }
    await site.fetchNotes?.();
    const { members } = census();
    const failed = ranks.filter((rank) => rank.succeeded === false);
    if ([...members, ...failed].every((rank) => handled.has(rank))) return members;
  }
}

/** A note names members by their ids, and the launcher knows a newcomer by the rank that it replaced. */
export function inRanks(note: BlameNote | undefined, ranks: readonly Rank[]): BlameNote | undefined {
  const rankOf = (id: number): number => ranks.find((rank) => rank.generationNote()?.id === id)?.rank ?? id;
  return note && { ...note, peers: note.peers.map(rankOf) };
}
