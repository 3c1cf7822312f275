/**
 * With SILVIC_TRACE, each rank appends Chrome trace events to a file of its own. The file is a JSON array with one event
 * to a line and no closing bracket, which the format allows, so it is whole wherever the rank stops.
 */

import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { threadId } from "node:worker_threads";
import { startTimer } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { type CallEvent, channels, type GroupEvent } from "./diagnostics.js";

/** Events are written when this many wait, or this long after the first, so SIGKILL loses little. */
const [MOST_WAITING, FLUSH_MS] = [512, 250];

let traces = 0;

export class Trace {
  private file: number | undefined;
  private lines: string[] = [];
  private cancelFlush: (() => void) | undefined;
  /** Each queue of calls is a row of its own. */
  private readonly rows = new Map<string, number>();

  constructor(
    folder: string,
    private readonly rank: number,
    world: number,
  ) {
    try {
      mkdirSync(folder, { recursive: true });
      const unique = [Date.now().toString(36), process.pid, threadId, traces++].join("-");
      this.file = openSync(join(folder, `rank-${rank}.${unique}.json`), "wx");
    } catch (cause) {
      throw new SilvicError("config", `cannot write a trace to SILVIC_TRACE: ${explain(cause)}`, { rank, cause });
    }
    this.lines.push("[\n");
    this.add({ ph: "M", name: "process_name", args: { name: `rank ${rank}`, world, host: hostname() } });
    this.flush();
  }

  record(kind: keyof typeof channels, event: GroupEvent): void {
    const ts = Math.round((performance.timeOrigin + performance.now()) * 1000);
    const { group, peer, collective, error } = event as Partial<CallEvent> & GroupEvent;
    const tid = this.row(collective === undefined || peer === undefined ? group : `${group} ${collective} ${peer}`);
    const args = { ...event, ...(error && { error: error.message, code: error.code, peers: error.peers }) };
    if (kind === "callStart") this.add({ ph: "B", name: collective, cat: "call", ts, tid, args });
    else if (kind === "callEnd") this.add({ ph: "E", ts, tid, args: error && { error: error.message } });
    else this.add({ ph: "i", name: kind, cat: kind, s: "p", ts, tid, args });
  }

  flush(): void {
    this.cancelFlush?.();
    this.cancelFlush = undefined;
    const text = this.lines.splice(0).join("");
    try {
      if (this.file !== undefined) writeSync(this.file, text);
    } catch (error) {
      // A full disk ends the trace, not the job.
      process.emitWarning(
        `rank ${this.rank}: the trace stops here: ${explain(error)}`,
        "SilvicWarning",
        "SILVIC_TRACE",
      );
      closeSync(this.file!);
      this.file = undefined;
    }
  }

  close(): void {
    this.flush();
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private row(name: string): number {
    if (!this.rows.has(name)) {
      this.rows.set(name, this.rows.size);
      this.add({ ph: "M", name: "thread_name", tid: this.rows.get(name), args: { name } });
    }
    return this.rows.get(name)!;
  }

  private add(event: object): void {
    if (this.file === undefined) return;
    if (this.lines.push(`${JSON.stringify({ pid: this.rank, ...event })},\n`) >= MOST_WAITING) this.flush();
    else this.cancelFlush ??= startTimer({ timeout: FLUSH_MS, ref: false }, () => this.flush());
  }
}
