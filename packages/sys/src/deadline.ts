/** The one deadline that an operation's every wait shares, with the signal that can end them early. */

import { setMaxListeners } from "node:events";
import type { Interest, Network } from "./network.js";

/** Thrown by a wait that ran out. Whoever knows what was waited for turns it into an error for users. */
export class Expired extends Error {}

const FINISHED = new Error("the operation is over");

export class Deadline {
  /** Made on first use: an AbortSignal costs as much as a short handshake, and many deadlines never wait. */
  private controller: AbortController | undefined;

  private constructor(
    readonly network: Network,
    private readonly end: number,
    /** "within 60 s", for messages. */
    readonly within: string,
    private readonly ref: boolean,
  ) {}

  get signal(): AbortSignal {
    return this.control().signal;
  }

  private control(): AbortController {
    if (!this.controller) setMaxListeners(0, (this.controller = new AbortController()).signal);
    return this.controller;
  }

  /** For work that a caller waits for. */
  static foreground(network: Network, timeout: number, within: string): Deadline {
    return new Deadline(network, network.now() + timeout, within, true);
  }

  /** For work in the background, which does not keep the process alive. */
  static background(network: Network, timeout = Infinity): Deadline {
    return new Deadline(network, network.now() + timeout, "in time", false);
  }

  /** Runs a part of the operation that can be cancelled by itself. `end` gives it another end, in milliseconds from now. */
  scope<T>(work: (deadline: Deadline) => Promise<T>, end?: number): Promise<T> {
    const part = new Deadline(
      this.network,
      end === undefined ? this.end : this.network.now() + end,
      this.within,
      this.ref,
    );
    return part.follow(this.signal, (reason) => reason, work);
  }

  /** Runs `work`, and then cancels whatever it has left waiting. If `signal` aborts, waits throw its translated reason. */
  async follow<T>(
    signal: AbortSignal | undefined,
    translate: (reason: unknown) => unknown,
    work: (deadline: Deadline) => Promise<T>,
  ): Promise<T> {
    const cancel = (): void => this.cancel(translate(signal?.reason));
    if (signal?.aborted) throw translate(signal.reason);
    signal?.addEventListener("abort", cancel);
    try {
      return await work(this);
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.cancel();
    }
  }

  /** Every wait, now and later, throws `reason`. */
  cancel(reason: unknown = FINISHED): void {
    this.control().abort(reason);
  }

  get remaining(): number {
    return Math.max(0, this.end - this.network.now());
  }

  /** The options for one of the network's waits that is to take at most `longest`. */
  limits(longest = Infinity): { timeout: number; signal: AbortSignal; ref: boolean } {
    return { timeout: Math.min(longest, this.remaining), signal: this.signal, ref: this.ref };
  }

  async until(socket: Interest["socket"], events: number): Promise<void> {
    const [ready] = await this.network.wait([{ socket, events }], this.limits());
    if (!ready) throw new Expired();
  }

  async sleep(milliseconds: number): Promise<void> {
    const cutShort = milliseconds >= this.remaining;
    await this.network.wait([], this.limits(milliseconds));
    if (cutShort) throw new Expired();
  }

  /** For a promise that cannot be cancelled: it is left to itself when the time is up. */
  race<T>(promise: Promise<T>): Promise<T> {
    promise.catch(() => {});
    return this.scope((part) => Promise.race([promise, part.sleep(Infinity) as Promise<never>]));
  }
}
