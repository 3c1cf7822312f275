/** The messages of one sender: reading them off their link, in order. */

import { type Execution, Notifier, type View, WrongFrame } from "@silvic/sys/internal";
import { NO_ARRAY, type Plan, type Stage, stageOf } from "../execution/plan.js";
import { type Envelope, MessagePlans, type MessageType } from "./envelope.js";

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
  /** The message whose envelope has been read. No more of it is read unless it has room. */
  next: Message | undefined = undefined;
  /** Told when `next` is given room. */
  readonly unblocked = new Notifier();

  private readonly plans: MessagePlans;
  private readonly peek: Stage;

  constructor(
    readonly peer: number,
    readonly execution: Execution<Plan>,
    private readonly sorter: Sorter,
  ) {
    this.plans = new MessagePlans("receive", peer);
    this.peek = stageOf(this.plans.peek, NO_ARRAY);
  }

  /** Whether the next message has nowhere to go, and so holds up those behind it. */
  get blocked(): boolean {
    return this.next !== undefined && this.next.room === undefined;
  }

  /** Reads on, to the end of one message at most. Returns whether anything moved. */
  read(patience: number, crowded: boolean): boolean {
    const { execution } = this;
    let moved = !this.next && this.readEnvelope(patience, crowded);
    const message = this.next;
    if (!message) return moved;
    if (!message.room) {
      if (!(message.room = this.sorter.roomFor(this, message))) return moved;
      this.unblocked.notify();
      execution.load(stageOf(this.plans.planFor(message.tag, message.type!), message.room), this.count + 1);
      moved = true;
    }
    moved = execution.advance(patience, crowded) || moved;
    if (execution.asking) throw new WrongFrame(this.peer, execution.offer!.header);
    if (!execution.done) return moved;
    execution.unload();
    this.next = undefined;
    this.count++;
    this.sorter.arrived(this, message);
    return true;
  }

  /**
   * The short way, for a recv that nothing else competes with: whether the next message had this tag and type, fitted, and
   * came in time. If not, the recv must be submitted at once, as a part of its message may be in `array`.
   */
  takeAtOnce(tag: number, type: MessageType, array: View, patience: number, crowded: boolean): boolean {
    if (
      !this.execution.runAtOnce!(this.plans.planFor(tag, type), 0, array, undefined, this.count + 1, patience, crowded)
    )
      return false;
    this.count++;
    return true;
  }

  private readEnvelope(patience: number, crowded: boolean): boolean {
    const { execution } = this;
    let { offer } = execution;
    let moved = offer !== undefined;
    if (!offer) {
      execution.load(this.peek, this.count + 1);
      moved = execution.advance(patience, crowded);
      offer = execution.offer;
    }
    if (offer) this.next = this.plans.open(offer, this.count + 1);
    return moved;
  }
}
