/** How one group's calls get to their queues: its plans and its memory, and what each call is refused or watched for. */

import { type Network, Notifier, type Operand, type SharedMemory, type View } from "@silvic/sys/internal";
import type { SilvicError } from "@silvic/wire";
import { Families } from "../calls/families.js";
import type { Calling } from "../calls/one-array.js";
import { Plans } from "../calls/plans.js";
import { Shortcut } from "../calls/shortcut.js";
import { Call, type CallLimits, hush, rejected } from "../execution/call.js";
import { Engine } from "../execution/engine.js";
import type { PendingCalls } from "../execution/pending.js";
import type { Plan } from "../execution/plan.js";
import { CallQueue } from "../execution/queue.js";
import type { Detector } from "../failure/detector.js";
import { onAbort } from "../failure/signals.js";
import type { Mesh } from "../links/mesh.js";
import { HostMemory } from "../memory/host-memory.js";
import type { Allocating } from "../memory/room.js";
import type { Messaging } from "../messages/calls.js";
import { Mailboxes } from "../messages/mailboxes.js";
import type { OutboxOwner } from "../messages/outbox.js";
import type { ReceiverOwner } from "../messages/receiver.js";
import type { Receive, Receives } from "../messages/receives.js";
import type { Reporter } from "../reporter.js";
import { type Placement, unplaced } from "../schedules/work.js";

/** The group's life cycle, as its calls see it. */
export interface Life {
  readonly rank: number;
  readonly world: number;
  readonly network: Network;
  readonly mesh: Mesh;
  readonly reporter: Reporter;
  readonly detector: Detector;
  fail(error: SilvicError): void;
  abort(reason: unknown): void;
  /** Whether the program goes on after this error, so that a call which it has yet to await must not end the process. */
  expects(error: unknown): boolean;
}

/** The join's two calls are numbered -1 and 0, so that the program's begin at 1. */
const JOIN_CALLS = 2;

export class Dispatcher implements Calling, Allocating, Messaging, OutboxOwner, ReceiverOwner {
  readonly rank: number;
  readonly world: number;
  readonly network: Network;
  readonly engine: Engine;
  readonly memory: HostMemory;
  readonly collectives: CallQueue;
  readonly mailboxes: Mailboxes;
  readonly shortcut: Shortcut;
  families: Families;
  /** The ranks on this rank's machine, once the roll has been called. */
  localRanks: readonly number[] | undefined = undefined;
  /** What a new call rejects with. */
  refusal: SilvicError | undefined = undefined;

  private refusalReported = false;
  /** The number of the last collective that went through the queue. */
  private lastQueued = -JOIN_CALLS;
  private readonly drained = new Notifier();

  /** `sharesThread` says whether another rank of the whole group may be in this thread. */
  constructor(
    private readonly life: Life,
    sharedMemory: SharedMemory | undefined,
    public sharesThread: boolean,
  ) {
    const { rank, world, network, mesh } = life;
    [this.rank, this.world, this.network] = [rank, world, network];
    this.engine = Engine.of(network);
    this.memory = new HostMemory(rank, sharedMemory);
    this.families = new Families(new Plans(rank, unplaced(world)));
    const { data } = mesh.links;
    this.collectives = new CallQueue(this, (peer) => data[peer] ?? mesh.link("data", peer), undefined, -JOIN_CALLS);
    this.shortcut = new Shortcut(this, this.collectives, this.engine);
    this.mailboxes = new Mailboxes(this, mesh);
  }

  get plans(): Plans {
    return this.families.plans;
  }

  get sizes(): Float64Array {
    return this.collectives.execution.sizes;
  }

  get queues(): PendingCalls[] {
    return [this.collectives, ...this.mailboxes.queues];
  }

  /** The number of the last collective that was made, which may still wait for its turn. */
  get collectivesMade(): number {
    return Math.max(this.lastQueued, this.collectives.begun);
  }

  /** The calls that are made from now on are planned for this placement. */
  place(placement: Placement): void {
    this.families = new Families(new Plans(this.rank, placement));
  }

