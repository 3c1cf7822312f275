/** Calls that run one after another: a group's collectives, or the messages to one peer. */

import type { Interest } from "@silvic/sys";
import type { Network, Region } from "@silvic/sys/internal";
import { Background } from "./background.js";
import { type Call, rejected } from "./call.js";
import type { Engine, Job } from "./engine.js";
import type { Break, Execution, Links, Wait } from "./execution.js";
import { Executor } from "./executor.js";
import { NativeExecution } from "./native-execution.js";
import { PendingCalls } from "./pending.js";
import { labelled, type Plan } from "./plan.js";

/** The group, as a queue sees it. */
export interface QueueOwner {
  readonly network: Network;
  readonly engine: Engine;
  readonly rank: number;
  readonly sharesThread: boolean;
  /** May end the group. */
  began(queue: PendingCalls): void;
  ended(queue: PendingCalls, call: Call, milliseconds: number): void;
  /** Ends the group, for something thrown while the queue's call ran. */
  crashed(queue: PendingCalls, error: unknown): void;
  review(queue: PendingCalls, now: number): number;
}

/** Thrown when a call's array has changed size. */
export class ArrayChanged extends Error {}

/** The runner, where there is one; but a rank's link to itself is no socket. */
export function executionFor({ network, rank }: QueueOwner, links: Links, partner: number | undefined): Execution {
  const runner = partner === rank ? undefined : network.runner?.();
  return runner ? new NativeExecution(runner, links) : new Executor(network.kernels, links);
}

const NO_REPEATS = new Float64Array(2);

export class CallQueue extends PendingCalls implements Job {
  readonly executor: Execution;
  /** The executor, where it is the runner's. */
  readonly native: NativeExecution | undefined;
  waitingMilliseconds = 0;

  /** Calls and time, but for those that the runner has repeated by itself, which it counts in `repeats`. */
  private started: number;
  private completed: number;
  private spent = 0;
  private readonly repeats: Float64Array;
  private clockedAt = 0;
  private endedAt = 0;
  private background: Background | undefined = undefined;

  /** Its calls are numbered from `before + 1`. */
  constructor(
    private readonly owner: QueueOwner,
    links: Links,
    override readonly partner: number | undefined,
    before = 0,
  ) {
    super(links, partner);
    this.executor = executionFor(owner, links, partner);
    this.native = this.executor instanceof NativeExecution ? this.executor : undefined;
    this.repeats = this.native?.runner.repeats ?? NO_REPEATS;
    this.started = this.completed = before;
  }

  get begun(): number {
    return this.started + this.repeats[0]!;
  }

  get finished(): number {
    return this.completed + this.repeats[0]!;
  }

  get milliseconds(): number {
    return this.spent + this.repeats[1]!;
  }

  get broken(): Break | undefined {
    return this.executor.broken;
  }

  /** The runner's own thread may be on this one's core. */
  get sharesThread(): boolean {
    return this.owner.sharesThread || this.inBackground;
  }

  private get inBackground(): boolean {
    return this.background !== undefined && this.background.length > 0;
  }

  awaited(): Wait[] {
    return this.executor.awaited();
  }

  /**
   * The short way for a call of one stage, which makes no object: whether the runner has done it all, at one go. If not,
   * the call must be submitted at once, as its first bytes may have gone.
   */
  runAtOnce(plan: Plan, stretch: number, data: Region, out: Region | undefined): boolean {
    const { native, owner } = this;
    if (native === undefined || this.head !== undefined) return false;
    const { engine } = owner;
    // A send is mostly followed by a recv, which a spin would only hold up.
    const patience = owner.sharesThread || this.partner !== undefined ? 0 : engine.patience;
    const done = native.runAtOnce(plan, stretch, data, out, this.begun + 1, patience, engine.crowded);
    this.spent += native.runner.took;
    this.movedAt = native.runner.endedAt;
    if (done) this.completed = ++this.started;
    return done;
  }

  submit<T>(call: Call<T>): Promise<T> {
    const now = (call.madeAt = this.owner.network.now());
    this.watchDeadline(call);
    if (this.head) {
      this.waiting.push(call);
      if (this.soonest === call) this.owner.engine.wake();
      const promise = call.promise(true);
      if (this.inBackground) this.handOver();
      return promise;
    }
    this.begin(call, now);
    this.owner.engine.start(this, this.partner === undefined);
    if (!call.over) return call.promise(this.partner !== undefined);
    if (call.error) return rejected(call.error);
    // A result that is itself a promise must have its handler at once.
    return call.result instanceof Promise ? call.result : this.owner.engine.settled(call.result, this.endedAt);
  }

  override abandon(): Call[] {
    this.executor.release();
    this.background = undefined;
    return super.abandon();
  }

  resume(): void {
    if (this.head && !this.head.intact) this.owner.crashed(this, new ArrayChanged());
  }

  advance(patience: number): boolean {
    const call = this.head;
    if (!call || this.executor.broken) return false;
    try {
      if (this.inBackground) return this.collect(call);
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
    else if (!this.inBackground) this.waitingMilliseconds += now - this.clockedAt;
    this.clockedAt = now;
  }

  interests(): Interest[] {
    if (!this.head || this.executor.broken) return [];
    return this.inBackground ? this.background!.interests() : this.executor.interests();
  }

  review(now: number): number {
    return this.owner.review(this, now);
  }

  crash(error: unknown): void {
    this.owner.crashed(this, error);
  }

  private begin(call: Call, now: number): void {
    this.head = call;
    this.started++;
    this.beganAt = this.movedAt = this.clockedAt = now;
    try {
      const stage = labelled(call.first, call.limits?.label);
      if (call.limits?.background && this.native) this.handOver();
      if (this.inBackground) this.native!.show(stage);
      else this.executor.load(stage, this.begun);
      this.owner.began(this);
    } catch (error) {
      this.owner.crashed(this, error);
    }
  }

  /** Gives the runner's thread as many calls as it can take, from the head on. */
  private handOver(): void {
    const background = (this.background ??= new Background(this.native!, this.owner.network.kernels));
    try {
      for (let call; (call = background.length === 0 ? this.head : this.waiting.at(background.length - 1));)
        if (!background.offer(call, this.begun + background.length)) break;
    } catch (error) {
      this.owner.crashed(this, error);
    }
  }

  private collect(call: Call): boolean {
    const done = this.background!.collect();
    this.movedAt = Math.max(this.movedAt, this.background!.movedAt() ?? 0);
    if (done) this.finish(call);
    return done;
  }

  /** A stage is over. Returns whether the call has another. */
  private proceed(call: Call): boolean {
    const stage = call.rest?.next();
    if (stage && !stage.done) {
      this.executor.load(labelled(stage.value, call.limits?.label), this.begun);
      return true;
    }
    if (stage) call.result = stage.value;
    this.finish(call);
    return false;
  }

  private finish(call: Call): void {
    const revoker = call.lending?.revokedBy();
    if (revoker !== undefined) return void this.executor.breakOff(revoker, new Error("it gave the call up"));
    const now = (this.endedAt = this.owner.network.now());
    const milliseconds = now - this.beganAt;
    this.spent += milliseconds;
    this.completed++;
    this.executor.unload();
    this.forgetDeadline(call);
    call.finish();
    // Still the head meanwhile, so that a call made by a subscriber joins the queue. It must not be handed over yet.
    const { background } = this;
    this.background = undefined;
    this.owner.ended(this, call, milliseconds);
    if (this.head) this.background = background;
    this.head = undefined;
    const next = this.waiting.shift();
    if (next) this.begin(next, now);
    this.resume();
  }
}
