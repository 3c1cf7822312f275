/** A job with `minWorld`: its ranks regroup by themselves, and the launcher only decides whether a failure ends the job. */

import type { BlameNote } from "@silvic/ring/internal";
import type { Job } from "./attempt.js";
import type { Rank } from "./rank.js";

/**
 * Reports and replaces the ranks that fail, for as long as the job can go on. Resolves to the ranks of its last
 * generation, which decide its outcome, once they have all exited or too few are left.
 */
export async function outlastLosses(job: Job, replace: (lost: Rank) => Promise<Rank>): Promise<Rank[]> {
  const { ranks, settings, interruption } = job;
  const succeeded = new Map<Rank, boolean>();
  const first = [...ranks];
  for (;;) {
    const exits = ranks.filter((rank) => !succeeded.has(rank)).map((rank) => rank.exited.then(() => rank));
    const ended = await Promise.race([...exits, interruption.whenHappened.then(() => undefined)]);
    if (ended) succeeded.set(ended, await ended.exited);

    const notes = ranks.map((rank) => rank.generationNote());
    const [last] = notes.filter((note) => note !== undefined).sort((a, b) => b.number - a.number);
    const idOf = (rank: Rank, at: number): number => notes[at]?.id ?? (first.includes(rank) ? rank.rank : -1);
    const members = last ? ranks.filter((rank, at) => last.members.includes(idOf(rank, at))) : first;
    if (!ended || members.every((rank) => succeeded.has(rank))) return members;
    if (succeeded.get(ended)) continue;

    // A join that is not whole, a mismatch and an abort are for no regroup to mend.
    const final = ["mismatch", "aborted"].includes(ended.blameNote()?.code ?? "") && members.includes(ended);
    const failed = members.filter((rank) => succeeded.get(rank) === false);
    if (!last || final || last.members.length - failed.length < settings.minWorld!) return members;

    const replaced = job.restarted < settings.restarts && !members.some((rank) => succeeded.get(rank));
    if (replaced) job.restarted++;
    await Promise.all([ended.gone, replaced && replace(ended)]);
    job.onLoss?.(ended.blamedFor(ended.failure()!), replaced);
  }
}

/** A note names members by their ids, and the launcher knows a newcomer by the rank that it replaced. */
export function inRanks(note: BlameNote | undefined, ranks: readonly Rank[]): BlameNote | undefined {
  const rankOf = (id: number): number => ranks.find((rank) => rank.generationNote()?.id === id)?.rank ?? id;
  return note && { ...note, peers: note.peers.map(rankOf) };
}
