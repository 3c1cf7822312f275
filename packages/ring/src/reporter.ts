/** Tells subscribers and the trace what one group does. */

import type { SilvicError } from "@silvic/wire";
import { type CallEvent, channels, type GroupEvent } from "./diagnostics.js";
import type { Call } from "./execution/call.js";
import type { PendingCalls } from "./execution/pending.js";
import { Receive } from "./messages/receives.js";
import type { Trace } from "./trace.js";

type Position = Pick<PendingCalls, "begun" | "partner">;

export class Reporter {
  constructor(
    readonly group: string,
    private readonly rank: number,
    readonly trace: Trace | undefined,
  ) {}

  /** Whether anyone wants to hear of each call. */
  get observed(): boolean {
    return this.trace !== undefined || channels.callStart.hasSubscribers || channels.callEnd.hasSubscribers;
  }

  callStart(queue: PendingCalls): void {
    if (this.trace || channels.callStart.hasSubscribers) this.call("callStart", queue, queue.head!, {});
  }

  callEnd(queue: Position, call: Call, milliseconds: number, error?: SilvicError): void {
    if (this.trace || channels.callEnd.hasSubscribers) this.call("callEnd", queue, call, { milliseconds, error });
  }

  /** For a queue that is about to be emptied: returns the function that reports its head's failure. */
  prepareEnd({ head, begun, partner, beganAt }: PendingCalls, now: number, error: SilvicError): () => void {
    return () => this.callEnd({ begun, partner }, head!, now - beganAt, error);
  }

  publish(kind: keyof typeof channels, fields: object): void {
    const event: GroupEvent = { group: this.group, rank: this.rank, ...fields };
    this.trace?.record(kind, event);
    channels[kind].publish(event);
  }

  private call(kind: "callStart" | "callEnd", queue: Position, call: Call, more: Partial<CallEvent>): void {
    // The join's own two calls are not the program's.
    if (queue.begun < 1) return;
    const collective = call.name.split("(")[0];
    // A recv from any rank begins and ends under that name, whoever turns out to send.
    const peer = call instanceof Receive ? call.from : queue.partner;
    this.publish(kind, {
      sequence: queue.begun,
      collective,
      call: call.name,
      label: call.limits?.label,
      peer,
      ...more,
    });
  }
}
