/**
 * Which task or call runs next, and where. It does no I/O: its ranks and its clock are handed to it.
 *
 * Each task and call has a place, in the order made. A call runs once nothing with an earlier place is left, and no task
 * with a later place starts before the call is over.
 */

import type { LaunchError } from "../error.js";
import { Batch, type BatchOwner } from "./batch.js";
import { PoolCallQueue, type CallQueueOwner } from "./call-queue.js";
import { Lane, type Task } from "./jobs.js";
import type { PoolSettings } from "./options.js";
import { BATCH_LIMIT_MS } from "./orders.js";
import { Packer } from "./parcel.js";
import { Roster, type RosterOwner } from "./roster.js";
import type { Clock, PoolRuntime } from "./runtime.js";
import { Turns } from "./turns.js";
import type { PoolStats } from "./types.js";

/** A map that has begun and not ended. */
export interface OpenMap {
  /** The place of the items that it has yet to read, if calls are to wait for those. */
  readonly place: number | undefined;
  /** The pool is closing. The map goes on only if all its results have been asked for. */
  closing(): void;
  /** Whether it may still add tasks while the pool closes. */
  readonly outlastsClose: boolean;
  fail(error: LaunchError): void;
}

export class Scheduler implements BatchOwner, RosterOwner, CallQueueOwner {
  readonly roster: Roster;
  readonly calls: PoolCallQueue;
  readonly runs = new Lane();
  readonly maps = new Set<OpenMap>();
  readonly grace: number;
  readonly batchLimit: number;
  readonly turns: Turns;
  readonly packer: Packer;
  /** Set by `close`, and called when no work is left. */
  drained: (() => void) | undefined = undefined;

  /** Those that may have waiting tasks, in the order of their turns. */
  private readonly lanes = new Set<Lane>();
  private readonly batches = new Set<Batch>();
  /** The batches that were running when the last replacement became fit for `setup`. */
  private beforeSetup: Batch[] | undefined;
  private readonly counts = { open: 0, finished: 0, failed: 0 };
  private places = 0;
  private release: (() => void) | undefined;
  private advancing = false;
  private again = false;

  constructor(
    settings: PoolSettings,
    runtime: PoolRuntime,
    readonly clock: Clock,
  ) {
    this.grace = settings.grace;
    this.batchLimit = runtime.batchLimit ?? BATCH_LIMIT_MS;
    this.turns = new Turns(clock);
    this.packer = new Packer(runtime.sharesMemory);
    this.roster = new Roster(settings, runtime, clock, this);
    this.calls = new PoolCallQueue(settings, runtime, this);
  }

  get isIdle(): boolean {
    return this.counts.open === 0 && !this.calls.wanted;
  }

  nextPlace(): number {
    return ++this.places;
  }

  /** The caller then calls `advance`. */
  add(task: Task): void {
    this.counts.open++;
    if (task.lane.length === 0) this.lanes.add(task.lane);
    task.lane.push(task);
  }

  settle(task: Task, failure: LaunchError | undefined, value?: unknown): void {
    if (task.over) return;
    task.over = true;
    task.failure = failure;
    task.value = value;
    this.counts.open--;
    this.count(failure);
    task.spec.settled(task);
    task.input = undefined;
  }

  count(failure: unknown): void {
    if (failure) this.counts.failed++;
    else this.counts.finished++;
  }

  restore(tasks: readonly Task[]): void {
    const open = tasks.filter(({ over }) => !over);
    if (open.length === 0) return;
    open[0]!.lane.restore(open);
    this.lanes.add(open[0]!.lane);
  }

  /** Rejects a `run`, wherever it is. */
  cancel(task: Task, error: LaunchError): void {
    if (task.over) return;
    this.settle(task, error);
    task.batch?.abandon(error);
    this.advance();
  }

  /** Forgets a map's tasks from index `from` on, and tells the ranks that have only such tasks to stop. `rejection` is as for `abandon`. */
  drop(lane: Lane, from: number, rejection?: LaunchError): void {
    const batches = [...this.batches].filter(({ tasks }) => tasks[0]!.lane === lane);
    for (const task of [...lane.list(), ...batches.flatMap(({ tasks }) => tasks)]) {
      if (task.over || task.index! < from) continue;
      task.over = true;
      task.input = undefined;
      this.counts.open--;
    }
    for (const batch of batches) if (batch.tasks.every(({ over }) => over)) batch.abandon(rejection);
  }

