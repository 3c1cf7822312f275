/**
 * What a group's ranks tell each other beside their data. Each notice is passed on once, on every control connection,
 * so it reaches all ranks both ways round the ring, and no single busy rank holds it up.
 */

import type { MessageStream } from "@silvic/rendezvous/internal";
import { type Cause, decodeNotice, encodeJson, encodeMessage } from "@silvic/wire/internal";
import type { Goodbye, Notice, Status } from "@silvic/wire/internal";

export interface ControlEvents {
  aborted(cause: Cause): void;
  departed(goodbye: Goodbye): void;
  /** A connection ended with no goodbye. */
  lost(peer: number, error: Error): void;
  /** A status has come. */
  heard(): void;
  /** This rank's own, for a round of asking. */
  status(round: number): Status;
  now(): number;
}

export class Control {
  readonly goodbyes = new Map<number, Goodbye>();
  /** The latest from each rank. */
  readonly statuses = new Map<number, Status>();
  round = 0;
  roundBeganAt = -Infinity;
  private readonly writers = new Map<number, MessageStream>();

  constructor(
    private readonly rank: number,
    private readonly world: number,
    private readonly events: ControlEvents,
  ) {}

  read(peer: number, connection: MessageStream): void {
    connection.follow(
      (message) => this.receive(peer, decodeNotice(message, this.world)),
      (error) => this.goodbyes.has(peer) || this.events.lost(peer, error),
    );
  }

  /** A newcomer is told what it has missed. */
  write(peer: number, connection: MessageStream): void {
    this.writers.set(peer, connection);
    for (const goodbye of this.goodbyes.values()) connection.post(encode(goodbye));
    if (this.round > 0) connection.post(encode(this.events.status(this.round)));
  }

  /** A failed write means nothing: the peer may have left in good order, and says so on the other connection. */
  tell(notice: Notice, except?: number): void {
    const message = encode(notice);
    for (const [peer, connection] of this.writers) {
      if (peer !== except && !this.goodbyes.has(peer)) connection.post(message);
    }
  }

  /** Asks every rank where it is, by saying where this one is. */
  beginRound(round = this.round + 1): void {
    this.round = round;
    this.roundBeganAt = this.events.now();
    this.tell(this.events.status(round));
  }

  private receive(from: number, notice: Notice): void {
    if (notice.kind === "abort") return this.events.aborted(notice.cause);
    if (notice.rank === this.rank) return;
    if (notice.kind === "goodbye") {
      if (this.goodbyes.has(notice.rank)) return;
      this.goodbyes.set(notice.rank, notice);
      this.tell(notice, from);
      return this.events.departed(notice);
    }
    if (notice.round <= (this.statuses.get(notice.rank)?.round ?? 0)) return;
    this.statuses.set(notice.rank, notice);
    this.tell(notice, from);
    if (notice.round > this.round) this.beginRound(notice.round);
    this.events.heard();
  }
}

function encode(notice: Notice): Uint8Array {
  return encodeMessage([encodeJson(notice)]);
}
