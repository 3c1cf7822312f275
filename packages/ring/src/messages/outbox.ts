/** The messages to one peer, in order, on a link of their own. */

import type { Links, View } from "@silvic/sys/internal";
import { Call, type CallLimits } from "../execution/call.js";
import { stageOf } from "../execution/plan.js";
import { CallQueue, type QueueOwner } from "../execution/queue.js";
import { MessagePlans, type MessageType } from "./envelope.js";

/** A message this short that has to wait is copied, so a program that reuses its array too early still sends what it meant. */
const COPIED_BYTES = 112;

export interface OutboxOwner extends QueueOwner {
  /** Whether a call could be made without being checked or reported. */
  isQuiet(limits: CallLimits | undefined): boolean;
  submit<T>(call: Call<T>, queue: CallQueue): Promise<T>;
}

export class Outbox {
  readonly queue: CallQueue;
  private readonly plans: MessagePlans;

  constructor(
    private readonly owner: OutboxOwner,
    links: Links,
    private readonly peer: number,
  ) {
    this.queue = new CallQueue(owner, links, peer);
    this.plans = new MessagePlans("send", peer);
  }

  /** Nothing if it is done already. */
  send(
    data: View,
    type: MessageType,
    length: number,
    tag: number,
    limits: CallLimits | undefined,
  ): Promise<void> | undefined {
    const plan = this.plans.planFor(tag, type);
    if (this.owner.isQuiet(limits) && this.queue.runAtOnce(plan, 0, data, undefined)) return undefined;
    const kept = data.byteLength <= COPIED_BYTES ? Buffer.copyBytesFrom(data as Uint8Array) : data;
    const call = Call.single(stageOf(plan, kept), undefined, limits);
    call.title = nameSend(type, length, this.peer, tag);
    return this.owner.submit(call, this.queue);
  }

  /** The promise of a send that was done already. */
  sent(): Promise<void> {
    return this.owner.engine.settled(undefined, this.queue.movedAt);
  }
}

export function nameSend(type: MessageType | undefined, length: number, to: number, tag: number): string {
  const where = `to ${to}${tag === 0 ? "" : `, tag ${tag}`}`;
  return type === "object" ? `sendObject(${where})` : `send(${type} × ${length}, ${where})`;
}
