/** What one rank's trace of one join says, without its single events. */

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { readEvents, type TraceEvent } from "./events.js";

/** Microseconds, by the rank's own clock. */
export interface Timing {
  duration: number;
  end: number;
}

export interface RankTrace {
  path: string;
  rank: number;
  /** When its join began, in milliseconds by its own clock. */
  started: number;
  /** Undefined if the rank was killed before it wrote anything. */
  world: number | undefined;
  host: string;
  /** The collectives that succeeded, by group and then by sequence. */
  calls: Map<string, Map<number, Timing>>;
  /** Without the reporting rank's own number. */
  failures: string[];
  warnings: string[];
  /** The calls inside which the trace stops. */
  unfinished: string[];
}

/** The rank, then the time in base 36, the process, the thread and a count. */
const FILE_NAME = /^rank-(\d{1,5})\.([\da-z]{1,10})-\d+-\d+-(\d+)\.json$/;

/** As in `join`. */
const LARGEST_WORLD = 65_536;

/** The traces in a folder, oldest first. */
export async function readTraces(folder: string): Promise<RankTrace[]> {
  const files = (await readdir(folder)).flatMap((name) => {
    const [, rank, time, count] = FILE_NAME.exec(name) ?? [];
    return time ? [{ path: join(folder, name), rank: Number(rank), started: parseInt(time, 36), count }] : [];
  });
  files.sort((a, b) => a.started - b.started || Number(a.count) - Number(b.count));
  const traces: RankTrace[] = [];
  for (const { path, rank, started } of files) traces.push(await readTrace(path, rank, started));
  return traces;
}

async function readTrace(path: string, rank: number, started: number): Promise<RankTrace> {
  const trace: RankTrace = {
    ...{ path, rank, started, world: undefined, host: "" },
    ...{ calls: new Map(), failures: [], warnings: [], unfinished: [] },
  };
  // A row runs one call at a time.
  const open = new Map<unknown, TraceEvent>();
  const take = (event: TraceEvent): void => {
    const { ph, name, tid, args } = event;
    if (ph === "B") open.set(tid, event);
    else if (ph === "E") {
      const begin = open.get(tid);
      open.delete(tid);
      if (begin && !args?.error) addCall(trace, begin, event.ts!);
    } else if (name === "failure") trace.failures.push(withoutRank(args?.error));
    else if (name === "warning") trace.warnings.push(withoutRank(args?.message));
    else if (name === "process_name") {
      const world = Number(args?.world);
      if (Number.isInteger(world) && world > rank && world <= LARGEST_WORLD) trace.world = world;
      trace.host = String(args?.host);
    }
  };
  await readEvents(path, (events) => events.forEach(take));
  trace.unfinished = [...open.values()].map(
    ({ args }) => `${args?.peer === undefined ? "call" : "message"} ${String(args?.sequence)}, ${String(args?.call)}`,
  );
  return trace;
}

function addCall({ calls }: RankTrace, { ts, args }: TraceEvent, end: number): void {
  const { group, sequence, peer } = args ?? {};
  if (typeof group !== "string" || typeof sequence !== "number" || peer !== undefined) return;
  if (!calls.has(group)) calls.set(group, new Map());
  calls.get(group)!.set(sequence, { duration: end - ts!, end });
}

function withoutRank(message: unknown): string {
  return String(message).replace(/^rank \d+: /, "");
}
