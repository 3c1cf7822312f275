/** One rank's membership of one group: its queues of calls, and how it ends, by failure or in good order. */

import { setMaxListeners } from "node:events";
import { abortedBy, Bell } from "@silvic/rendezvous/internal";
import { type Limits, READABLE } from "@silvic/sys";
import type { Network, Region } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { causeOf, errorOf, explain, nameRanks } from "@silvic/wire/internal";
import { Families } from "./calls/families.js";
import type { Calling } from "./calls/planning.js";
import { Call, rejected } from "./execution/call.js";
import { Engine } from "./execution/engine.js";
import { PlanCache } from "./execution/plan-cache.js";
import { NO_ARRAY, type Plan } from "./execution/plan.js";
import { CallQueue, type QueueOwner } from "./execution/queue.js";
import { Control } from "./failure/control.js";
import { atExit } from "./failure/exit.js";
import { Signals } from "./failure/signals.js";
import { Stalls, type Watched } from "./failure/stalls.js";
import { crashError, departureError, lossError, subgroupError } from "./failure/wording.js";
import { Mailboxes } from "./links/mailboxes.js";
import { type Member, Mesh } from "./links/mesh.js";
import type { Switchboard } from "./links/switchboard.js";
import { nameCall } from "./protocol/frame.js";
import type { Goodbye, Status } from "./protocol/notice.js";
import { Reporter } from "./reporter.js";
import type { Trace } from "./trace.js";

/** What a group shares with its subgroups. */
export interface Facilities {
  network: Network;
  /** Undefined for a world of one, which needs no listener. */
  board: Switchboard | undefined;
  sharedMemory: boolean;
  stallTimeout: number;
  trace: Trace | undefined;
  /** The group and its subgroups, while they are open. */
  sessions: Set<Session>;
  /** Called once, when the whole group has failed or closed. */
  released?: (() => void) | undefined;
}

export interface Membership {
  name: string;
  rank: number;
  members: readonly Member[];
  /** For a subgroup: its parent, and its ranks' numbers there. */
  parent?: { session: Session; ranks: readonly number[] };
}

/** The join's two calls are numbered -1 and 0, so that the program's begin at 1. */
const JOIN_CALLS = 2;

export class Session implements Calling, QueueOwner, Watched {
  readonly rank: number;
  readonly world: number;
  readonly network: Network;
  readonly engine: Engine;
  readonly stallTimeout: number;
  readonly mesh: Mesh;
  readonly control: Control;
  readonly collectives: CallQueue;
  readonly mailboxes: Mailboxes;
  readonly plans = new PlanCache();
  readonly families = new Families(this);
  readonly failed = new AbortController();
  failure: SilvicError | undefined = undefined;
  /** Whether another rank of the whole group is in this thread, as is assumed until the roll call has told. */
  sharesThread: boolean;

  /** What a new call rejects with. */
  private refusal: SilvicError | undefined = undefined;
  private refusalReported = false;
  private closing: Promise<void> | undefined;
  private released: Promise<void> | undefined;
  /** Of the ranks that have left, the one that finished fewest collectives. */
  private firstToLeave: Goodbye | undefined = undefined;
  private readonly signals = new Signals((reason) => this.abort(reason));

  private readonly children = new Set<Session>();
  private readonly drained = new Bell();
  private readonly stalls = new Stalls(this);
  private readonly reporter: Reporter;
  private readonly leaveExitHook: () => void;

