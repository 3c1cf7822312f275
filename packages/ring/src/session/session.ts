/** The life of one rank in one group: how its parts are put together, and how it ends, by failure or in good order. */

import { setMaxListeners } from "node:events";
import type { Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { abortedBy, explain, nameRanks } from "@silvic/wire/internal";
import { Detector, type DetectorOwner } from "../failure/detector.js";
import { atExit } from "../failure/exit.js";
import { subgroupError } from "../failure/wording.js";
import { Mesh, type Seat } from "../links/mesh.js";
import { Reporter } from "../reporter.js";
import { Dispatcher, type Life } from "./dispatcher.js";
import type { Member } from "./member.js";

export interface Membership {
  name: string;
  rank: number;
  members: readonly Seat[];
  generation: { number: number; lost: readonly number[]; joined: readonly number[]; badLinks: readonly unknown[] };
  /** For a subgroup: its parent, and its ranks' numbers there. */
  parent?: { session: Session; ranks: readonly number[] };
}

export class Session implements Life, DetectorOwner {
  readonly rank: number;
  readonly world: number;
  readonly network: Network;
  readonly stallTimeout: number;
  readonly isSubgroup: boolean;
  readonly mesh: Mesh;
  readonly reporter: Reporter;
  readonly calls: Dispatcher;
  readonly detector: Detector;
  readonly failed = new AbortController();
  failure: SilvicError | undefined = undefined;

  /** In a whole group: whether it is to end, with its subgroups, for a regroup or because this member leaves. */
  private endExpected = false;
  private closing: Promise<void> | undefined;
  private released: Promise<void> | undefined;
  private readonly children = new Set<Session>();
  private readonly leaveExitHook: () => void;

  constructor(
    readonly member: Member,
    readonly membership: Membership,
  ) {
    const { network, router, sharedMemory, linkMemory, trace, settings } = member;
    const { name, rank, members, parent, generation } = membership;
    [this.rank, this.world, this.network] = [rank, members.length, network];
    [this.stallTimeout, this.isSubgroup] = [settings.stallTimeout, parent !== undefined];
    this.reporter = new Reporter(name, rank, trace);
    setMaxListeners(0, this.failed.signal);

    this.mesh = new Mesh(network, router, members, rank, linkMemory, {
      reading: (peer, connection) => this.detector.control.read(peer, connection),
      writing: (peer, connection) => this.detector.control.write(peer, connection),
      linked: (link, kind) => {
        const { peer, stream } = link;
        const address = this.mesh.addressOf(peer);
        this.reporter.publish("link", { peer, purpose: kind, transport: stream.transport, address });
        this.calls.mailboxes.linked(link, kind);
        this.calls.engine.wake();
      },
      changed: () => this.calls.engine.wake(),
      failed: (error) => this.fail(error),
    });
    // Until the roll call has told, a peer may be in this thread.
    this.calls = new Dispatcher(this, sharedMemory, parent?.session.calls.sharesThread ?? true);
    this.detector = new Detector(this, this.calls);

    this.leaveExitHook = atExit((code) => {
      this.detector.sayGoodbye(code === 0 ? "exited" : `exited with code ${code}`);
      trace?.flush();
    });
    member.sessions.add(this);
    parent?.session.children.add(this);
    this.mesh.listened = parent !== undefined || generation.number > 0;
    this.mesh.start();
  }

  get busyElsewhere(): boolean {
    return [...this.member.sessions].some((other) => other !== this && other.calls.queues.some(({ busy }) => busy));
  }

  private get wholeGroup(): Session {
    return this.membership.parent?.session.wholeGroup ?? this;
  }

  warn(text: string, peers: number[], code = "SILVIC_STALL"): void {
    const message = `rank ${this.rank}: ${text}`;
    process.emitWarning(message, "SilvicWarning", code);
    this.reporter.publish("warning", { message, peers });
  }

  absence(silent: number[], within: string): SilvicError {
    const { router } = this.member;
    // Ranks that met at a coordinator have all arrived, and may still be waiting for rank 0 to hand out the addresses.
    const atCoordinator = router?.metAtCoordinator && !this.isSubgroup && this.membership.generation.number === 0;
    const peers = atCoordinator && silent.includes(0) ? [0] : silent;
    const text = `${nameRanks(peers)} did not join ${within}${router?.acceptor.strays ?? ""}`;
    return new SilvicError("timeout", text, { rank: this.rank, peers });
  }

  abort(reason: unknown): void {
    this.fail(abortedBy(reason, this.rank));
  }

  expectEnd(): void {
    this.wholeGroup.endExpected = true;
  }

  expects(error: unknown): boolean {
    if (!(error instanceof SilvicError)) return false;
    // Peers that close first fail the calls that are still pending here.
    const isEnd = error.code === "closed" || error.code === "peer-lost";
    return this.member.survives(error) || (isEnd && this.wholeGroup.endExpected);
  }

  /** Ends the group here and, through the control connections, everywhere. Only the first failure counts. */
  fail(first: SilvicError): void {
    if (this.failure || this.released) return;
    const { name, members, parent } = this.membership;
    const error = parent ? subgroupError(first, name, parent.ranks) : first;
    this.failure = this.calls.refusal = error;
    if (this.member.survives(error)) this.expectEnd();
    // Before anything closes, so that no rank mistakes this one for the cause.
    this.detector.sayFailed(first);
    const worldPeers = error.peers.map((peer) => members[peer]!.id);
    this.member.blamed ??= worldPeers;
    for (const child of this.children) child.inherit(error);
    this.calls.rejectAll(error);
    this.member.regrouper?.noteFailure(error, worldPeers);
    this.reporter.publish("failure", { error, worldPeers });
    void this.release();
    if (!parent && !this.member.survives(error)) this.member.release(error);
    this.failed.abort(error);
  }

  /** Ends the group, and not the process's part in the job. */
  close(why = "the group is closed"): Promise<void> {
    this.calls.refusal ??= new SilvicError("closed", why, { rank: this.rank });
    return (this.closing ??= this.leave());
  }

  private async leave(): Promise<void> {
    if (this.calls.collectives.busy) await this.calls.drain();
    await Promise.all([...this.children].map((child) => child.close()));
    this.calls.rejectAll(this.calls.refusal!);
    if (!this.failure) this.detector.sayGoodbye("closed");
    await this.release();
  }

  private inherit(error: SilvicError): void {
    const { ranks } = this.membership.parent!;
    const peers = error.peers.map((peer) => ranks.indexOf(peer)).filter((peer) => peer >= 0);
    const text = `the parent group failed (the ranks that follow are the parent's): ${explain(error)}`;
    this.fail(new SilvicError(error.code, text, { rank: this.rank, peers, cause: error }));
  }

  private release(): Promise<void> {
    if (this.released) return this.released;
    this.leaveExitHook();
    this.member.sessions.delete(this);
    this.membership.parent?.session.children.delete(this);
    this.calls.memory.release();
    return (this.released = this.mesh.close());
  }
}
