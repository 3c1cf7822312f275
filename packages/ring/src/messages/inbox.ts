/** The messages of one sender: reading them off their link in order, and holding those that nobody has asked for yet. */

import { Notifier } from "@silvic/rendezvous/internal";
import { COPY, type Kernels, type View } from "@silvic/sys/internal";
import type { Execution } from "../execution/execution.js";
import { Fifo } from "../execution/fifo.js";
import { NO_ARRAY, type Plan } from "../execution/plan.js";
import { emptyEnvelope, type Envelope, INLINE_AT, INLINE_BYTES, messagePlan, readEnvelope } from "./envelope.js";

export interface Message extends Envelope {
  /** Where its elements go, once that is settled. */
  room?: View | undefined;
}

/** Who decides where messages go. */
export interface Sorter {
  /** Room for the message that is next on the link, if it is to be read now. */
  roomFor(inbox: Inbox, message: Message): View | undefined;
  /** It has been read whole. */
  arrived(inbox: Inbox, message: Message): void;
}

export class Inbox {
  /** How many messages have been read whole. */
  count = 0;
  /** The message whose envelope has been read, and no more than that unless it has room. */
  next: Message | undefined = undefined;
  /** Told when `next` is given room. */
  readonly unblocked = new Notifier();

  private readonly held = new Map<number, Fifo<Message>>();
  private readonly envelope = emptyEnvelope();
  private readonly plans: { envelope: Plan; elements: Plan };
  private loaded = false;

  constructor(
    readonly peer: number,
    readonly execution: Execution,
    private readonly kernels: Kernels,
    private readonly sorter: Sorter,
  ) {
    this.plans = {
      envelope: messagePlan("receive", peer, ["envelope"]),
      elements: messagePlan("receive", peer, ["elements"]),
    };
  }

  /** Whether the next message has nowhere to go, and so holds up those behind it. */
  get blocked(): boolean {
    return this.next !== undefined && this.next.room === undefined;
  }

  /** Reads on, to the end of one message at most. Returns whether anything moved. */
  read(patience: number, crowded: boolean): boolean {
    const { execution, envelope } = this;
    let moved = false;
    if (!this.next) {
      if (!this.loaded)
        execution.load({ plan: this.plans.envelope, stretch: 0, data: NO_ARRAY, out: envelope }, this.count + 1);
      this.loaded = true;
      moved = execution.advance(patience, crowded);
      if (!execution.done) return moved;
      this.loaded = false;
      this.next = readEnvelope(envelope);
    }
    const message = this.next;
    const { bytes } = message;
    if (!message.room) {
      if (!(message.room = this.sorter.roomFor(this, message))) return moved;
      this.unblocked.notify();
      if (bytes <= INLINE_BYTES) this.kernels.fold(COPY, message.room, 0, envelope, INLINE_AT, bytes);
      else
        execution.load(
          { plan: this.plans.elements, stretch: bytes, data: message.room, out: NO_ARRAY },
          this.count + 1,
        );
      moved = true;
    }
    if (bytes > INLINE_BYTES) {
      moved = execution.advance(patience, crowded) || moved;
      if (!execution.done) return moved;
      execution.unload();
    }
    this.next = undefined;
    this.count++;
    this.sorter.arrived(this, message);
    return true;
  }

  hold(message: Message): void {
    if (!this.held.has(message.tag)) this.held.set(message.tag, new Fifo());
    this.held.get(message.tag)!.push(message);
  }

  /** The first message of this tag that no recv has taken, held or still on the link. */
  peek(tag: number): Message | undefined {
    return this.held.get(tag)?.first ?? (this.blocked && this.next!.tag === tag ? this.next : undefined);
  }

  takeHeld(tag: number): Message | undefined {
    const messages = this.held.get(tag);
    const message = messages?.shift();
    if (messages && !messages.first) this.held.delete(tag);
    return message;
  }
}