  constructor(
    readonly facilities: Facilities,
    readonly membership: Membership,
  ) {
    const { network, board, sharedMemory, trace } = facilities;
    const { name, rank, members, parent } = membership;
    [this.rank, this.world, this.network, this.stallTimeout] = [rank, members.length, network, facilities.stallTimeout];
    this.engine = Engine.of(network);
    this.sharesThread = parent?.session.sharesThread ?? true;
    this.reporter = new Reporter(name, rank, trace);
    setMaxListeners(0, this.failed.signal);
    const wake = (): void => this.engine.wake();

    this.control = new Control(rank, this.world, {
      aborted: (cause) => this.fail(errorOf(cause, rank)),
      departed: (goodbye) => this.departed(goodbye),
      lost: (peer, error) => {
        const queue = this.queues.find(({ busy }) => busy) ?? this.collectives;
        this.fail(lossError(rank, queue, peer, this.mesh.addressOf(peer), error));
      },
      heard: wake,
      status: (round) => this.status(round),
      now: () => network.now(),
    });
    this.mesh = new Mesh(network, board, members, rank, sharedMemory ? network.sharedMemory : undefined, {
      reading: (peer, connection) => this.control.read(peer, connection),
      writing: (peer, connection) => this.control.write(peer, connection),
      linked: ({ peer, stream: { transport } }, kind) => {
        this.reporter.publish("link", { peer, purpose: kind, transport, address: this.mesh.addressOf(peer) });
        wake();
      },
      changed: wake,
      failed: (error) => this.fail(error),
    });
    const { data } = this.mesh.links;
    this.collectives = new CallQueue(
      this,
      (peer) => data[peer] ?? this.mesh.link("data", peer),
      undefined,
      -JOIN_CALLS,
    );
    this.mailboxes = new Mailboxes(this, this.mesh, rank);

    this.leaveExitHook = atExit((code) => {
      this.sayGoodbye(code === 0 ? "exited" : `exited with code ${code}`);
      trace?.flush();
    });
    facilities.sessions.add(this);
    parent?.session.children.add(this);
    this.mesh.listened = parent !== undefined;
    this.mesh.start();
  }

  get queues(): CallQueue[] {
    return [this.collectives, ...this.mailboxes.queues];
  }

  /** Settled by the join, which opens the link. */
  get sharedPair(): boolean {
    return this.world === 2 && this.mesh.links.data[1 - this.rank]?.stream.transport === "shm";
  }

  run<T>(
    plan: Plan,
    length: number,
    data: Region,
    out: Region | undefined,
    result: T,
    limits: Limits | undefined,
  ): Promise<T> {
    const stretch = Math.floor(length / plan.unit);
    if (this.dash(plan, stretch, data, out, limits)) return this.engine.settled(result, this.collectives.movedAt);
    return this.submit(Call.single({ plan, stretch, data, out: out ?? NO_ARRAY }, result, limits));
  }

  /** Only where `submit` would have nothing to refuse, check or report. */
  dash(plan: Plan, stretch: number, data: Region, out: Region | undefined, limits: Limits | undefined): boolean {
    if (this.refusal || this.firstToLeave || limits?.signal?.aborted || this.reporter.observed) return false;
    return this.collectives.dash(plan, stretch, data, out);
  }

  dashed<T>(result: T): Promise<T> {
    return this.engine.settled(result, this.collectives.movedAt);
  }

  submit<T>(call: Call<T>, queue = this.collectives): Promise<T> {
    const signal = call.limits?.signal;
    if (signal?.aborted && !this.refusal) this.abort(signal.reason);
    if (this.refusal) {
      const promise = rejected(this.refusal);
      // Once reported is enough for a program that goes on making calls and awaits none.
      if (this.refusalReported) promise.catch(() => {});
      this.refusalReported = true;
      return promise;
    }
    if (signal) call.detach = this.signals.listen(signal);
    return queue.submit(call);
  }

  /** The join has passed over a failure, which the program has yet to hear of. */
  unreported(): void {
    this.refusalReported = false;
  }

  began(queue: CallQueue): void {
    this.reporter.callStart(queue);
    if (this.firstToLeave) this.checkDepartures(queue);
  }

  ended(queue: CallQueue, call: Call, milliseconds: number): void {
    this.reporter.callEnd(queue, call, milliseconds);
    if (this.refusal) this.drained.ring();
  }

  crashed(queue: CallQueue, error: unknown): void {
    if (queue.busy) this.fail(crashError(this.rank, queue, error));
  }

  review(queue: CallQueue, now: number): number {
    return this.stalls.review(queue, now);
  }

  warn(text: string, peers: number[]): void {
    const message = `rank ${this.rank}: ${text}`;
    process.emitWarning(message, "SilvicWarning", "SILVIC_STALL");
    this.reporter.publish("warning", { message, peers });
  }

  absence(silent: number[], within: string): SilvicError {
    const { board } = this.facilities;
    // Ranks that met at a coordinator have all arrived, and may still be waiting for rank 0 to hand out the addresses.
    const peers = board?.metAtCoordinator && !this.membership.parent && silent.includes(0) ? [0] : silent;
    const text = `${nameRanks(peers)} did not join ${within}${board?.acceptor.strays ?? ""}`;
    return new SilvicError("timeout", text, { rank: this.rank, peers });
  }

