/** One rank's state in one group: its queues of calls, and how it ends, by failure or in good order. */

import { setMaxListeners } from "node:events";
import { type Network, Notifier, type Region } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { abortedBy, explain } from "@silvic/wire/internal";
import { viewOf } from "./calls/elements.js";
import { Families } from "./calls/families.js";
import type { Calling } from "./calls/planning.js";
import type { Placement } from "./calls/roll-call.js";
import { Call, type CallLimits, rejected } from "./execution/call.js";
import { Engine } from "./execution/engine.js";
import type { PendingCalls } from "./execution/pending.js";
import { NO_ARRAY, type Plan } from "./execution/plan.js";
import { PlanCache } from "./execution/plan-cache.js";
import { CallQueue } from "./execution/queue.js";
import { type Repeat, Repeater } from "./execution/repeats.js";
import { Detector } from "./failure/detector.js";
import { atExit } from "./failure/exit.js";
import { Signals } from "./failure/signals.js";
import { subgroupError } from "./failure/wording.js";
import { Mesh, type Seat } from "./links/mesh.js";
import type { Member } from "./member.js";
import { PeerMemory } from "./memory/peer-memory.js";
import { Mailboxes } from "./messages/mailboxes.js";
import type { OutboxOwner } from "./messages/outbox.js";
import type { ReceiverOwner } from "./messages/receiver.js";
import type { Receive, Receives } from "./messages/receives.js";
import { Reporter } from "./reporter.js";
import type { TypedArray } from "./types.js";

export interface Membership {
  name: string;
  rank: number;
  members: readonly Seat[];
  generation: { number: number; lost: readonly number[]; joined: readonly number[] };
  /** For a subgroup: its parent, and its ranks' numbers there. */
  parent?: { session: Session; ranks: readonly number[] };
}

/** The join's two calls are numbered -1 and 0, so that the program's begin at 1. */
const JOIN_CALLS = 2;

export class Session implements Calling, OutboxOwner, ReceiverOwner {
  readonly rank: number;
  readonly world: number;
  readonly network: Network;
  readonly engine: Engine;
  readonly mesh: Mesh;
  readonly collectives: CallQueue;
  readonly mailboxes: Mailboxes;
  readonly reporter: Reporter;
  readonly plans = new PlanCache();
  readonly families = new Families(this);
  readonly memory = new PeerMemory(this);
  readonly failed = new AbortController();
  failure: SilvicError | undefined = undefined;
  /** Known once the roll has been called. */
  placement: Placement | undefined = undefined;
  /** Whether another rank of the whole group is in this thread, as is assumed until the roll call has told. */
  sharesThread: boolean;
  /** Set while the runner may make an allreduce like the last one by itself. */
  repeat: Repeat | undefined = undefined;
  /** What a new call rejects with. */
  refusal: SilvicError | undefined = undefined;

  private refusalReported = false;
  private closing: Promise<void> | undefined;
  private released: Promise<void> | undefined;
  private ranLastAtOnce = false;
  private readonly signals = new Signals((reason) => this.abort(reason));
  private readonly children = new Set<Session>();
  private readonly drained = new Notifier();
  private readonly detector: Detector;
  private readonly repeater: Repeater | undefined;
  private readonly leaveExitHook: () => void;

