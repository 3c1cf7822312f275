/** The messages of one sender: reading them off their link, in order. */

import { COPY, type Execution, type Kernels, Notifier, type View } from "@silvic/sys/internal";
import { NO_ARRAY, type Plan, type Stage, stageOf } from "../execution/plan.js";
import {
  emptyEnvelope,
  type Envelope,
  INLINE_AT,
  INLINE_BYTES,
  messagePlan,
  type MessageType,
  readEnvelope,
} from "./envelope.js";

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

  private readonly envelope = emptyEnvelope();
  private readonly envelopeStage: Stage;
  private readonly elementsPlan: Plan;
  private loaded = false;

  constructor(
    readonly peer: number,
    readonly execution: Execution<Plan>,
    private readonly kernels: Kernels,
    private readonly sorter: Sorter,
  ) {
    this.envelopeStage = stageOf(messagePlan("receive", peer, ["envelope"]), NO_ARRAY, this.envelope);
    this.elementsPlan = messagePlan("receive", peer, ["elements"]);
  }

  /** Whether the next message has nowhere to go, and so holds up those behind it. */
  get blocked(): boolean {
    return this.next !== undefined && this.next.room === undefined;
  }

  /** Reads on, to the end of one message at most. Returns whether anything moved. */
  read(patience: number, crowded: boolean): boolean {
    const { execution, envelope } = this;
    let moved = !this.next && this.readEnvelope(patience, crowded);
    const message = this.next;
    if (!message) return moved;
    const { bytes } = message;
    if (!message.room) {
      if (!(message.room = this.sorter.roomFor(this, message))) return moved;
      this.unblocked.notify();
      if (bytes <= INLINE_BYTES) this.kernels.fold(COPY, message.room, 0, envelope, INLINE_AT, bytes);
      else execution.load(stageOf(this.elementsPlan, message.room, undefined, bytes), this.count + 1);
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

  /**
   * The short way, for a recv that nothing else competes with: the length of a short message of this tag and type that
   * comes in time and fits, which is then in `array`. Any other is left as `next`.
   */
  takeShort(tag: number, type: MessageType, array: View, patience: number, crowded: boolean): number | undefined {
    if (this.next) return undefined;
    this.readEnvelope(patience, crowded);
    const message = this.next as Message | undefined;
    if (message?.tag !== tag || message.type !== type || message.bytes > Math.min(INLINE_BYTES, array.byteLength))
      return undefined;
    this.kernels.fold(COPY, array, 0, this.envelope, INLINE_AT, message.bytes);
    this.next = undefined;
    this.count++;
    return message.length;
  }

  private readEnvelope(patience: number, crowded: boolean): boolean {
    const { execution } = this;
    if (!this.loaded) execution.load(this.envelopeStage, this.count + 1);
    const moved = execution.advance(patience, crowded);
    this.loaded = !execution.done;
    if (execution.done) this.next = readEnvelope(this.envelope);
    return moved;
  }
}