  status(round: number): Status {
    const { begun, finished, busy, executor } = this.collectives;
    const reading = busy ? executor.awaited().find(({ events }) => events === READABLE) : undefined;
    return {
      kind: "status",
      rank: this.rank,
      round,
      begun,
      finished,
      call: executor.signature ? nameCall(executor.signature) : "",
      ...this.mailboxes.status(),
      reading: reading?.peer ?? null,
      opening: this.mesh.opening(),
      elsewhere: [...this.facilities.sessions].some((other) => other !== this && other.queues.some(({ busy }) => busy)),
      traffic: this.mesh.links.data.flatMap((link) => (link ? [[link.peer, link.written, link.read] as const] : [])),
      quiet: Math.floor(this.network.now() - this.queues.reduce((last, { movedAt }) => Math.max(last, movedAt), 0)),
    };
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
    // Before anything closes, so that no rank mistakes this one for the cause.
    this.control.tell({ kind: "abort", cause: causeOf(first) });
    for (const child of this.children) child.inherit(error);
    this.rejectCalls(this.queues, error);
    this.reporter.publish("failure", { error, worldPeers: error.peers.map((peer) => members[peer]!.rank) });
    void this.release();
    this.failed.abort(error);
  }

  close(): Promise<void> {
    this.refusal ??= new SilvicError("closed", "the group is closed", { rank: this.rank });
    return (this.closing ??= this.leave());
  }

  private async leave(): Promise<void> {
    while (this.collectives.busy) await this.drained.next();
    await Promise.all([...this.children].map((child) => child.close()));
    this.rejectCalls(this.mailboxes.queues, this.refusal!);
    this.sayGoodbye("closed");
    await this.release();
  }

  private inherit(error: SilvicError): void {
    const { ranks } = this.membership.parent!;
    const peers = error.peers.map((peer) => ranks.indexOf(peer)).filter((peer) => peer >= 0);
    const text = `the parent group failed; in its numbering: ${explain(error)}`;
    this.fail(new SilvicError(error.code, text, { rank: this.rank, peers, cause: error }));
  }

  private departed(goodbye: Goodbye): void {
    if (goodbye.finished < (this.firstToLeave?.finished ?? Infinity)) this.firstToLeave = goodbye;
    for (const queue of this.queues) if (queue.busy) this.checkDepartures(queue);
    this.engine.wake();
  }

  /** A goodbye fails only a call that the rank did not finish its part of. */
  private checkDepartures(queue: CallQueue): void {
    const goodbye = queue.partner === undefined ? this.firstToLeave : this.control.goodbyes.get(queue.partner);
    if (!goodbye || !queue.busy) return;
    const last = queue.partner === undefined ? goodbye.finished : this.mailboxes.finishedBy(goodbye, queue);
    if (queue.begun > last) this.fail(departureError(this.rank, queue, goodbye, this.mesh.addressOf(goodbye.rank)));
  }

  private sayGoodbye(how: string): void {
    if (this.failure) return;
    const { finished } = this.collectives;
    this.control.tell({ kind: "goodbye", rank: this.rank, how, finished, messages: this.mailboxes.tally() });
  }

  private rejectCalls(queues: readonly CallQueue[], error: SilvicError): void {
    const now = this.network.now();
    const running = queues.flatMap((queue) => (queue.head?.over === false ? [{ queue, call: queue.head }] : []));
    const calls = queues.flatMap((queue) => queue.abandon());
    if (calls.length > 0) this.refusalReported = true;
    Call.rejectAll(calls, error);
    for (const { queue, call } of running) this.reporter.callEnd(queue, call, now - queue.beganAt, error);
    this.drained.ring();
    this.engine.wake();
  }

  private release(): Promise<void> {
    if (this.released) return this.released;
    const { parent } = this.membership;
    this.leaveExitHook();
    this.facilities.sessions.delete(this);
    if (parent) parent.session.children.delete(this);
    else {
      this.facilities.trace?.close();
      this.facilities.released?.();
    }
    return (this.released = this.mesh.close());
  }
}