  failAll(error: LaunchError): void {
    // Nothing may start in the place of what has just failed.
    const { advancing } = this;
    this.advancing = true;
    for (const map of [...this.maps]) map.fail(error);
    for (const task of [...this.runs.list(), ...[...this.batches].flatMap(({ tasks }) => tasks)])
      this.cancel(task, error);
    this.calls.failAll(error);
    this.advancing = advancing;
    this.advance();
  }

  ended(batch: Batch): void {
    this.batches.delete(batch);
    this.advance();
    batch.tasks[0]!.spec.map?.advance();
  }

  failedToStart(error: LaunchError): void {
    if (!this.isIdle) this.calls.failedToPrepare(error);
  }

  stats(): PoolStats {
    const { open, finished, failed } = this.counts;
    const running = [...this.batches].filter(({ tasks }) => tasks.some(({ over }) => !over)).length;
    const calls = this.calls.count();
    const { replaced } = this.roster;
    return { queued: open - running + calls.queued, running: running + calls.running, finished, failed, replaced };
  }

  /** Starts whatever can start. */
  advance(): void {
    if (this.advancing) return void (this.again = true);
    this.advancing = true;
    do {
      this.again = false;
      if (!this.roster.closed && !this.calls.busy) this.startWork();
    } while (this.again);
    this.advancing = false;

    // A map whose results nobody takes may have been abandoned.
    const isParked =
      this.batches.size === 0 && !this.calls.wanted && ![...this.lanes].some((lane) => this.isOpen(lane, Infinity));
    if (!this.isIdle && !isParked) this.release ??= this.clock.hold();
    else {
      this.release?.();
      this.release = undefined;
    }
    if (this.drained && this.isIdle && ![...this.maps].some(({ outlastsClose }) => outlastsClose)) this.drained();
  }

  private startWork(): void {
    const { roster, calls, batches } = this;
    if (this.isIdle) return;
    const place = calls.firstPlace;
    roster.revive(batches.size === 0 && (place < Infinity || !roster.anyReady));
    const { all } = roster;

    // `setup` needs all ranks. They go on taking tasks only while one is still busy with a task from before.
    const needsSetup = all?.some(({ readiness }) => readiness === "loaded") ?? false;
    this.beforeSetup = needsSetup ? (this.beforeSetup ?? [...batches]) : undefined;
    if (!this.beforeSetup || this.beforeSetup.some((batch) => batches.has(batch))) this.handOut(place);

    // With all ranks idle, no earlier task can be waiting.
    if (batches.size > 0 || !all?.every(({ idle }) => idle)) return;
    if (needsSetup || (place < Infinity && !this.hasItemsToRead(place))) calls.proceed(all, needsSetup);
  }

  private handOut(place: number): void {
    const { ranks } = this.roster;
    let free = 0;
    for (const rank of ranks) if (rank?.idle && rank.readiness === "ready") free++;
    for (const rank of ranks) {
      while (rank?.idle && rank.readiness === "ready") {
        const lane = this.nextLane(place);
        if (!lane) return;
        const batch = new Batch(rank, lane.take(place, free), this);
        if (!batch.send(this.counts.open === 1)) {
          batch.tasks[0]!.spec.map?.advance();
          continue;
        }
        this.batches.add(batch);
        free--;
      }
    }
  }

  private nextLane(place: number): Lane | undefined {
    for (const lane of this.lanes) {
      if (!lane.first) this.lanes.delete(lane);
      if (!this.isOpen(lane, place)) continue;
      if (this.lanes.size > 1 && this.lanes.delete(lane)) this.lanes.add(lane);
      return lane;
    }
    return undefined;
  }

  /** Whether its first task may start. `place` is that of the first call that waits. */
  private isOpen({ first, horizon }: Lane, place: number): boolean {
    if (!first || first.place > place) return false;
    // A call and the close must wait for such tasks, and whoever waits for them may be the loop that would take the results.
    return place < Infinity || this.drained !== undefined || !(first.index! >= horizon);
  }

  private hasItemsToRead(before: number): boolean {
    for (const map of this.maps) if (map.place! < before) return true;
    return false;
  }
}
