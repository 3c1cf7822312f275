/**
 * Which rank is at fault for a failed job. The order of the exits does not say: peers hear of a failure before the
 * launcher does, may exit faster than the rank at fault, and are reaped together with it in the order they started.
 * So the ranks' blame notes go first, and times decide only among ranks that failed by themselves.
 */

import type { BlameNote } from "@silvic/ring/internal";

export interface Failure {
  rank: number;
  exitCode: number | undefined;
  signal: NodeJS.Signals | undefined;
  /** For a rank with neither, what became of it, as in "was lost". */
  how?: string;
  /** When the launcher saw the exit, in milliseconds of the machine's monotonic clock. */
  seen: number;
  /** When the rank began to exit, where it left a note of that; otherwise `seen`. */
  began: number;
  /** Whom its group's failure blamed, if it had one. */
  note: BlameNote | undefined;
}

export interface Blamed {
  rank: number;
  /** Its own failure or, where it exited with code 0 or was stopped, that of the first rank to blame it. */
  failure: Failure;
}

/** Exits seen this close together may have happened in either order. */
const TOGETHER_MS = 250;

/** `local` are the ranks of this launcher, failed or not. */
export function judge(failures: readonly Failure[], local: readonly number[]): Blamed | undefined {
  const passedOn = failures.filter(({ rank, note }) => note !== undefined && !note.peers.includes(rank));
  const [witness] = passedOn.toSorted((a, b) => a.note!.at - b.note!.at);
  const blamed = witness?.note!.peers.filter((peer) => local.includes(peer)) ?? [];
  const among = (some: readonly Failure[]): Failure[] => some.filter(({ rank }) => blamed.includes(rank));
  const own = failures.filter((failure) => !passedOn.includes(failure));

  const failure = first(among(own)) ?? first(own) ?? first(among(failures));
  if (failure) return { rank: failure.rank, failure };
  return witness && { rank: blamed[0] ?? witness.rank, failure: witness };
}

function first(failures: readonly Failure[]): Failure | undefined {
  const suspects = failures.toSorted((a, b) => a.began - b.began);
  const [earliest] = suspects;
  if (earliest === undefined) return undefined;
  // A signal leaves no time for a note, and is seldom a reaction to a peer.
  return suspects.find(({ signal, seen }) => signal !== undefined && seen - earliest.seen < TOGETHER_MS) ?? earliest;
}

/** The ranks that may be on their way out with an error yet to print. One that is only late is not on its way. */
export function leaving(notes: readonly (BlameNote | undefined)[]): Set<number> {
  return new Set(notes.flatMap((note) => (note === undefined || note.code === "timeout" ? [] : note.peers)));
}
