/** The recvs that wait for one sender, or for any, with one tag; or a single probe. */

import { READABLE } from "@silvic/sys";
import type { Break, Links, View, Wait } from "@silvic/sys/internal";
import { Call, type CallLimits } from "../execution/call.js";
import { PendingCalls } from "../execution/pending.js";
import { stageOf } from "../execution/plan.js";
import { MessagePlans, type MessageType } from "./envelope.js";
import type { Sender } from "./matcher.js";

const NO_STAGE = stageOf(new MessagePlans("receive", 0).peek);

export class Receive extends Call {
  /** Its number among the group's recvs and probes. Of two that fit a message, the earlier gets it. */
  number = 0;
  /** When a probe gives up, and the group goes on. */
  until = Infinity;

  /** `type` is undefined for a probe, and `array` for all but a recv of an array. */
  constructor(
    readonly from: Sender,
    readonly tag: number,
    readonly type: MessageType | undefined,
    readonly array: View | undefined,
    readonly room: number,
    limits: CallLimits | undefined,
  ) {
    super([NO_STAGE], () => undefined, limits, array);
  }

  override get name(): string {
    const where = `from ${this.from}${this.tag === 0 ? "" : `, tag ${this.tag}`}`;
    return this.array
      ? `recv(${this.type} × ${this.room}, ${where})`
      : `${this.type ? "recvObject" : "probe"}(${where})`;
  }
}

export class Receives extends PendingCalls {
  declare head: Receive | undefined;
  declare readonly partner: Sender;

  constructor(
    links: Links,
    from: Sender,
    private readonly breakFor: (from: Sender) => Break | undefined,
  ) {
    super(links, from);
  }

  get begun(): number {
    return this.head?.number ?? 0;
  }

  get broken(): Break | undefined {
    return this.breakFor(this.partner);
  }

  awaited(): Wait[] {
    return this.partner === "any" ? [] : [{ peer: this.partner, events: READABLE }];
  }

  /** Returns whether it is the head. */
  push(call: Receive, now: number): boolean {
    this.watchDeadline(call);
    if (this.head) this.waiting.push(call);
    else [this.head, this.beganAt, this.movedAt] = [call, now, now];
    return this.head === call;
  }

  /** Takes the head off. */
  shift(now: number): void {
    this.forgetDeadline(this.head!);
    this.head = this.waiting.shift() as Receive | undefined;
    this.beganAt = this.movedAt = now;
  }
}
