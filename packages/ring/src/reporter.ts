/** Tells subscribers and the trace what one group does. */

import type { SilvicError } from "@silvic/wire";
import { type CallEvent, channels, type GroupEvent } from "./diagnostics.js";
import type { Call } from "./execution/call.js";
import type { CallQueue } from "./execution/queue.js";
import type { Trace } from "./trace.js";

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

  callStart(queue: CallQueue): void {
    if (this.trace || channels.callStart.hasSubscribers) this.call("callStart", queue, queue.head!, {});
  }

  callEnd(queue: CallQueue, call: Call, milliseconds: number, error?: SilvicError): void {
    if (this.trace || channels.callEnd.hasSubscribers) this.call("callEnd", queue, call, { milliseconds, error });
  }

  publish(kind: keyof typeof channels, fields: object): void {
    const event: GroupEvent = { group: this.group, rank: this.rank, ...fields };
    this.trace?.record(kind, event);
    channels[kind].publish(event);
  }

  private call(kind: "callStart" | "callEnd", queue: CallQueue, call: Call, more: Partial<CallEvent>): void {
    // The join's own two calls are not the program's.
    if (queue.begun < 1) return;
    const collective = call.label?.split("(")[0] ?? call.signature.collective;
    this.publish(kind, { sequence: queue.begun, collective, call: call.name, peer: queue.partner, ...more });
  }
}
