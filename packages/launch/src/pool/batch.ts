/** One batch of tasks on one rank: sending it, watching for a task that is slow, and what its answer or the rank's death means. */

import type { LaunchError } from "../error.js";
import { callBack } from "./callback.js";
import { busyError, deathError, threwError, uncopiedError } from "./failures.js";
import type { Task } from "./jobs.js";
import { BATCH_LIMIT_MS, type BatchOrder, type Results } from "./orders.js";
import { append } from "./parcel.js";
import type { Errand, PoolRank } from "./pool-rank.js";
import type { Clock, Death } from "./runtime.js";

export interface BatchOwner {
  readonly clock: Clock;
  readonly grace: number;
  readonly batchLimit: number;
  /** Does nothing for a task that is over. */
  settle(task: Task, failure: LaunchError | undefined, value?: unknown): void;
  /** These tasks are to wait for a rank again. */
  restore(tasks: readonly Task[]): void;
  ended(batch: Batch): void;
  advance(): void;
}

/** A task that has timed out gets this long to stop, which is enough for one that calls `throwIfAborted`. */
const STOP_MS = 250;

/** An item's timeout counts only while it runs. Large arguments and results may take this long to cross. */
const CROSSING_MS = 10_000;

export class Batch implements Errand {
  private sentAt = 0;
  /** The rank begins no further task of the batch after this many milliseconds. */
  private limit = BATCH_LIMIT_MS;
  /** How many results have come. */
  private done = 0;
  private stopWatching: (() => void) | undefined = undefined;
  /** The task that the rank was last seen in, and since when. */
  private seen = NaN;
  private seenAt = 0;

  constructor(
    readonly rank: PoolRank,
    /** All of one lane. Those that are taken back leave it. */
    readonly tasks: Task[],
    private readonly owner: BatchOwner,
  ) {}

  /** Returns false if it could not be sent, and its tasks have failed. */
  send(isAllWork: boolean): boolean {
    const { rank, tasks, owner } = this;
    const { name, map, transfer, onProgress } = tasks[0]!.spec;
    const order: BatchOrder = { kind: "batch", name, value: [] };
    if (map) order.map = map.id;
    if (map && !rank.maps.has(map.id)) order.args = map.args;
    if (map?.stopsAtThrow) order.stopsAtThrow = true;
    if (map && map.timeout < Infinity) order.isTimed = true;
    // An item's timeout is only as exact as the limit is short.
    else if (owner.batchLimit !== BATCH_LIMIT_MS) order.limit = this.limit = owner.batchLimit;
    if (onProgress) order.wantsProgress = true;
    if (isAllWork) order.isAllWork = true;
    try {
      for (const { input } of tasks) append(order, typeof input === "function" ? input() : input!);
      rank.ask(order, transfer);
    } catch (cause) {
      for (const task of tasks) owner.settle(task, uncopiedError(`the arguments of ${name}`, cause, task.index));
      return false;
    }
    rank.errand = this;
    if (map) rank.maps.add(map.id);
    if (!map) for (const task of tasks) task.batch = this;
    this.sentAt = owner.clock.now();
    if (tasks.length > 1 || (map && map.timeout < Infinity)) this.watch(this.limit);
    return true;
  }

  /** For a batch whose tasks are all over. `rejection` is set if the program has been told that they were cut short. */
  abandon(rejection?: LaunchError): void {
    this.stopWatching?.();
    this.rank.doing = this.tasks[0]!.doing;
    if (rejection) this.rank.accountedBy = rejection;
    this.rank.cancel(this.owner.grace);
  }

  /** The rank is ended unless the task stops soon, but not before the task has run for `timeout`. */
  timeOut(offset: number, timeout: number): void {
    const { rank, owner } = this;
    const task = this.tasks[offset]!;
    const error = busyError(rank, task.doing, timeout, task.index);
    rank.doing = task.doing;
    if (!task.over) rank.accountedBy = error;
    rank.cancel(Math.min(owner.grace, Math.max(STOP_MS, this.sentAt + timeout - owner.clock.now())), offset);
    owner.settle(task, error);
  }

  progressed(value: unknown, offset: number): void {
    const task = this.tasks[offset];
    if (!task || task.over) return;
    const { spec, index } = task;
    if (index === undefined) callBack(spec.onProgress, value);
    else callBack(spec.onProgress, value, index);
  }

