/** One join's traces as text: who waited for whom, and what went wrong. */

import { nameRanks } from "@silvic/wire/internal";
import { nameTime, table } from "../phrases.js";
import type { Join } from "./joins.js";
import type { RankTrace } from "./rank-trace.js";
import { straggler, type Tally, tally } from "./waiting.js";

/** A job that stalls for hours warns of it many times. */
const MOST_MESSAGES = 5;

export function summary({ world, traces }: Join): string {
  const tallies = tally(traces);
  const rows = tallies.map(({ trace, calls, inCalls, cameLast, heldUp }) => {
    return [trace.rank, trace.host, calls, nameTime(inCalls), cameLast, nameTime(heldUp)];
  });
  const present = new Set(traces.map(({ rank }) => rank));
  const missing = [...Array(world).keys()].filter((rank) => !present.has(rank));
  return [
    table([["rank", "host", "collectives", "time in them", "came last", "held others up"], ...rows]),
    "",
    verdict(tallies),
    ...(missing.length > 0 ? [`There is no trace of ${nameRanks(missing)}.`] : []),
    ...messages(traces, "warnings", (ranks) => `Warning on ${ranks}:`),
    ...messages(traces, "failures", (ranks) => `Failure on ${ranks}:`),
    ...messages(traces, "unfinished", (ranks) => `The trace of ${ranks} stops inside`),
  ].join("\n");
}

function verdict(tallies: readonly Tally[]): string {
  const slowest = straggler(tallies);
  if (slowest) {
    const { trace, heldUp, cameLast, calls } = slowest;
    return `The others waited for rank ${trace.rank}, ${nameTime(heldUp)} in all: it came last to ${cameLast} of ${calls} collectives.`;
  }
  const compared = tallies.some(({ cameLast }) => cameLast > 0);
  return compared ? "No one rank kept the others waiting." : "There are no collectives of several ranks to compare.";
}

/** Each distinct message once, with the ranks that have it. */
function messages(
  traces: readonly RankTrace[],
  kind: "warnings" | "failures" | "unfinished",
  opening: (ranks: string) => string,
): string[] {
  const ranksOf = new Map<string, Set<number>>();
  for (const trace of traces) {
    for (const text of trace[kind]) ranksOf.set(text, (ranksOf.get(text) ?? new Set<number>()).add(trace.rank));
  }
  const lines = [...ranksOf].map(([text, ranks]) => `${opening(nameRanks([...ranks]))} ${text}`);
  const more = lines.length - MOST_MESSAGES;
  return more > 0 ? [...lines.slice(0, MOST_MESSAGES), `The merged file has ${more} more such messages.`] : lines;
}
