/** A group's messages: an outbox for each peer, one receiver, and the links that they use. The sender dials its link. */

import { READABLE } from "@silvic/sys";
import { type Link, Notifier } from "@silvic/sys/internal";
import type { PendingCalls } from "../execution/pending.js";
import type { Mesh } from "../links/mesh.js";
import type { LinkKind } from "../links/pair.js";
import type { Goodbye, Status } from "../protocol/notice.js";
import { Outbox, type OutboxOwner } from "./outbox.js";
import { Receiver, type ReceiverOwner } from "./receiver.js";
import { SelfStream } from "./self-stream.js";

/** Between two looks at a link that no recv waits for. Being woken for each message would cost its sender a system call. */
const PAUSE_MS = 2;

/** While recvs keep up, the pause grows by this factor, up to this long. It ends when a call waits so long that it sleeps. */
const [DOZE_GROWTH, DOZE_MS] = [10, 200];

/** Every link holds more than this, so with less waiting on it, its sender is not held up. */
const MOST_DOZED_BYTES = 32 * 1024;

export class Mailboxes {
  readonly receiver: Receiver;
  readonly outboxes = new Map<number, Outbox>();
  private toSelf: Link | undefined;
  private released = false;

  constructor(
    private readonly owner: OutboxOwner & ReceiverOwner,
    private readonly mesh: Mesh,
  ) {
    this.receiver = new Receiver(owner, (peer) => this.link(peer, this.kindFrom(peer)));
  }

  get queues(): PendingCalls[] {
    return [...[...this.outboxes.values()].map(({ queue }) => queue), ...this.receiver.queues];
  }

  private get peers(): number[] {
    return [...new Set([...this.outboxes.keys(), ...this.receiver.inboxes.map(({ peer }) => peer)])];
  }

  /** Begins to open the link for messages to a peer, ahead of the first. */
  prepare(peer: number): void {
    this.to(peer);
    this.mesh.dialLink(this.kindTo(peer), peer);
  }

  to(peer: number): Outbox {
    let outbox = this.outboxes.get(peer);
    if (!outbox)
      this.outboxes.set(peer, (outbox = new Outbox(this.owner, () => this.link(peer, this.kindTo(peer)), peer)));
    return outbox;
  }

  linked({ peer, socket }: Link, kind: LinkKind): void {
    const entries = [{ socket, events: READABLE }];
    if (kind === this.kindFrom(peer)) this.listen(peer, () => this.owner.network.wait(entries, { ref: false }));
  }

  /** A recv from any rank is waiting, so a sender that this process has no descriptor for is a failure. */
  expectSenders(): void {
    const { rank, world } = this.owner;
    const unlinked = (peer: number): boolean =>
      peer !== rank && !this.mesh.links[this.kindFrom(peer)][peer] && !this.mesh.hasLeft(peer);
    this.mesh.expect(() => (this.receiver.waitsForAny ? [...Array(world).keys()].filter(unlinked) : []));
  }

  release(): void {
    this.released = true;
    this.receiver.release();
  }

  /** For this rank's status. */
  status(senders: () => number[]): Pick<Status, "partners" | "receiving" | "mail"> {
    const waiting = (queues: PendingCalls[]): number[] => {
      const partners = new Set(queues.flatMap(({ busy, partner }) => (busy ? [partner!] : [])));
      return [...new Set([...partners].flatMap((partner) => (partner === "any" ? senders() : partner)))];
    };
    const { links } = this.mesh;
    const mail = this.peers.map((peer): Status["mail"][number] => [
      peer,
      links[this.kindTo(peer)][peer]?.stream.traffic("written") ?? 0,
      links[this.kindFrom(peer)][peer]?.stream.traffic("read") ?? 0,
    ]);
    // Bytes behind a message that there is no room for are not the network's fault.
    const blocked = this.receiver.inboxes.flatMap(({ peer, blocked }) => (blocked ? [peer] : []));
    const receiving = waiting(this.receiver.queues).filter((peer) => !blocked.includes(peer));
    return { partners: waiting(this.queues), receiving, mail };
  }

  /** For this rank's goodbye. */
  tally(): Goodbye["messages"] {
    return this.peers.map((peer) => [peer, this.outboxes.get(peer)?.queue.finished ?? 0, this.receiver.readFrom(peer)]);
  }

  private kindTo(peer: number): LinkKind {
    return peer > this.owner.rank ? "messages-up" : "messages-down";
  }

  private kindFrom(peer: number): LinkKind {
    return peer < this.owner.rank ? "messages-up" : "messages-down";
  }

  private link(peer: number, kind: LinkKind): Link | undefined {
    const { rank, network, engine } = this.owner;
    if (peer !== rank) return this.mesh.link(kind, peer);
    if (this.toSelf) return this.toSelf;
    const moved = new Notifier();
    this.toSelf = {
      peer: rank,
      stream: new SelfStream(network.kernels, () => (engine.wake(), moved.notify())),
      socket: undefined,
    };
    this.listen(rank, () => moved.next());
    return this.toSelf;
  }

  /**
   * Takes in a sender's small messages while no recv asks for them, so that it need not wait. While recvs keep up with the
   * sender, it dozes: it leaves the messages to them, looks ever more rarely, and is not woken by a message.
   */
  private listen(peer: number, readable: () => Promise<unknown>): void {
    const { network, engine, rank } = this.owner;
    const inbox = this.receiver.inbox(peer);
    const backlog = (): number | undefined => this.mesh.links[this.kindFrom(peer)][peer]?.stream.backlog();
    const run = async (): Promise<void> => {
      for (let timeout = PAUSE_MS; !this.released && !inbox.execution.broken;) {
        const before = inbox.count;
        const signal = timeout > PAUSE_MS ? engine.untilSleep : undefined;
        if (!signal) await (inbox.blocked ? inbox.unblocked.next() : readable());
        await network.wait([], { timeout, ref: peer === rank, signal }).catch(() => {});
        const keptUp = inbox.count > before && !signal?.aborted && (backlog() ?? Infinity) < MOST_DOZED_BYTES;
        timeout = keptUp ? Math.min(DOZE_GROWTH * timeout, DOZE_MS) : PAUSE_MS;
        if (keptUp || this.released) continue;
        this.receiver.drain(inbox);
        engine.wake();
      }
    };
    run().catch((error: unknown) => this.receiver.crash(error));
  }
}
