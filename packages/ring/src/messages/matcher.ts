/**
 * Which recv gets which message, and which messages are held meanwhile. Nothing here reads, writes or waits.
 *
 * A message goes to the earliest recv that names its tag, and its sender or "any". If there is none, it is held if it is
 * small or stands in the way of a message that is waited for, until the group holds its limit.
 */

import { Fifo } from "../execution/fifo.js";
import type { Envelope, MessageType } from "./envelope.js";

export type Sender = number | "any";

/** A message up to this size is held as soon as it comes. */
const SMALL_BYTES = 64 * 1024;

/** The most that a group holds, where each message counts for this much more than its bytes. */
const [MOST_HELD_BYTES, BYTES_A_MESSAGE] = [64 * 2 ** 20, 256];

/** A recv or a probe. */
export interface Request {
  readonly from: Sender;
  readonly tag: number;
  /** Its number among the group's requests. */
  readonly number: number;
}

/** The recvs of one sender and tag, of which the head is the earliest; or a single probe. */
export interface Line {
  readonly head: Request | undefined;
}

export class Matcher<L extends Line, M extends Envelope> {
  readonly probes = new Set<L>();
  /** By sender and tag. A sender for whom no recv waits has no entry, and likewise one of whom nothing is held. */
  private readonly waiting = new Map<Sender, Map<number, L>>();
  private readonly held = new Map<number, Map<number, Fifo<M>>>();
  private heldBytes = 0;
  /** The sender that last served a recv from any rank. */
  private lastServed: number | undefined = undefined;

  get busy(): boolean {
    return this.waiting.size + this.probes.size > 0;
  }

  /** Those of the recvs that wait. */
  get lines(): L[] {
    return [...this.waiting.values()].flatMap((byTag) => [...byTag.values()]);
  }

  lineOf({ from, tag }: Request): L | undefined {
    return this.waiting.get(from)?.get(tag);
  }

  /** The line that a new recv is to join. */
  join(recv: Request, fresh: () => L): L {
    const line = this.lineOf(recv) ?? fresh();
    this.waiting.set(recv.from, (this.waiting.get(recv.from) ?? new Map<number, L>()).set(recv.tag, line));
    return line;
  }

  /** The line whose head gets this sender's next message of this tag. */
  lineFor(peer: number, tag: number): L | undefined {
    const [named, any] = [this.waiting.get(peer)?.get(tag), this.waiting.get("any")?.get(tag)];
    return named && any ? (named.head!.number < any.head!.number ? named : any) : (named ?? any);
  }

  /** For a recv that has got a message of this peer, and has been taken off its line. */
  served({ from, tag }: Request, peer: number): void {
    const byTag = this.waiting.get(from)!;
    if (!byTag.get(tag)!.head) byTag.delete(tag);
    if (byTag.size === 0) this.waiting.delete(from);
    if (from === "any") this.lastServed = peer;
  }

  /** Whether a recv or a probe waits for this sender. Of "any", it asks for those that wait for any. */
  awaits(sender: Sender): boolean {
    if (this.waiting.has(sender) || this.waiting.has("any")) return true;
    for (const { head } of this.probes) if (head!.from === "any" || head!.from === sender) return true;
    return false;
  }

  /** The senders in the order in which "any" turns to them, which begins after the last that was served. */
  inTurn<S extends { peer: number }>(senders: S[]): S[] {
    const first = senders.findIndex(({ peer }) => peer === this.lastServed) + 1;
    return [...senders.slice(first), ...senders.slice(0, first)];
  }

  /** Whether a message that no recv waits for is to be read and held. If so, it counts towards the limit from now on. */
  reserve(peer: number, { bytes }: Envelope): boolean {
    const after = this.heldBytes + bytes + BYTES_A_MESSAGE;
    if (after > MOST_HELD_BYTES || (bytes > SMALL_BYTES && !this.awaits(peer))) return false;
    this.heldBytes = after;
    return true;
  }

  hold(peer: number, message: M): void {
    const byTag = this.held.get(peer) ?? new Map<number, Fifo<M>>();
    const messages = byTag.get(message.tag) ?? new Fifo();
    messages.push(message);
    this.held.set(peer, byTag.set(message.tag, messages));
  }

  holds(peer: number): boolean {
    return this.held.has(peer);
  }

  takeHeld(peer: number, tag: number): M | undefined {
    const byTag = this.held.get(peer);
    const message = byTag?.get(tag)?.shift();
    if (!byTag || !message) return undefined;
    if (!byTag.get(tag)!.first) byTag.delete(tag);
    if (byTag.size === 0) this.held.delete(peer);
    this.heldBytes -= message.bytes + BYTES_A_MESSAGE;
    return message;
  }

  /** The message of this peer that answers a probe: the first that is held, or else `unread`, which is on the link. */
  answerTo({ from, tag }: Request, peer: number, unread: M | undefined): M | undefined {
    if (from !== "any" && from !== peer) return undefined;
    return this.held.get(peer)?.get(tag)?.first ?? (unread?.tag === tag ? unread : undefined);
  }

  /** Forgets all recvs and probes. */
  clear(): void {
    this.waiting.clear();
    this.probes.clear();
  }
}

/** Whether a message fits a recv of this type that has room for so many elements. */
export function fits(message: Envelope, type: MessageType | undefined, room: number): boolean {
  return message.type === type && message.length <= room;
}