  /** Whether `submit` would have nothing to refuse, check or report, and the call nothing special to it. */
  isQuiet(limits: CallLimits | undefined): boolean {
    const { detector, reporter } = this.life;
    if (this.refusal || detector.firstToLeave || reporter.observed) return false;
    return limits === undefined || !(limits.signal?.aborted || limits.label !== undefined || limits.background);
  }

  runAtOnce(
    plan: Plan,
    stretch: number,
    data: Operand | View[],
    out: Operand | undefined,
    limits: CallLimits | undefined,
  ): boolean {
    return this.isQuiet(limits) && this.collectives.runAtOnce(plan, stretch, data, out);
  }

  ranAtOnce<T>(result: T): Promise<T> {
    return this.engine.settled(result, this.collectives.movedAt);
  }

  submit<T>(call: Call<T>, queue = this.collectives): Promise<T> {
    if (queue === this.collectives) this.lastQueued = this.collectivesMade + 1;
    const promise = this.refuse(call) ?? queue.submit(call);
    if (call.error && this.life.expects(call.error)) hush(promise);
    return promise;
  }

  receive(call: Receive): Promise<unknown> {
    const promise = this.refuse(call) ?? this.mailboxes.receiver.submit(call);
    if (call.from === "any" && !call.over) this.mailboxes.expectSenders();
    return promise;
  }

  /** For a promise that follows from calls' promises: an expected error is no unhandled rejection in it either. */
  derived<T>(source: Promise<T>): Promise<T> {
    const promise = source.catch((error: unknown) => {
      if (this.life.expects(error)) hush(promise);
      throw error;
    });
    return promise;
  }

  /** The join has passed over a failure, which the program has yet to hear of. */
  unreported(): void {
    this.refusalReported = false;
  }

  /** Once there is a refusal: resolves when the queued collectives are over. */
  async drain(): Promise<void> {
    while (this.collectives.busy) await this.drained.next();
  }

  rejectAll(error: SilvicError): void {
    const [now, { queues }] = [this.network.now(), this];
    const ends = queues.flatMap((queue) =>
      queue.head?.over === false ? [this.life.reporter.prepareEnd(queue, now, error)] : [],
    );
    const calls = queues.flatMap((queue) => queue.abandon());
    this.mailboxes.release();
    if (calls.length > 0) this.refusalReported = true;
    Call.rejectAll(calls, error, this.life.expects(error));
    for (const report of ends) report();
    this.drained.notify();
    this.engine.wake();
  }

  began(queue: PendingCalls): void {
    const { reporter, detector } = this.life;
    reporter.callStart(queue);
    if (detector.firstToLeave) detector.checkDepartures(queue);
  }

  ended(queue: PendingCalls, call: Call, milliseconds: number): void {
    this.life.reporter.callEnd(queue, call, milliseconds);
    if (this.refusal) this.drained.notify();
  }

  crashed(queue: PendingCalls, error: unknown): void {
    this.life.detector.crashed(queue, error);
  }

  review(queue: PendingCalls, now: number): number {
    return this.life.detector.stalls.review(queue, now);
  }

  exhausted(peer: number, read: number): boolean {
    return this.life.detector.exhausted(peer, read);
  }

  checkSenders(queue: Receives): void {
    this.life.detector.checkSenders(queue);
  }

  fail(error: SilvicError): void {
    this.life.fail(error);
  }

  /** Nothing if the call may be made, and its signal is then listened to. */
  private refuse(call: Call): Promise<never> | undefined {
    const signal = call.limits?.signal;
    if (signal?.aborted && !this.refusal) this.life.abort(signal.reason);
    if (!this.refusal) return void (call.detach = signal && this.listen(signal));
    const promise = rejected(this.refusal);
    // Once reported is enough for a program that goes on making calls and awaits none.
    if (this.refusalReported || this.life.expects(this.refusal)) hush(promise);
    this.refusalReported = true;
    return promise;
  }

  private listen(signal: AbortSignal): () => void {
    return onAbort(signal, () => this.life.abort(signal.reason));
  }
}
