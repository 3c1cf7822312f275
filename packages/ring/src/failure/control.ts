/**
 * What a group's ranks tell each other beside their data. A rank's own notices go on all its control connections.
 * Those of others it passes on once, and only to its nearest peer each way round the ring, so a notice costs a rank a
 * few messages however many links it has, and no single busy rank holds it up.
 */

import type { MessageStream } from "@silvic/rendezvous/internal";
import { type Cause, encodeJson, encodeMessage } from "@silvic/wire/internal";
import { decodeNotice, type Goodbye, type ControlNotice, type Status } from "../protocol/notice.js";
import { wrap } from "../schedules/schedule.js";
import { addRow, OwnStatus } from "./own-status.js";

export interface ControlEvents {
  aborted(cause: Cause): void;
  departed(goodbye: Goodbye): void;
  /** A connection ended with no goodbye. */
  lost(peer: number, error: Error): void;
  /** Every rank has answered a round of asking. */
  heard(): void;
  /** This rank's own, with the counts of all its links. */
  status(round: number): Status;
  now(): number;
}

export class Control {
  readonly goodbyes = new Map<number, Goodbye>();
  /** The latest from each rank. */
  readonly statuses = new Map<number, Status>();
  round = 0;
  roundBeganAt = -Infinity;
  /** When the last status came. */
  heardAt = -Infinity;
  private answers = 0;
  private own: OwnStatus | undefined;
  private readonly writers = new Map<number, MessageStream>();
  /** The peers to which others' notices are passed; found when first needed. */
  private relays: number[] | undefined;

  constructor(
    private readonly rank: number,
    private readonly world: number,
    private readonly events: ControlEvents,
  ) {}

  read(peer: number, connection: MessageStream): void {
    connection.follow(
      (message) => this.receive(peer, decodeNotice(message, this.world), message),
      (error) => this.goodbyes.has(peer) || this.events.lost(peer, error),
    );
  }

  /** A newcomer is told what it has missed: by a neighbour in the ring, all of it. */
  write(peer: number, connection: MessageStream): void {
    this.writers.set(peer, connection);
    this.relays = undefined;
    const neighbour = [1, -1].some((step) => wrap(this.rank + step, this.world) === peer);
    const answers = neighbour ? [...this.statuses.values()].filter(({ round }) => round === this.round) : [];
    const missed = [...(this.own ? [this.own.told] : []), ...answers, ...this.goodbyes.values()];
    for (const notice of missed) connection.post(encode(notice));
  }

  /** A failed write means nothing: the peer may have left in good order, and says so on the other connection. */
  tell(notice: ControlNotice): void {
    const message = encode(notice);
    for (const [peer, connection] of this.writers) if (!this.goodbyes.has(peer)) connection.post(message);
  }

  /** Asks every rank where it is, by saying where this one is. */
  beginRound(round = this.round + 1): void {
    this.round = round;
    this.roundBeganAt = this.events.now();
    this.answers = 0;
    this.own = new OwnStatus(this.events.status(round));
    for (const status of this.statuses.values()) this.own.owe(status);
    this.tell(this.own.told);
  }

  private receive(from: number, notice: ControlNotice, body: Uint8Array): void {
    if (notice.kind === "abort") return this.events.aborted(notice.cause);
    const { rank } = notice;
    if (rank === this.rank) return;
    const known = this.statuses.get(rank);
    if (notice.kind === "goodbye") {
      if (this.goodbyes.has(rank)) return;
      this.goodbyes.set(rank, notice);
      if (this.relays?.includes(rank)) this.relays = undefined;
      this.relay(body, from, rank);
      this.events.departed(notice);
    } else if (notice.kind === "owed") {
      if (known?.round === notice.round && addRow(known[notice.links], notice.row)) this.relay(body, from, rank);
    } else if (notice.round > (known?.round ?? 0)) {
      this.statuses.set(rank, notice);
      this.heardAt = this.events.now();
      this.relay(body, from, rank);
      if (notice.round > this.round) this.beginRound(notice.round);
      else for (const owed of this.own!.owe(notice)) this.tell(owed);
      if (notice.round === this.round && ++this.answers + this.goodbyes.size >= this.world - 1) this.events.heard();
    }
  }

  private relay(body: Uint8Array, from: number, origin: number): void {
    const message = encodeMessage([body]);
    for (const peer of (this.relays ??= this.nearest())) {
      if (peer !== from && peer !== origin) this.writers.get(peer)!.post(message);
    }
  }

  /** The first peer each way round the ring that is connected and has not left. */
  private nearest(): number[] {
    const ahead = (peer: number): number => wrap(peer - this.rank, this.world);
    const peers = [...this.writers.keys()].filter((peer) => !this.goodbyes.has(peer));
    peers.sort((a, b) => ahead(a) - ahead(b));
    return peers.length > 2 ? [peers[0]!, peers.at(-1)!] : peers;
  }
}

function encode(notice: ControlNotice): Uint8Array {
  return encodeMessage([encodeJson(notice)]);
}
