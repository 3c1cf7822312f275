/**
 * One group's connections, most of which open on first use. The lower rank of a pair dials its data link, and a sender
 * dials the link for its messages. Each rank dials the control connection that it reads, and never writes on it, so that
 * its keepalive always runs. A link is given out only once the pair has both control connections: whatever then happens
 * to it, one of them will say why.
 */

import {
  type Caller,
  dial,
  formatAddress,
  introduce,
  MessageStream,
  readRecord,
  refusalOf,
  ownFaultError,
} from "@silvic/rendezvous/internal";
import { Deadline, type FrameStream, type Link, type LinkMemory, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameRanks, type PurposeKind } from "@silvic/wire/internal";
import { decodeOpening, encodeOpening, OPENING_BYTES } from "../protocol/opening.js";
import { openAsAcceptor, openAsDialler } from "./opening.js";
import { type LinkKind, Pair } from "./pair.js";
import type { ChannelHandler, Router } from "./router.js";

/** A rank of this group: its id in the job, and the channel that it has given this group. */
export interface Seat {
  id: number;
  channel: number;
}

export interface MeshEvents {
  /** A control connection, to read or to write. */
  reading(peer: number, control: MessageStream): void;
  writing(peer: number, control: MessageStream): void;
  linked(link: Link, kind: LinkKind): void;
  /** A peer has been added to `unreachable` or `refused`. */
  changed(): void;
  failed(error: SilvicError): void;
}

/** An abort may name every rank of the largest world. */
const LARGEST_NOTICE = 4 * 1024 * 1024;

export class Mesh implements ChannelHandler {
  readonly links: Record<LinkKind, (Link | undefined)[]> = { data: [], "messages-up": [], "messages-down": [] };
  /** Peers to which a link could not be opened. It is `final` if the connection was refused or broke. */
  readonly unreachable = new Map<number, { error: Error; final: boolean }>();
  /** Peers that refused a control connection that no call needed. One that needs them dials afresh. */
  readonly refused = new Set<number>();
  /** Until all ranks are known to have listened, a refusal only means "not yet". */
  listened = false;

  private readonly life: Deadline;
  private readonly pairs = new Map<number, Pair>();
  /** Accepted, and not yet through their opening. */
  private readonly greeted = new Set<FrameStream>();
  private readonly peerOf: Map<number, number>;
  /** The peers to which a call needs a link that is not open. */
  private readonly awaited = new Set<number>();
  private guarding = false;
  private expected = (): number[] => [];

  constructor(
    private readonly network: Network,
    /** A world of one has none, and never needs it. */
    private readonly router: Router | undefined,
    private readonly members: readonly Seat[],
    private readonly rank: number,
    private readonly memory: LinkMemory | undefined,
    private readonly events: MeshEvents,
  ) {
    this.life = Deadline.background(this.network);
    this.peerOf = new Map(members.map((member, peer) => [member.id, peer]));
  }

  start(): void {
    this.router?.connect(this.members[this.rank]!.channel, this);
  }

  /** The link that a call needs, or undefined while it opens. */
  link(kind: LinkKind, peer: number): Link | undefined {
    return this.links[kind][peer] ?? void this.request(kind, peer);
  }

  /** Dials a link, whether or not a call needs it yet. Until one does, nobody is blamed if it does not open. */
  dialLink(kind: LinkKind, peer: number): void {
    this.dial(kind, peer, async (stream, deadline) =>
      this.opened(kind, peer, await openAsDialler(deadline, stream, this.memory)),
    );
  }

  /** For a recv from any rank: `senders` gives those who may yet dial it, for as long as it waits. */
  expect(senders: () => number[]): void {
    this.expected = senders;
    if (!this.guarding) this.guard().catch(() => {});
  }

