/** Calls that wait their turn, and what the failure detector needs to know of them. */

import type { Break, Links, Wait } from "@silvic/sys/internal";
import type { Call } from "./call.js";
import { Fifo } from "./fifo.js";

/** The peer of a queue of messages; undefined for collectives. */
export type Partner = number | "any" | undefined;

export abstract class PendingCalls {
  /** The call that is running. */
  head: Call | undefined = undefined;
  beganAt = 0;
  /** When anything last moved. */
  movedAt = 0;

  /** Those behind the head. */
  protected readonly waiting = new Fifo<Call>();
  /** Calls with deadlines, as a monotonic queue: the first is due soonest. */
  private readonly timed = new Fifo<Call>();

  constructor(
    readonly links: Links,
    readonly partner: Partner,
  ) {}

  /** The number of the head, or of the last call if there is none. */
  abstract readonly begun: number;
  abstract readonly broken: Break | undefined;
  abstract awaited(): Wait[];

  get busy(): boolean {
    return this.head !== undefined;
  }

  /** The call, running or queued, whose deadline comes first. */
  get soonest(): Call | undefined {
    return this.timed.first;
  }

  /** Empties the queue, and returns its calls for the owner to reject. */
  abandon(): Call[] {
    const calls = [this.head, ...this.waiting.drain()].filter((call): call is Call => call?.over === false);
    this.head = undefined;
    this.timed.drain();
    return calls;
  }

  protected watchDeadline(call: Call): void {
    if (call.limits?.timeout === undefined) return;
    while ((this.timed.last?.deadline ?? -Infinity) > call.deadline) this.timed.pop();
    this.timed.push(call);
  }

  protected forgetDeadline(call: Call): void {
    if (this.timed.first === call) this.timed.shift();
  }
}
