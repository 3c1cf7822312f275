/** Readiness of native sockets: asking the kernel now, and handing long waits to the addon's watcher thread. */

import { systemError, wrongType } from "../errors.js";
import type { Interest } from "../network.js";
import { turn } from "../timers.js";
import type { Watcher, Watching } from "../waiting.js";
import type { Addon } from "./addon.js";
import type { Descriptor, Pollable } from "./descriptor.js";

/** Columns of the addon's table. */
const [FD, EVENTS, SEEN, COLUMNS] = [0, 1, 2, 3];
const SKIPPED = -1;

/** One wait's interest in one socket. */
interface Watch {
  pollable: Pollable;
  events: number;
  watcher: Watcher;
}

export class Poller implements Watching {
  private table = new Int32Array(16 * COLUMNS);
  /** By descriptor number. A socket that nobody waits for has no entry. */
  private readonly watches = new Map<number, Set<Watch>>();
  private readonly changes = new Set<number>();
  private started = false;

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

  watch(entries: readonly Interest[], watcher: Watcher): () => void {
    if (!this.started) {
      const result = this.addon.startWatcher((fd) => this.review(fd));
      if (result < 0) throw systemError(result, "pthread_create");
      this.started = true;
    }
    const own = entries.flatMap(({ socket, events }) => {
      const pollable = socket as unknown as Pollable | undefined;
      return pollable && events !== 0 ? [{ fd: pollable.descriptor.fd, pollable, events, watcher }] : [];
    });
    for (const watch of own) {
      this.watches.set(watch.fd, (this.watches.get(watch.fd) ?? new Set()).add(watch));
      this.changed(watch.fd);
    }
    return () => {
      for (const watch of own) {
        const all = this.watches.get(watch.fd);
        if (all?.delete(watch) && all.size === 0) this.watches.delete(watch.fd);
      }
    };
  }

  /** Changes come in bursts, and many waits end within their turn, so one review at the end of the turn covers them. */
  changed(fd: Descriptor["fd"]): void {
    if (!this.watches.has(fd) || this.changes.has(fd) || this.changes.add(fd).size > 1) return;
    void turn().then(() => {
      const changes = [...this.changes];
      this.changes.clear();
      for (const fd of changes) this.review(fd);
    });
  }

  /** Ends the socket's waits that are over, and has the watcher thread watch it for the rest. */
  private review(fd: number): void {
    const watches = [...(this.watches.get(fd) ?? [])];
    try {
      const ready = this.poll(watches.map(({ pollable, events }) => ({ socket: pollable, events }) as never));
      watches.forEach(({ watcher }, at) => ready[at] !== 0 && watcher.look());
      let asked = 0;
      for (const { pollable, events } of this.watches.get(fd) ?? []) {
        const wanted = pollable.descriptor.fd < 0 ? 0 : pollable.prepare(events);
        if (wanted === 0) return this.changed(fd);
        asked |= wanted;
      }
      const result = asked && this.addon.watch(fd, asked);
      if (result < 0) throw systemError(result, "epoll_ctl");
    } catch (error) {
      for (const { watcher } of watches) watcher.fail(error as Error);
    }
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
