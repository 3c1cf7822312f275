/** Writing all traces as one file for Perfetto: a process for each rank of each join, on one clock. */

import { open } from "node:fs/promises";
import { median } from "../median.js";
import { readEvents, type TraceEvent } from "./events.js";
import type { Join } from "./joins.js";
import type { RankTrace } from "./rank-trace.js";

export async function writeMerged(joins: readonly Join[], path: string): Promise<void> {
  const file = await open(path, "w");
  try {
    let [pid, separator] = [0, ""];
    await file.appendFile('{"traceEvents":[\n');
    for (const [index, { traces }] of joins.entries()) {
      const leads = clockLeads(traces);
      for (const { path, rank, host } of traces) {
        // From 1, as Perfetto takes process 0 for the idle task.
        pid++;
        const name = `${joins.length > 1 ? `join ${index + 1}, ` : ""}rank ${rank} (${host})`;
        const placed = (event: TraceEvent): object => {
          if (event.name === "process_name") return { ...event, pid, args: { ...event.args, name } };
          return { ...event, pid, ts: event.ts === undefined ? undefined : event.ts - (leads.get(host) ?? 0) };
        };
        await readEvents(path, async (events) => {
          if (events.length === 0) return;
          await file.appendFile(separator + events.map((event) => JSON.stringify(placed(event))).join(",\n"));
          separator = ",\n";
        });
      }
    }
    await file.appendFile("\n]}\n");
  } finally {
    await file.close();
  }
}

/** How many microseconds each host's clock is ahead of the first one's, given that a collective ends everywhere at once. */
function clockLeads(traces: readonly RankTrace[]): Map<string, number> {
  const reference = traces.find(({ calls }) => calls.has("world"));
  if (!reference) return new Map();
  const leads = new Map([[reference.host, 0]]);
  for (const { host, calls } of traces) {
    if (leads.has(host)) continue;
    const differences = [...(calls.get("world") ?? [])].flatMap(([sequence, { end }]) => {
      const same = reference.calls.get("world")!.get(sequence);
      return same ? [end - same.end] : [];
    });
    if (differences.length > 0) leads.set(host, median(differences));
  }
  return leads;
}