  /** Makes sure that the pair has, or is getting, its control connections. */
  watch(peer: number): void {
    this.dial("control", peer, async (stream, deadline) => {
      decodeOpening(await readRecord(deadline, stream, OPENING_BYTES));
      const control = (this.pair(peer).reading = this.adopt(stream));
      this.refused.delete(peer);
      this.events.reading(peer, control);
      this.offerLinks(peer);
    });
  }

  /** The peers to which this rank is still dialling a link. */
  opening(): number[] {
    return [...this.awaited].filter((peer) => [...this.pair(peer).needed].some((kind) => this.pair(peer).dials(kind)));
  }

  /** A link that breaks as it opens does not show this: the network may have reset it, and its control connection will tell. */
  hasLeft(peer: number): boolean {
    return this.refused.has(peer) || this.pairs.get(peer)?.left === true;
  }

  addressOf(peer: number): string {
    const known = this.router!.addresses.get(this.members[peer]!.id)!;
    return formatAddress(this.pairs.get(peer)?.reading?.stream.remote ?? known[0]!);
  }

  admits({ hello, purpose: { kind } }: Caller): boolean {
    const peer = this.peerOf.get(hello.rank);
    if (peer === undefined || peer === this.rank || this.pairs.get(peer)?.accepted.has(kind)) return false;
    return kind === "control" || !this.pair(peer).dials(kind as LinkKind);
  }

  accept({ hello, purpose: { kind }, stream }: Caller): void {
    const peer = this.peerOf.get(hello.rank)!;
    const pair = this.pair(peer);
    pair.accepted.add(kind);
    this.watch(peer);
    if (kind === "control") {
      pair.writing = this.adopt(stream);
      pair.writing.post(encodeOpening());
      this.events.writing(peer, pair.writing);
      return this.offerLinks(peer);
    }
    // For a cut after the peer has left, when its control connection no longer counts.
    stream.keepAlive();
    this.greeted.add(stream);
    openAsAcceptor(this.life, stream, this.memory)
      .then(
        (opened) => this.opened(kind as LinkKind, peer, opened),
        (error: Error) => {
          stream.destroy();
          this.giveUp(peer, error, (error as NodeJS.ErrnoException).code !== "ETIMEDOUT");
        },
      )
      .finally(() => this.greeted.delete(stream))
      .catch(() => {});
  }

  /** What has been posted on control connections leaves before they close. */
  async close(): Promise<void> {
    this.life.cancel();
    this.router?.release(this.members[this.rank]!.channel);
    const pairs = [...this.pairs.values()];
    for (const stream of [...this.greeted, ...pairs.flatMap(({ streams }) => [...streams.values()])]) stream.destroy();
    for (const { reading } of pairs) reading?.stream.destroy();
    await Promise.all(pairs.flatMap(({ writing }) => (writing ? [writing.close()] : [])));
  }

  private request(kind: LinkKind, peer: number): void {
    const { needed } = this.pair(peer);
    if (needed.has(kind)) return;
    needed.add(kind);
    this.awaited.add(peer);
    this.dialNeeded(peer);
    if (!this.guarding) this.guard().catch(() => {});
  }

  private dialNeeded(peer: number): void {
    this.watch(peer);
    for (const kind of this.pair(peer).needed) if (this.pair(peer).dials(kind)) this.dialLink(kind, peer);
  }

  /** Fails the group if a call waits for a connection that this process has no descriptor to accept. */
  private async guard(): Promise<void> {
    const callers = (): number[] => [
      ...new Set([...[...this.awaited].filter((peer) => this.pair(peer).awaitsCall()), ...this.expected()]),
    ];
    this.guarding = true;
    while (callers().length > 0) {
      const cause = await this.router!.acceptor.ownFault(this.life, () => callers().length > 0);
      if (cause)
        return this.events.failed(ownFaultError(this.rank, `accept a connection from ${nameRanks(callers())}`, cause));
    }
    this.guarding = false;
  }

