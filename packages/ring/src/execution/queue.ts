/** Calls that run one after another: a group's collectives, or the messages to one peer. */

import type { Interest } from "@silvic/sys";
import {
  type Break,
  type Execution,
  Executor,
  type Links,
  type Network,
  type Operand,
  type View,
  type Wait,
  WrongFrame,
} from "@silvic/sys/internal";
import type { Signature } from "../protocol/frame.js";
import { type Call, rejected } from "./call.js";
import type { Engine, Runnable } from "./engine.js";
import { PendingCalls } from "./pending.js";
import { type Plan, signatureOf } from "./plan.js";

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
export function executionFor(
  { network, rank }: QueueOwner,
  links: Links,
  partner: number | undefined,
): Execution<Plan> {
  return (partner === rank ? undefined : network.runner?.<Plan>(links)) ?? new Executor(network.kernels, links);
}

export class CallQueue extends PendingCalls implements Runnable {
  readonly execution: Execution<Plan>;
  begun: number;
  finished: number;
  /** Of the calls that were queued. The execution counts the time of those that were made at once. */
  milliseconds = 0;
  waitingMilliseconds = 0;

  private clockedAt = 0;
  private endedAt = 0;

  /** Its calls are numbered from `before + 1`. */
  constructor(
    private readonly owner: QueueOwner,
    links: Links,
    override readonly partner: number | undefined,
    before = 0,
  ) {
    super(links, partner);
    this.execution = executionFor(owner, links, partner);
    this.begun = this.finished = before;
  }

  /** Of the call that is running, or that ran last. */
  get signature(): Signature | undefined {
    const { plan, stretch } = this.execution;
    return this.head?.signature ?? (plan && signatureOf(plan, stretch));
  }

  get broken(): Break | undefined {
    return this.execution.broken;
  }

  /** The runner's own thread may be on this one's core. */
  get sharesThread(): boolean {
    return this.owner.sharesThread || this.inBackground;
  }

  private get inBackground(): boolean {
    return (this.execution.background?.length ?? 0) > 0;
  }

  awaited(): Wait[] {
    return this.execution.awaited();
  }

  /**
   * The short way for a call of one stage, which makes no object: whether the runner has done it all, at one go. If not,
   * the call must be submitted at once, as its first bytes may have gone.
   */
  runAtOnce(plan: Plan, stretch: number, data: Operand | View[], out: Operand | undefined): boolean {
    const { execution, owner } = this;
    if (execution.runAtOnce === undefined || this.head !== undefined) return false;
    const { engine } = owner;
    // A send is mostly followed by a recv, which a spin would only hold up.
    const patience = owner.sharesThread || this.partner !== undefined ? 0 : engine.patience;
    const done = execution.runAtOnce(plan, stretch, data, out, this.begun + 1, patience, engine.crowded);
    this.movedAt = execution.endedAt;
    if (done) this.finished = ++this.begun;
    return done;
  }

  submit<T>(call: Call<T>): Promise<T> {
    const now = (call.madeAt = this.owner.network.now());
    this.watchDeadline(call);
    if (this.head) {
      this.waiting.push(call);
      if (this.soonest === call) this.owner.engine.wake();
      const promise = call.promise(true);
      if (this.inBackground && !this.head.over) this.handOver();
      return promise;
    }
    this.begin(call, now);
    this.owner.engine.start(this, this.partner === undefined);
    if (!call.over) return call.promise(this.partner !== undefined);
    if (call.error) return rejected(call.error);
    // A result that is itself a promise must have its handler at once.
    return call.result instanceof Promise ? call.result : this.owner.engine.settled(call.result!, this.endedAt);
  }

  override abandon(): Call[] {
    this.execution.release();
    return super.abandon();
  }

  resume(): void {
    if (this.head && !this.head.intact) this.owner.crashed(this, new ArrayChanged());
  }

  advance(patience: number): boolean {
    const call = this.head;
    if (!call || this.execution.broken) return false;
    try {
      if (this.inBackground) return this.collect(call);
      let moved = false;
      do moved = this.execution.advance(patience, this.owner.engine.crowded) || moved;
      while (this.execution.done ? this.proceed(call) : this.execution.asking && this.answer(call));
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
    return this.head ? this.execution.interests() : [];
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
      if (call.limits?.background) this.handOver();
      if (!this.inBackground) this.execution.load(call.nextStage()!, this.begun);
      this.owner.began(this);
    } catch (error) {
      this.owner.crashed(this, call.intact ? error : new ArrayChanged());
    }
  }

  /** Gives the runner's thread as many calls as it can take, from the head on. */
  private handOver(): void {
    const { background } = this.execution;
    try {
      while (background) {
        const { length } = background;
        const stages = (length === 0 ? this.head : this.waiting.at(length - 1))?.backgroundStages;
        if (!stages || !background.offer(stages, this.begun + length)) break;
      }
    } catch (error) {
      this.owner.crashed(this, error);
    }
  }

  private collect(call: Call): boolean {
    const background = this.execution.background!;
    const done = background.collect();
    this.movedAt = Math.max(this.movedAt, background.movedAt() ?? 0);
    if (done) this.finish(call);
    return done;
  }

  private answer(call: Call): true {
    const offer = this.execution.offer!;
    if (!offer.agreed) throw new WrongFrame(offer.peer, offer.header);
    call.answerer!.answer(offer);
    return true;
  }

  /** A stage is over. Returns whether the call has another. */
  private proceed(call: Call): boolean {
    const stage = call.nextStage();
    // Planning a stage may run the program's own code, which may end the group.
    if (call.over) return false;
    if (stage) this.execution.load(stage, this.begun);
    else this.finish(call);
    return stage !== undefined;
  }

  private finish(call: Call): void {
    const revoker = call.lending?.revokedBy();
    if (revoker !== undefined) return void this.execution.breakOff(revoker, new Error("it gave the call up"));
    call.finish(call.conclude());
    const now = (this.endedAt = this.owner.network.now());
    const milliseconds = now - this.beganAt;
    this.milliseconds += milliseconds;
    this.finished++;
    this.execution.unload();
    this.forgetDeadline(call);
    // Still the head meanwhile, so that a call made by a subscriber joins the queue.
    this.owner.ended(this, call, milliseconds);
    this.head = undefined;
    const next = this.waiting.shift();
    if (next) this.begin(next, now);
    this.resume();
  }
}
