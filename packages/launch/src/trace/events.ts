/** Reading a rank's trace: a JSON array with one event to a line, which may stop anywhere, even inside a line. */

import { createReadStream } from "node:fs";
import { LineSplitter } from "../lines.js";

export interface TraceEvent {
  ph: string;
  name?: unknown;
  tid?: unknown;
  /** Microseconds. */
  ts?: number;
  args?: Record<string, unknown>;
}

/** Calls `each` with the events of one piece of the file after another, so that no file need fit in memory. */
export async function readEvents(path: string, each: (events: TraceEvent[]) => unknown): Promise<void> {
  const splitter = new LineSplitter();
  for await (const chunk of createReadStream(path)) await each(parseEvents(splitter.push(chunk as Buffer)));
  await each(parseEvents(splitter.end()));
}

/** A line that is no whole event is left out. */
export function parseEvents(lines: Buffer | undefined): TraceEvent[] {
  return (lines?.toString() ?? "").split("\n").flatMap((line) => {
    if (!line.startsWith("{")) return [];
    try {
      const event = JSON.parse(line.replace(/,\r?$/, "")) as TraceEvent;
      return event.ph === "M" || (typeof event.ph === "string" && Number.isFinite(event.ts)) ? [event] : [];
    } catch {
      return [];
    }
  });
}