  constructor(
    readonly member: Member,
    readonly membership: Membership,
  ) {
    const { network, router, sharedMemory, trace } = member;
    const { name, rank, members, parent, generation } = membership;
    [this.rank, this.world, this.network] = [rank, members.length, network];
    this.engine = Engine.of(network);
    this.sharesThread = parent?.session.sharesThread ?? true;
    this.reporter = new Reporter(name, rank, trace);
    setMaxListeners(0, this.failed.signal);

    const { control } = (this.detector = new Detector(this));
    this.mesh = new Mesh(network, router, members, rank, sharedMemory, {
      reading: (peer, connection) => control.read(peer, connection),
      writing: (peer, connection) => control.write(peer, connection),
      linked: (link, kind) => {
        const { peer, stream } = link;
        this.reporter.publish("link", {
          peer,
          purpose: kind,
          transport: stream.transport,
          address: this.mesh.addressOf(peer),
        });
        this.mailboxes.linked(link, kind);
        this.engine.wake();
      },
      changed: () => this.engine.wake(),
      failed: (error) => this.fail(error),
    });
    const { data } = this.mesh.links;
    this.collectives = new CallQueue(
      this,
      (peer) => data[peer] ?? this.mesh.link("data", peer),
      undefined,
      -JOIN_CALLS,
    );
    this.repeater = this.collectives.native && new Repeater(this.collectives.native.runner, this.engine);
    this.mailboxes = new Mailboxes(this, this.mesh);

    this.leaveExitHook = atExit((code) => {
      this.detector.sayGoodbye(code === 0 ? "exited" : `exited with code ${code}`);
      trace?.flush();
    });
    member.sessions.add(this);
    parent?.session.children.add(this);
    this.mesh.listened = parent !== undefined || generation.number > 0;
    this.mesh.start();
  }

  get queues(): PendingCalls[] {
    return [this.collectives, ...this.mailboxes.queues];
  }

  /** Settled by the join, which opens the link. */
  get sharedPair(): boolean {
    return this.world === 2 && this.mesh.links.data[1 - this.rank]?.stream.transport === "shm";
  }

  runOnArrays(
    plan: Plan,
    array: TypedArray,
    out: TypedArray | undefined,
    inPlace: boolean,
    limits: CallLimits | undefined,
  ): Promise<TypedArray> {
    const better =
      array.byteLength < this.memory.leastBytes ? undefined : this.memory.callFor(plan, array, out, inPlace, limits);
    return better
      ? this.submit(better)
      : this.run(plan, array.length, viewOf(array), out && viewOf(out), out ?? array, limits);
  }

  run<T>(
    plan: Plan,
    length: number,
    data: Region,
    out: Region | undefined,
    result: T,
    limits: CallLimits | undefined,
  ): Promise<T> {
    const stretch = Math.floor(length / plan.unit);
    if (this.runAtOnce(plan, stretch, data, out, limits)) return this.ranAtOnce(result);
    return this.submit(Call.single({ plan, stretch, data, out: out ?? NO_ARRAY }, result, limits));
  }

  /** Whether `submit` would have nothing to refuse, check or report, and the call nothing special to it. */
  isQuiet(limits: CallLimits | undefined): boolean {
    if (this.refusal || this.detector.firstToLeave || this.reporter.observed) return false;
    return limits === undefined || !(limits.signal?.aborted || limits.label !== undefined || limits.background);
  }

  runAtOnce(
    plan: Plan,
    stretch: number,
    data: Region,
    out: Region | undefined,
    limits: CallLimits | undefined,
  ): boolean {
    this.repeat = undefined;
    return (this.ranLastAtOnce = this.isQuiet(limits) && this.collectives.runAtOnce(plan, stretch, data, out));
  }

  ranAtOnce<T>(result: T): Promise<T> {
    return this.engine.settled(result, this.collectives.movedAt);
  }

  allowRepeats(plan: Plan, length: number): void {
    if (this.ranLastAtOnce) this.repeat = this.repeater?.allow(plan, length, this.memory.leastBytes);
  }

  submit<T>(call: Call<T>, queue = this.collectives): Promise<T> {
    [this.repeat, this.ranLastAtOnce] = [undefined, false];
    return this.refuse(call) ?? queue.submit(call);
  }

  receive(call: Receive, until?: number): Promise<unknown> {
    const promise = this.refuse(call) ?? this.mailboxes.receiver.submit(call, until);
    if (call.from === "any" && !call.over) this.mailboxes.expectSenders();
    return promise;
  }

  /** The join has passed over a failure, which the program has yet to hear of. */
  unreported(): void {
    this.refusalReported = false;
  }

