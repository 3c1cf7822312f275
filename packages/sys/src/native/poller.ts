/** Readiness of native sockets: asking the kernel now, and handing long waits to the addon's watcher thread. */

import { systemError, wrongType } from "../errors.js";
import type { Interest } from "../network.js";
import type { Watching } from "../waiting.js";
import type { Addon } from "./addon.js";
import type { Pollable } from "./descriptor.js";

/** Columns of the addon's table. */
const [FD, EVENTS, SEEN, COLUMNS] = [0, 1, 2, 3];
const SKIPPED = -1;

export class Poller implements Watching {
  private table = new Int32Array(16 * COLUMNS);
  private readonly waits = new Map<() => void, readonly Interest[]>();
  private started = false;
  private reviewDue = false;

  constructor(private readonly addon: Addon) {}

  poll(entries: readonly Interest[], milliseconds = 0): number[] {
    const readyAlready = this.fillTable(entries);
    const result = this.addon.poll(this.table, entries.length, readyAlready ? 0 : milliseconds);
    if (result < 0) throw systemError(result, "poll");
    return entries.map(({ socket, events }, row) => {
      if (!socket) return 0;
      const pollable = socket as unknown as Pollable;
      return pollable.descriptor.fd < 0 ? events : pollable.conclude(events, this.table[row * COLUMNS + SEEN]!);
    });
  }

  watch(entries: readonly Interest[], look: () => void): () => void {
    if (!this.started) {
      const result = this.addon.startWatcher(() => this.review());
      if (result < 0) throw systemError(result, "pthread_create");
      this.started = true;
    }
    this.waits.set(look, entries);
    this.reviewSoon();
    return () => this.waits.delete(look);
  }

  /** The watcher's list is out of date. Changes come in bursts, so one review at the end of the turn covers them. */
  reviewSoon(): void {
    if (this.reviewDue || this.waits.size === 0) return;
    this.reviewDue = true;
    setImmediate(() => {
      this.reviewDue = false;
      this.review();
    });
  }

  /** Ends the waits that are over, and gives the rest to the watcher. */
  private review(): void {
    const waits = [...this.waits];
    const ready = this.poll(waits.flatMap(([, entries]) => entries));
    let row = 0;
    for (const [look, entries] of waits) {
      if (ready.slice(row, (row += entries.length)).some(Boolean)) look();
    }
    const left = [...this.waits.values()].flat();
    if (this.fillTable(left)) this.reviewSoon();
    else this.addon.watch(this.table, left.length);
  }

  /** Returns whether some entry is ready whatever the kernel says. */
  private fillTable(entries: readonly Interest[]): boolean {
    if (this.table.length < entries.length * COLUMNS) this.table = new Int32Array(2 * entries.length * COLUMNS);
    let ready = false;
    entries.forEach(({ socket, events }, row) => {
      const pollable = socket as Partial<Pollable> | undefined;
      if (pollable && !pollable.descriptor) throw wrongType("socket must be a stream or a server of this back end");
      const fd = pollable?.descriptor?.fd ?? SKIPPED;
      const asked = fd < 0 ? 0 : pollable!.prepare!(events);
      ready ||= Boolean(pollable) && events !== 0 && asked === 0;
      this.table[row * COLUMNS + FD] = asked === 0 ? SKIPPED : fd;
      this.table[row * COLUMNS + EVENTS] = asked;
    });
    return ready;
  }
}