  took({ value: values, threw, weight }: Results, offset: number): void {
    const { rank, tasks, owner } = this;
    const errors = threw && new Set(threw);
    this.done += values.length;
    for (let at = 0; at < values.length; at++) {
      const task = tasks[offset + at];
      if (!task || task.over) continue;
      task.weight = Math.ceil(weight / values.length);
      if (!errors?.has(at)) owner.settle(task, undefined, values[at]);
      else owner.settle(task, threwError(rank, task.doing, values[at] as Error, task.index));
    }
  }

  changed(): void {
    const { rank, tasks, owner } = this;
    const { outcome } = rank;
    if (!outcome) return;
    const { spec, lane } = tasks[0]!;
    const { map } = spec;
    this.stopWatching?.();
    rank.errand = undefined;
    if (outcome.kind === "results") lane.pace(spec.name, this.done, outcome.milliseconds!, outcome.weight, this.limit);
    else if (outcome.kind === "died") this.lost(outcome.death);
    else if (outcome.kind === "threw")
      for (const task of tasks) owner.settle(task, threwError(rank, task.doing, outcome.value, task.index));
    if (map && outcome.kind === "threw") rank.forget(map.id);
    owner.restore(tasks.slice(this.done));
    owner.ended(this);
  }

  /** Only the task that was running pays. A map's results before it died with the rank, so those items run again. */
  private lost(death: Death): void {
    const { rank, tasks, owner } = this;
    const { begun } = rank.position();
    const { map, transfer } = tasks[0]!.spec;
    // A task that had not begun is not at fault. But a module that always dies so early must not be started for ever.
    if (begun < 0 && rank.hasWorked && !transfer) return;
    const last = Math.min(Math.max(0, begun), tasks.length - 1);
    for (const task of tasks.slice(map ? last : 0, last + 1)) {
      rank.doing = task.doing;
      if (task.over || task.losses++ < task.spec.retries) continue;
      owner.settle(task, (rank.accountedBy = deathError(rank, task.doing, death, task.index)));
    }
  }

  private watch(after: number): void {
    const { clock } = this.owner;
    const due = clock.now() + Math.ceil(after);
    this.stopWatching = clock.after(Math.ceil(after), () => this.look(due));
  }

  /** A rank on another host only seems stuck if its link is slow or cut. So its host is asked first. */
  private expire(offset: number, timeout: number): void {
    const { rank, owner } = this;
    const asked = rank.idleFor();
    if (!asked) return this.timeOut(offset, timeout);
    const before = rank.position();
    let isWanted = true;
    this.stopWatching = () => void (isWanted = false);
    void asked.then((idleFor) => {
      if (!isWanted) return;
      const { begun, isRunning } = rank.position();
      const hasMoved = begun !== before.begun || isRunning !== before.isRunning;
      if (hasMoved || (!isRunning && idleFor < CROSSING_MS)) return this.watch(hasMoved ? 0 : STOP_MS);
      this.timeOut(offset, timeout);
      owner.advance();
      this.tasks[0]!.spec.map?.advance();
    });
  }

  /** A busy rank says nothing, so its board is read until one task has been running for long. */
  private look(due: number): void {
    const { rank, tasks, owner } = this;
    const { spec, lane } = tasks[0]!;
    const timeout = spec.map?.timeout ?? Infinity;
    const { isRunning, ...position } = rank.position();
    const begun = Math.min(position.begun, tasks.length - 1);
    if (begun !== this.seen) [this.seen, this.seenAt] = [begun, owner.clock.now()];
    // It is never more than the truth. If this thread has been blocked since `due`, the answer may be waiting.
    const stuckFor = due - this.seenAt;

    if (begun >= 0 && stuckFor >= this.limit && begun + 1 < tasks.length) {
      lane.size = 1;
      owner.restore(tasks.splice(begun + 1));
    }
    const left = (isRunning ? timeout : Math.max(timeout, CROSSING_MS)) - Math.max(0, stuckFor);
    if (left <= 0) this.expire(Math.max(0, begun), timeout);
    else if (begun + 1 < tasks.length) this.watch(Math.min(left, this.limit));
    else if (left < Infinity) this.watch(left);
    owner.advance();
    spec.map?.advance();
  }
}
