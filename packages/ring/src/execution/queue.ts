/** Calls that run one after another: a group's collectives, or the messages to or from one peer. */

import type { Interest } from "@silvic/sys";
import type { Network } from "@silvic/sys/internal";
import type { Call } from "./call.js";
import type { Engine, Job } from "./engine.js";
import { Executor, type Links } from "./executor.js";

/** The group, as a queue sees it. */
export interface QueueOwner {
  readonly network: Network;
  readonly engine: Engine;
  readonly world: number;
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
  readonly executor: Executor;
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
  /** Those behind the head, from `first` on. */
  private waiting: Call[] = [];
  private first = 0;
  /** Those with a deadline that no later one precedes, so the first is the soonest. */
  private timed: Call[] = [];

  /** `partner` is the peer of a queue of messages. Its calls are numbered from `before + 1`. */
  constructor(
    private readonly owner: QueueOwner,
    readonly links: Links,
    readonly partner: number | undefined,
    before = 0,
  ) {
    this.executor = new Executor(owner.network.kernels, owner.world, links);
    this.begun = this.finished = before;
  }

  get busy(): boolean {
    return this.head !== undefined;
  }

  /** The call, running or queued, whose deadline comes first. */
  get soonest(): Call | undefined {
    return this.timed[0];
  }

  submit<T>(call: Call<T>): Promise<T> {
    const now = (call.madeAt = this.owner.network.now());
    if (call.limits?.timeout !== undefined) {
      while (this.timed.length > 0 && this.timed.at(-1)!.deadline > call.deadline) this.timed.pop();
      this.timed.push(call);
    }
    if (this.head) {
      this.waiting.push(call);
      if (this.timed[0] === call) this.owner.engine.wake();
      return call.promise(true);
    }
    this.begin(call, now);
    // A send or a recv is mostly followed by its counterpart, which a spin would only hold up.
    this.owner.engine.start(this, now, this.partner === undefined);
    return call.promise(this.partner !== undefined);
  }

  /** Empties the queue, and returns its calls for the owner to reject. */
  abandon(): Call[] {
    const calls = [this.head, ...this.waiting.slice(this.first)].filter((call): call is Call => call?.over === false);
    this.head = undefined;
    this.waiting = [];
    this.timed = [];
    this.first = 0;
    this.executor.unload();
    return calls;
  }

  resume(): void {
    if (this.head && !this.head.intact) this.owner.crashed(this, new ArrayChanged());
  }

  advance(): boolean {
    const call = this.head;
    if (!call) return false;
    try {
      const moved = this.executor.advance();
      if (this.executor.done) this.proceed(call);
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

  /** A stage is over. */
  private proceed(call: Call): void {
    if (call.rest) {
      const next = call.rest.next();
      if (!next.done) return this.executor.load(next.value, this.begun);
      call.result = next.value;
    }
    const now = this.owner.network.now();
    const milliseconds = now - this.beganAt;
    this.milliseconds += milliseconds;
    this.finished++;
    this.executor.unload();
    if (this.timed.length > 0 && this.timed[0] === call) this.timed.shift();
    call.settle();
    // Still the head meanwhile, so that a call made by a subscriber joins the queue.
    this.owner.ended(this, call, milliseconds);
    this.head = undefined;
    if (this.waiting.length === 0) return;
    const next = this.waiting[this.first++]!;
    if (2 * this.first >= this.waiting.length) [this.waiting, this.first] = [this.waiting.slice(this.first), 0];
    this.begin(next, now);
    this.resume();
  }
}
