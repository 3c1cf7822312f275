/** Calls that run one after another: a group's collectives, or the messages to or from one peer. */

import type { Interest } from "@silvic/sys";
import type { Network, Region } from "@silvic/sys/internal";
import { type Call, rejected } from "./call.js";
import type { Engine, Job } from "./engine.js";
import type { Execution, Links } from "./execution.js";
import { Executor } from "./executor.js";
import { Line } from "./line.js";
import { NativeExecution } from "./native-execution.js";
import type { Plan } from "./plan.js";

/** The group, as a queue sees it. */
export interface QueueOwner {
  readonly network: Network;
  readonly engine: Engine;
  readonly rank: number;
  readonly sharesThread: boolean;
  /** May end the group. */
  began(queue: CallQueue): void;
  ended(queue: CallQueue, call: Call, milliseconds: number): void;
  /** Ends the group, for something thrown while the queue's call ran. */
  crashed(queue: CallQueue, error: unknown): void;
  review(queue: CallQueue, now: number): number;
}

/** Thrown when a call's array has changed size. */
export class ArrayChanged extends Error {}

export class CallQueue implements Job {
  readonly executor: Execution;
  /** The executor, where it is the runner's. */
  readonly native: NativeExecution | undefined;
  /** The call that is running. */
  head: Call | undefined = undefined;
  /** The numbers of the last calls begun and finished. */
  begun: number;
  finished: number;
  beganAt = 0;
  /** When anything last moved. */
  movedAt = 0;
  milliseconds = 0;
  waitingMilliseconds = 0;

  private clockedAt = 0;
  private endedAt = 0;
  /** Those behind the head. */
  private readonly waiting = new Line<Call>();
  /** Those with a deadline that no later one precedes, so the first is the soonest. */
  private readonly timed = new Line<Call>();

  /** `partner` is the peer of a queue of messages. Its calls are numbered from `before + 1`. */
  constructor(
    private readonly owner: QueueOwner,
    readonly links: Links,
    readonly partner: number | undefined,
    before = 0,
  ) {
    // A rank's link to itself is no socket.
    const runner = partner === owner.rank ? undefined : owner.network.runner?.();
    this.native = runner && new NativeExecution(runner, links);
    this.executor = this.native ?? new Executor(owner.network.kernels, links);
    this.begun = this.finished = before;
  }

  get busy(): boolean {
    return this.head !== undefined;
  }

  get sharesThread(): boolean {
    return this.owner.sharesThread;
  }

  /** The call, running or queued, whose deadline comes first. */
  get soonest(): Call | undefined {
    return this.timed.first;
  }

  /**
   * The short way for a call of one stage, which makes no object: whether the runner has done it all, at one go. If not,
   * the call must be submitted at once, as its first bytes may have gone.
   */
  dash(plan: Plan, stretch: number, data: Region, out: Region | undefined): boolean {
    const { native, owner } = this;
    if (native === undefined || this.head !== undefined) return false;
    const { patience, crowded } = owner.engine;
    const done = native.dash(plan, stretch, data, out, this.begun + 1, owner.sharesThread ? 0 : patience, crowded);
    this.milliseconds += native.runner.took;
    this.movedAt = native.runner.endedAt;
    if (done) this.finished = ++this.begun;
    return done;
  }

  submit<T>(call: Call<T>): Promise<T> {
    const now = (call.madeAt = this.owner.network.now());
    if (call.limits?.timeout !== undefined) {
      while ((this.timed.last?.deadline ?? -Infinity) > call.deadline) this.timed.pop();
      this.timed.push(call);
    }
    if (this.head) {
      this.waiting.push(call);
      if (this.timed.first === call) this.owner.engine.wake();
      return call.promise(true);
    }
    this.begin(call, now);
    // A send or a recv is mostly followed by its counterpart, which a spin would only hold up.
    this.owner.engine.start(this, this.partner === undefined);
    if (!call.over) return call.promise(this.partner !== undefined);
    if (call.error) return rejected(call.error);
    // A result that is itself a promise must have its handler at once.
    return call.result instanceof Promise ? call.result : this.owner.engine.settled(call.result, this.endedAt);
  }

  /** Empties the queue, and returns its calls for the owner to reject. */
  abandon(): Call[] {
    const calls = [this.head, ...this.waiting.drain()].filter((call): call is Call => call?.over === false);
    this.head = undefined;
    this.timed.drain();
    this.executor.release();
    return calls;
  }

  resume(): void {
    if (this.head && !this.head.intact) this.owner.crashed(this, new ArrayChanged());
  }

  advance(patience: number): boolean {
    const call = this.head;
    if (!call) return false;
    try {
      let moved = false;
      do moved = this.executor.advance(patience, this.owner.engine.crowded) || moved;
      while (this.executor.done && this.proceed(call));
      return moved;
    } catch (error) {
      this.owner.crashed(this, call.intact ? error : new ArrayChanged());
      return true;
    }
  }

  clock(now: number, moved: boolean): void {
    if (!this.head || now < this.clockedAt) return;
    if (moved) this.movedAt = now;
    else this.waitingMilliseconds += now - this.clockedAt;
    this.clockedAt = now;
  }

  interests(): Interest[] {
    return this.head ? this.executor.interests() : [];
  }

  review(now: number): number {
    return this.owner.review(this, now);
  }

  crash(error: unknown): void {
    this.owner.crashed(this, error);
  }

  private begin(call: Call, now: number): void {
    this.head = call;
    this.begun++;
    this.beganAt = this.movedAt = this.clockedAt = now;
    try {
      this.executor.load(call.first, this.begun);
      this.owner.began(this);
    } catch (error) {
      this.owner.crashed(this, error);
    }
  }

  /** A stage is over. Returns whether the call has another. */
  private proceed(call: Call): boolean {
    const stage = call.rest?.next();
    if (stage && !stage.done) {
      this.executor.load(stage.value, this.begun);
      return true;
    }
    if (stage) call.result = stage.value;
    const now = (this.endedAt = this.owner.network.now());
    const milliseconds = now - this.beganAt;
    this.milliseconds += milliseconds;
    this.finished++;
    this.executor.unload();
    if (this.timed.first === call) this.timed.shift();
    call.finish();
    // Still the head meanwhile, so that a call made by a subscriber joins the queue.
    this.owner.ended(this, call, milliseconds);
    this.head = undefined;
    const next = this.waiting.shift();
    if (next) this.begin(next, now);
    this.resume();
    return false;
  }
}
