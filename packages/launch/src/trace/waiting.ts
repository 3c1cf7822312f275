/**
 * Which rank the others waited for. Hosts' clocks differ, so only durations are compared: a collective ends at about the
 * same moment everywhere, and so the rank that came last spent the least time in it.
 */

import type { RankTrace } from "./rank-trace.js";

export interface Tally {
  trace: RankTrace;
  /** Its collectives that succeeded, and the milliseconds in them. */
  calls: number;
  inCalls: number;
  /** How often it came last, and by how many milliseconds in all it came after the first. */
  cameLast: number;
  heldUp: number;
}

export function tally(traces: readonly RankTrace[]): Tally[] {
  const tallies = traces.map((trace) => ({ trace, calls: 0, inCalls: 0, cameLast: 0, heldUp: 0 }));
  for (const group of new Set(traces.flatMap(({ calls }) => [...calls.keys()]))) {
    const members = tallies.flatMap((own) => {
      const calls = own.trace.calls.get(group);
      return calls ? [{ own, calls }] : [];
    });
    for (const { own, calls } of members) {
      own.calls += calls.size;
      for (const { duration } of calls.values()) own.inCalls += duration / 1000;
    }
    if (members.length < 2) continue;
    for (const sequence of members[0]!.calls.keys()) {
      const durations = members.map(({ calls }) => calls.get(sequence)?.duration ?? NaN);
      const [shortest, longest] = [Math.min(...durations), Math.max(...durations)];
      // The rank whose trace lacks this call may be the one that came last.
      if (Number.isNaN(shortest)) continue;
      const last = members[durations.indexOf(shortest)]!.own;
      last.cameLast++;
      last.heldUp += (longest - shortest) / 1000;
    }
  }
  return tallies;
}

/** The rank that held the others up for longer than all the rest did together, and twice as long as any of them. */
export function straggler(tallies: readonly Tally[]): Tally | undefined {
  const [first, ...rest] = tallies.toSorted((a, b) => b.heldUp - a.heldUp);
  if (!first || rest.length === 0) return undefined;
  const together = rest.reduce((sum, { heldUp }) => sum + heldUp, 0);
  return first.heldUp > Math.max(together, 2 * rest[0]!.heldUp) ? first : undefined;
}
