/** The one deadline that an operation's every wait shares, with the signal that can end them early. */

import { setMaxListeners } from "node:events";
import type { Interest, Limits } from "@silvic/sys";
import type { Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameDuration, nameValue } from "@silvic/wire/internal";

const DEFAULT_TIMEOUT_MS = 60_000;

/** Thrown by a wait that ran out. Whoever knows what was waited for turns it into a `SilvicError`. */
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

  /** Runs an operation under its caller's limits. Whatever it leaves waiting is cancelled. */
  static async run<T>(
    network: Network,
    limits: Limits,
    rank: number | undefined,
    work: (deadline: Deadline) => Promise<T>,
  ): Promise<T> {
    const { timeout = DEFAULT_TIMEOUT_MS, signal } = checkLimits(limits, rank);
    const deadline = new Deadline(network, network.now() + timeout, `within ${nameDuration(timeout)}`, true);
    return deadline.follow(signal, (reason) => abortedBy(reason, rank), work);
  }

  /** For work in the background, which does not keep the process alive. */
  static background(network: Network, timeout = Infinity): Deadline {
    return new Deadline(network, network.now() + timeout, `within ${nameDuration(timeout)}`, false);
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

  private async follow<T>(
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

export function abortedBy(reason: unknown, rank: number | undefined): SilvicError {
  const [who, peers] = rank === undefined ? ["", []] : [`rank ${rank} `, [rank]];
  return new SilvicError("aborted", `${who}aborted: ${explain(reason)}`, { rank, peers, cause: reason });
}

export function checkLimits<L extends Limits>(limits: L, rank: number | undefined): L {
  if (limits.timeout !== undefined) checkDuration("timeout", limits.timeout, rank);
  if (limits.signal !== undefined && typeof limits.signal?.addEventListener !== "function") {
    throw new SilvicError("config", `signal must be an AbortSignal, not ${nameValue(limits.signal)}`, { rank });
  }
  return limits;
}

export function checkDuration(name: string, value: number, rank: number | undefined): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new SilvicError("config", `${name} must be 0 or more milliseconds, not ${nameValue(value)}`, { rank });
}
