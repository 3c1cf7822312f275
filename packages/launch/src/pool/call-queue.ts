/** The calls that wait for a pool's ranks, and what has to come before one: forming the group, and the pool's `setup`. */

import { Fifo } from "@silvic/ring/internal/host";
import type { LaunchError } from "../error.js";
import { PoolCalls } from "./calls.js";
import { notBegunError } from "./failures.js";
import type { PoolCall } from "./jobs.js";
import { checkName, type PoolSettings } from "./options.js";
import type { Packer, Parcel } from "./parcel.js";
import type { PoolRank } from "./pool-rank.js";
import { type Roster, START_MS } from "./roster.js";
import type { Clock, PoolRuntime } from "./runtime.js";

export interface CallQueueOwner {
  readonly clock: Clock;
  readonly roster: Roster;
  readonly packer: Packer;
  nextPlace(): number;
  count(failure: unknown): void;
  failAll(error: LaunchError): void;
  advance(): void;
}

interface Entry {
  /** Undefined for the pool's start, which waits as a call does and runs nothing. */
  call: PoolCall | undefined;
  place: number;
  stopTiming?: (() => void) | undefined;
  settle(failure: LaunchError | undefined, values?: unknown[]): void;
}

/** Getting the ranks ready may fail once by bad luck, as when a rank is killed meanwhile. */
const ATTEMPTS = 2;

export class PoolCallQueue {
  /** Whether all the ranks are taken, for a call or for what comes before one. */
  busy = false;

  private readonly calls: PoolCalls;
  private readonly waiting = new Set<Entry>();
  /** The same in order, with some that no longer wait. A set is slow to give its first after many have left it. */
  private readonly order = new Fifo<Entry>();
  private running: Entry | undefined;
  private readonly setup: Omit<PoolCall, "end" | "timeout"> | undefined;
  private readonly startedAt: number;
  private failedAttempts = 0;
  /** Forming the first group is part of a pool's start, so it counts towards no call's timeout. */
  private firstGroup: "due" | "forming" | "formed" = "due";

  constructor(
    private readonly settings: PoolSettings,
    runtime: PoolRuntime,
    private readonly owner: CallQueueOwner,
  ) {
    this.calls = new PoolCalls(runtime, owner.clock, settings.grace);
    this.startedAt = owner.clock.now();
    if (!settings.setup) return;
    const [name, given = []] = settings.setup;
    let args: Parcel<readonly unknown[]> | undefined;
    this.setup = { name, pack: () => (args ??= owner.packer.pack(given, { forCall: true })), onProgress: undefined };
  }

  get wanted(): boolean {
    return this.waiting.size > 0 || this.running !== undefined;
  }

  /** Whether a call could begin at once, if nothing stood before it. */
  get isReady(): boolean {
    const { all } = this.owner.roster;
    return all !== undefined && this.calls.isFormed(all) && all.every(({ idle }) => idle);
  }

  get firstPlace(): number {
    return this.first?.place ?? Infinity;
  }

  private get first(): Entry | undefined {
    while (this.order.first && !this.waiting.has(this.order.first)) this.order.shift();
    return this.order.first;
  }

  count(): { queued: number; running: number } {
    return { queued: this.waiting.size, running: this.running ? 1 : 0 };
  }

  /** Returns the function that cancels it. */
  add(call: PoolCall | undefined, settle: Entry["settle"]): (error: LaunchError) => void {
    const entry: Entry = { call, place: this.owner.nextPlace(), settle };
    this.waiting.add(entry);
    this.order.push(entry);
    this.owner.advance();
    if (this.waiting.has(entry)) this.time(entry);
    return (error) => this.cancel(entry, error);
  }

  failAll(error: LaunchError): void {
    for (const entry of [...this.waiting, this.running]) if (entry) this.cancel(entry, error);
  }

  /** All ranks are idle, and either they need `setup` or it is the first call's turn. */
  proceed(ranks: readonly PoolRank[], needsSetup: boolean): void {
    const entry = this.first;
    if (!needsSetup) {
      const untold = entry!.call && this.owner.roster.takeUntold(entry!.call.name);
      if (untold || !entry!.call) return this.finish(entry!, untold);
    }
    this.busy = true;
    if (needsSetup || !this.calls.isFormed(ranks)) return void this.prepare([...ranks], needsSetup);
    this.failedAttempts = 0;
    this.waiting.delete((this.running = entry!));
    entry!.stopTiming?.();
    const end = (failure: LaunchError | undefined, values?: unknown[]): void => {
      this.busy = false;
      this.finish(entry!, failure, values);
    };
    this.calls.run(entry!.call!).then((values) => end(undefined, values), end);
  }

  /** A rank did not start, the group did not form, or `setup` failed. Work that cannot go on without it is rejected. */
  failedToPrepare(error: LaunchError): void {
    const { roster } = this.owner;
    if (roster.open && ++this.failedAttempts < ATTEMPTS) return;
    this.failedAttempts = 0;
    const entry = this.first;
    if (!roster.anyReady) this.owner.failAll(error);
    else if (entry) this.finish(entry, error);
  }

  private async prepare(ranks: readonly PoolRank[], needsSetup: boolean): Promise<void> {
    const { clock, roster } = this.owner;
    // If it fails part of the way, no rank's state can be trusted.
    if (needsSetup) for (const rank of ranks) rank.readiness = "loaded";
    try {
      if (needsSetup) checkName(this.setup!.name, roster.names);
      if (!this.calls.isFormed(ranks)) await this.form(ranks);
      if (needsSetup) {
        const timeout = Math.max(this.settings.timeout, roster.open ? START_MS : 0);
        await this.calls.run({ ...this.setup!, timeout, end: (roster.open ? clock.now() : this.startedAt) + timeout });
        for (const rank of ranks) rank.readiness = "ready";
        this.failedAttempts = 0;
      }
    } catch (error) {
      this.failedToPrepare(error as LaunchError);
    }
    this.busy = false;
    this.owner.advance();
  }

  private async form(ranks: readonly PoolRank[]): Promise<void> {
    if (this.firstGroup === "formed") return this.calls.form(ranks);
    const { clock } = this.owner;
    const since = clock.now();
    this.firstGroup = "forming";
    try {
      await this.calls.form(ranks);
    } finally {
      this.firstGroup = "formed";
      for (const entry of this.waiting) {
        const { call } = entry;
        if (!call || call.end === Infinity) continue;
        call.end += clock.now() - Math.max(since, call.end - call.timeout);
        this.time(entry);
      }
    }
  }

  private time(entry: Entry): void {
    const { call } = entry;
    if (!call || call.end === Infinity) return;
    const { clock } = this.owner;
    entry.stopTiming?.();
    entry.stopTiming = clock.after(call.end - clock.now(), () => {
      if (this.firstGroup !== "forming") this.finish(entry, notBegunError(call.name, call.timeout));
    });
  }

  private cancel(entry: Entry, error: LaunchError): void {
    if (entry === this.running) entry.call!.interrupt?.(error);
    else this.finish(entry, error);
  }

  private finish(entry: Entry, failure: LaunchError | undefined, values?: unknown[]): void {
    if (entry === this.running) this.running = undefined;
    else if (!this.waiting.delete(entry)) return;
    entry.stopTiming?.();
    if (entry.call) this.owner.count(failure);
    else this.owner.roster.open = !failure;
    entry.settle(failure, values);
    this.owner.advance();
  }
}