  began(queue: PendingCalls): void {
    this.reporter.callStart(queue);
    if (this.detector.firstToLeave) this.detector.checkDepartures(queue);
  }

  ended(queue: PendingCalls, call: Call, milliseconds: number): void {
    this.reporter.callEnd(queue, call, milliseconds);
    if (this.refusal) this.drained.notify();
  }

  crashed(queue: PendingCalls, error: unknown): void {
    this.detector.crashed(queue, error);
  }

  review(queue: PendingCalls, now: number): number {
    return this.detector.stalls.review(queue, now);
  }

  exhausted(peer: number, read: number): boolean {
    return this.detector.exhausted(peer, read);
  }

  checkSenders(queue: Receives): void {
    this.detector.checkSenders(queue);
  }

  abort(reason: unknown): void {
    this.fail(abortedBy(reason, this.rank));
  }

  /** Ends the group here and, through the control connections, everywhere. Only the first failure counts. */
  fail(first: SilvicError): void {
    if (this.failure || this.released) return;
    const { name, members, parent } = this.membership;
    const error = parent ? subgroupError(first, name, parent.ranks) : first;
    this.failure = this.refusal = error;
    this.repeat = undefined;
    // Before anything closes, so that no rank mistakes this one for the cause.
    this.detector.sayFailed(first);
    for (const child of this.children) child.inherit(error);
    this.rejectCalls(this.queues, error);
    const worldPeers = error.peers.map((peer) => members[peer]!.id);
    this.member.regrouper?.noteFailure(error, worldPeers);
    this.reporter.publish("failure", { error, worldPeers });
    void this.release();
    if (!parent && !this.member.survives(error)) this.member.release();
    this.failed.abort(error);
  }

  /** Ends the group, and not the process's part in the job. */
  close(why = "the group is closed"): Promise<void> {
    this.refusal ??= new SilvicError("closed", why, { rank: this.rank });
    this.repeat = undefined;
    return (this.closing ??= this.leave());
  }

  /** Nothing if the call may be made, and its signal is then listened to. */
  private refuse(call: Call): Promise<never> | undefined {
    const signal = call.limits?.signal;
    if (signal?.aborted && !this.refusal) this.abort(signal.reason);
    if (!this.refusal) return void (call.detach = signal && this.signals.listen(signal));
    const promise = rejected(this.refusal);
    // Once reported is enough for a program that goes on making calls and awaits none.
    if (this.refusalReported) promise.catch(() => {});
    this.refusalReported = true;
    return promise;
  }

  private async leave(): Promise<void> {
    while (this.collectives.busy) await this.drained.next();
    await Promise.all([...this.children].map((child) => child.close()));
    this.rejectCalls(this.queues, this.refusal!);
    if (!this.failure) this.detector.sayGoodbye("closed");
    await this.release();
  }

  private inherit(error: SilvicError): void {
    const { ranks } = this.membership.parent!;
    const peers = error.peers.map((peer) => ranks.indexOf(peer)).filter((peer) => peer >= 0);
    const text = `the parent group failed; in its numbering: ${explain(error)}`;
    this.fail(new SilvicError(error.code, text, { rank: this.rank, peers, cause: error }));
  }

  private rejectCalls(queues: readonly PendingCalls[], error: SilvicError): void {
    const now = this.network.now();
    const ends = queues.flatMap((queue) =>
      queue.head?.over === false ? [this.reporter.prepareEnd(queue, now, error)] : [],
    );
    const calls = queues.flatMap((queue) => queue.abandon());
    this.mailboxes.release();
    if (calls.length > 0) this.refusalReported = true;
    Call.rejectAll(calls, error);
    for (const report of ends) report();
    this.drained.notify();
    this.engine.wake();
  }

  private release(): Promise<void> {
    if (this.released) return this.released;
    this.leaveExitHook();
    this.member.sessions.delete(this);
    this.membership.parent?.session.children.delete(this);
    this.memory.release();
    return (this.released = this.mesh.close());
  }
}