  /** Does nothing the second time. */
  private dial(
    kind: PurposeKind,
    peer: number,
    open: (stream: FrameStream, deadline: Deadline) => Promise<void>,
  ): void {
    const { dialled } = this.pair(peer);
    if (dialled.has(kind)) return;
    dialled.add(kind);
    const { identity, addresses } = this.router!;
    const { id: far, channel } = this.members[peer]!;
    let [greetings, accepted] = [0, false];
    dial(this.life, {
      rank: this.rank,
      peer,
      identity,
      addresses: addresses.get(far)!,
      listened: () => this.listened,
      async open(stream, deadline) {
        // The peer takes each connection once, so one that broke after it was accepted cannot be made again.
        if (accepted) throw new SilvicError("peer-lost", "the connection broke as it opened");
        stream.keepAlive();
        greetings++;
        await introduce(deadline, stream, { identity, peer: far, kind, channel });
        accepted = true;
        await open(stream, deadline);
      },
    }).catch((error: Error) => {
      if (this.life.signal.aborted) return;
      const refusal = refusalOf(error);
      const code = error instanceof SilvicError ? error.code : "peer-lost";
      // A rank that was let in before and is now told "wrong rank" had a verdict lost on its way.
      const spent = accepted || (greetings > 1 && refusal === "wrong-rank");
      const left = code === "peer-lost" || refusal === "closed" || (refusal !== undefined && (spent || this.listened));
      if (!left && code !== "timeout" && code !== "io") return this.giveUp(peer, error, false);
      const isLast = spent || (left && this.awaited.has(peer));
      if (kind === "control" && left && isLast) this.pair(peer).left = true;
      if (spent || this.awaited.has(peer)) this.giveUp(peer, error, left);
      else if (left && this.refused.size < this.refused.add(peer).size) this.events.changed();
      if (isLast) return;
      dialled.delete(kind);
      // A peer that has dialled this rank waits for the answering connection.
      if (!left && (this.awaited.has(peer) || this.pair(peer).accepted.size > 0)) this.dialNeeded(peer);
    });
  }

  /** A fault that is not of the peer's going, or of the way to it, ends the group at once. */
  private giveUp(peer: number, error: Error, final: boolean): void {
    if (this.life.signal.aborted) return;
    if (error instanceof SilvicError && (error.code === "protocol" || (!final && error.code !== "timeout"))) {
      const text = error.peers.length > 0 ? explain(error) : `rank ${peer}: ${explain(error)}`;
      const peers = [error.code === "io" || error.code === "config" ? this.rank : peer];
      return this.events.failed(new SilvicError(error.code, text, { rank: this.rank, peers, cause: error.cause }));
    }
    this.unreachable.set(peer, { error: error.cause instanceof Error ? error.cause : error, final });
    this.events.changed();
  }

  private adopt(stream: FrameStream): MessageStream {
    this.life.signal.throwIfAborted();
    return new MessageStream(this.network, stream, LARGEST_NOTICE);
  }

  private opened(kind: LinkKind, peer: number, stream: FrameStream): void {
    if (this.life.signal.aborted) return stream.destroy();
    this.pair(peer).streams.set(kind, stream);
    this.offerLinks(peer);
  }

  private offerLinks(peer: number): void {
    const { reading, writing, streams, needed } = this.pair(peer);
    if (!reading || !writing) return;
    for (const [kind, stream] of streams) {
      if (this.links[kind][peer]) continue;
      if (needed.delete(kind) && needed.size === 0) {
        this.awaited.delete(peer);
        if (!this.refused.has(peer) && !this.unreachable.get(peer)?.final) this.unreachable.delete(peer);
      }
      this.events.linked((this.links[kind][peer] = { peer, stream, socket: stream }), kind);
    }
  }

  private pair(peer: number): Pair {
    if (!this.pairs.has(peer)) this.pairs.set(peer, new Pair(this.rank < peer));
    return this.pairs.get(peer)!;
  }
}
