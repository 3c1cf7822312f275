/**
 * Which traces belong to one join. A rank's traces are in the order of its joins, so where all ranks have equally many,
 * no two clocks are compared. Only where a rank lacks one does the nearest time decide which.
 */

import type { RankTrace } from "./rank-trace.js";

export interface Join {
  world: number;
  /** By ascending rank. Some ranks may have none. */
  traces: RankTrace[];
}

/** `traces` are oldest first, and so are the joins. A trace that does not know its world is in none. */
export function joinsOf(traces: readonly RankTrace[]): Join[] {
  const byWorld = new Map<number, RankTrace[][]>();
  for (const trace of traces) {
    if (trace.world === undefined) continue;
    if (!byWorld.has(trace.world)) byWorld.set(trace.world, []);
    (byWorld.get(trace.world)![trace.rank] ??= []).push(trace);
  }
  const joins = [...byWorld].flatMap(([world, byRank]) => match(byRank).map((traces) => ({ world, traces })));
  return joins.sort((a, b) => a.traces[0]!.started - b.traces[0]!.started);
}

function match(byRank: RankTrace[][]): RankTrace[][] {
  const anchors = byRank.reduce((most, own) => (own.length > most.length ? own : most));
  const joins = anchors.map((): RankTrace[] => []);
  byRank.forEach((own) => {
    let at = 0;
    own.forEach((trace, index) => {
      const distance = (join: number): number => Math.abs(anchors[join]!.started - trace.started);
      const latest = anchors.length - (own.length - index);
      while (at < latest && distance(at + 1) < distance(at)) at++;
      joins[at++]!.push(trace);
    });
  });
  return joins;
}
