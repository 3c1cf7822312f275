/**
 * Which of several failed ranks failed first. The order of their exits does not say: peers hear of a failure before the
 * launcher does, may exit faster than the rank at fault, and are reaped together with it in the order they started.
 */

export interface Failure {
  rank: number;
  exitCode: number | undefined;
  signal: NodeJS.Signals | undefined;
  /** When the launcher saw the exit, in milliseconds of the machine's monotonic clock. */
  seen: number;
  /** When the rank began to exit, where it left a note of that; otherwise `seen`. */
  began: number;
  stdout: readonly string[];
  stderr: readonly string[];
}

/** Exits seen this close together may have happened in either order. */
const TOGETHER_MS = 250;

/** How a group words a failure that it only passes on: a peer has died, is cut off, or has aborted. */
const PASSED_ON = [
  /\bpeer-lost\b|\blost ranks? \d|\blost the link between\b/,
  // The rank that aborts reports the same sentence, but with its own number twice.
  /\brank (\d+): rank (?!\1 )\d+ aborted:/,
];

export function firstFailure(failures: readonly Failure[]): Failure | undefined {
  const own = failures.filter(({ stdout, stderr }) => ![...stdout, ...stderr].some(isPassedOn));
  const suspects = (own.length > 0 ? own : failures).toSorted((a, b) => a.began - b.began);
  const [earliest] = suspects;
  if (earliest === undefined) return undefined;
  // A signal leaves no time for a note, and is seldom a reaction to a peer.
  return suspects.find(({ signal, seen }) => signal !== undefined && seen - earliest.seen < TOGETHER_MS) ?? earliest;
}

function isPassedOn(line: string): boolean {
  return PASSED_ON.some((wording) => wording.test(line));
}
