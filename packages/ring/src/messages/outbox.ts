/** The messages to one peer, in order, on a link of their own. */

import { COPY, type Links, type View } from "@silvic/sys/internal";
import { Call, type CallLimits } from "../execution/call.js";
import { type Plan, stageOf } from "../execution/plan.js";
import { CallQueue, type QueueOwner } from "../execution/queue.js";
import { emptyEnvelope, INLINE_AT, INLINE_BYTES, messagePlan, type MessageType, writeEnvelope } from "./envelope.js";

export interface OutboxOwner extends QueueOwner {
  /** Whether a call could be made without being checked or reported. */
  isQuiet(limits: CallLimits | undefined): boolean;
  submit<T>(call: Call<T>, queue: CallQueue): Promise<T>;
}

export class Outbox {
  readonly queue: CallQueue;
  private readonly envelope = emptyEnvelope();
  private readonly plans: { inline: Plan; apart: Plan };

  constructor(
    private readonly owner: OutboxOwner,
    links: Links,
    private readonly peer: number,
  ) {
    this.queue = new CallQueue(owner, links, peer);
    this.plans = {
      inline: messagePlan("send", peer, ["envelope"]),
      apart: messagePlan("send", peer, ["envelope", "elements"]),
    };
  }

  send(data: View, type: MessageType, length: number, tag: number, limits: CallLimits | undefined): Promise<void> {
    const { owner, queue, envelope } = this;
    const bytes = data.byteLength;
    const plan = bytes <= INLINE_BYTES ? this.plans.inline : this.plans.apart;
    writeEnvelope(envelope.fill(0), tag, type, length);
    if (bytes <= INLINE_BYTES) owner.network.kernels.fold(COPY, envelope, INLINE_AT, data, 0, bytes);
    if (owner.isQuiet(limits) && queue.runAtOnce(plan, bytes, data, envelope))
      return owner.engine.settled(undefined, queue.movedAt);
    const call = Call.single(stageOf(plan, data, envelope.slice(), bytes), undefined, limits);
    call.title = nameSend(type, length, this.peer, tag);
    return owner.submit(call, queue);
  }
}

export function nameSend(type: MessageType | undefined, length: number, to: number, tag: number): string {
  const where = `to ${to}${tag === 0 ? "" : `, tag ${tag}`}`;
  return type === "object" ? `sendObject(${where})` : `send(${type} × ${length}, ${where})`;
}
