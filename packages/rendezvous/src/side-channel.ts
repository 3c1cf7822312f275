/** The side channel: small collectives for set-up data, over a star or over the caller's own all-gather. */

import { isUint8Array } from "node:util/types";
import type { Limits } from "@silvic/sys";
import { Deadline, Expired, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { checkLimits, checkOptions, explain, joinBytes, nameValue } from "@silvic/wire/internal";
import { identify, systemNetwork } from "./identity.js";
import { checkSize, type MessageLimit, messageLimit } from "./messages.js";
import { withDeadline } from "./time-limit.js";

export const OPERATIONS = ["join", "barrier", "allgather", "allgatherv"] as const;
export type Operation = (typeof OPERATIONS)[number];

/** What carries a side channel's calls, one at a time. */
export interface Carrier {
  /** Every rank's bytes, in rank order. */
  gather(deadline: Deadline, operation: Operation, bytes: Uint8Array): Promise<Uint8Array[]>;
  health(): Promise<void>;
  close(): Promise<void>;
}

export interface ChannelSettings {
  network: Network;
  rank: number;
  world: number;
  limit: number;
  timeout: number | undefined;
}

/** A channel on which all ranks swap small amounts of data. All ranks must make the same calls in the same order. */
export interface SideChannel extends AsyncDisposable {
  /** This rank's number, from 0. */
  readonly rank: number;
  /** The number of ranks. */
  readonly world: number;
  /** Resolves to all ranks' bytes, concatenated in rank order. All ranks must pass the same length. */
  allgather(bytes: Uint8Array, limits?: Limits): Promise<Uint8Array>;
  /** Resolves to a list with each rank's bytes. Their lengths may differ. */
  allgatherv(bytes: Uint8Array, limits?: Limits): Promise<Uint8Array[]>;
  /** Resolves once every rank has called it. */
  barrier(limits?: Limits): Promise<void>;
  /** Checks the channel. A star rejects, naming the rank, if a connection has closed or a call has failed. */
  health(): Promise<void>;
  /** Closes the channel, and rejects the calls that have not finished. */
  close(): Promise<void>;
}

export class QueuedSideChannel implements SideChannel {
  readonly rank: number;
  readonly world: number;
  readonly #settings: ChannelSettings;
  readonly #carrier: Carrier;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(settings: ChannelSettings, carrier: Carrier) {
    ({ rank: this.rank, world: this.world } = this.#settings = settings);
    this.#carrier = carrier;
  }

  async allgather(bytes: Uint8Array, limits?: Limits): Promise<Uint8Array> {
    return joinBytes(await this.#call("allgather", bytes, limits));
  }

  allgatherv(bytes: Uint8Array, limits?: Limits): Promise<Uint8Array[]> {
    return this.#call("allgatherv", bytes, limits);
  }

  async barrier(limits?: Limits): Promise<void> {
    await this.#call("barrier", new Uint8Array(0), limits);
  }

  health(): Promise<void> {
    return this.#carrier.health();
  }

  close(): Promise<void> {
    return this.#carrier.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #call(operation: Operation, bytes: Uint8Array, limits: Limits = {}): Promise<Uint8Array[]> {
    const { network, rank, limit } = this.#settings;
    if (!isUint8Array(bytes)) {
      throw new SilvicError("config", `${operation} takes a Uint8Array, not ${nameValue(bytes)}`, { rank });
    }
    checkSize(bytes.length, limit, rank);
    const { timeout = this.#settings.timeout, signal } = checkLimits(checkOptions(limits, rank), rank);
    const own = new Uint8Array(bytes);
    const result = this.#queue.then(() =>
      withDeadline(network, { timeout, signal }, rank, (deadline) => this.#carrier.gather(deadline, operation, own)),
    );
    this.#queue = result.catch(() => {});
    return result;
  }
}

/**
 * Your own function that swaps bytes among all ranks. It is given the same number of bytes on every rank, and must
 * resolve to all ranks' bytes, concatenated in rank order.
 */
export type Allgather = (bytes: Uint8Array) => Promise<Uint8Array> | Uint8Array;

/** The options of `sideChannel`. */
export interface SideChannelOptions extends MessageLimit {
  /** This rank's number, from 0. */
  rank: number;
  /** The number of ranks, at most 65,536. */
  world: number;
  /** Your function that carries the channel's data between the ranks. */
  allgather: Allgather;
  /** How long a call may take unless it has its own `timeout`, in milliseconds. Default: 60,000. */
  timeout?: number | undefined;
}

/** Makes a side channel on top of your own `allgather` function. It returns at once, and throws on a bad option. */
export function sideChannel(options: SideChannelOptions): SideChannel {
  const { rank, world } = identify(checkOptions(options).rank, options.world, {});
  const { timeout } = checkLimits(options, rank);
  const settings = { network: systemNetwork(), rank, world, limit: messageLimit(options, rank), timeout };
  return new QueuedSideChannel(settings, new CallersCarrier(settings, options.allgather));
}

export class CallersCarrier implements Carrier {
  /** After one, a late answer could be taken for the next call's. */
  private failure: SilvicError | undefined;
  private running: Deadline | undefined;

  constructor(
    private readonly settings: Pick<ChannelSettings, "rank" | "world" | "limit">,
    private readonly allgather: Allgather,
  ) {
    if (typeof allgather !== "function") {
      throw new SilvicError("config", `allgather must be a function, not ${nameValue(allgather)}`, {
        rank: settings.rank,
      });
    }
  }

  async gather(deadline: Deadline, operation: Operation, bytes: Uint8Array): Promise<Uint8Array[]> {
    const { rank, limit } = this.settings;
    if (this.failure) throw this.failure;
    this.running = deadline;
    try {
      // An all-gather of nothing might return without waiting for anyone.
      if (operation !== "allgatherv")
        return await this.equal(deadline, operation === "barrier" ? new Uint8Array(1) : bytes);
      const own = Buffer.alloc(8);
      own.writeBigUInt64LE(BigInt(bytes.length));
      const lengths = (await this.equal(deadline, own)).map((part) => Number(Buffer.from(part).readBigUInt64LE()));
      lengths.forEach((length, owner) => checkSize(length, limit, rank, owner));
      const padded = new Uint8Array(lengths.reduce((a, b) => Math.max(a, b)));
      padded.set(bytes);
      return (await this.equal(deadline, padded)).map((part, owner) => part.slice(0, lengths[owner]));
    } catch (cause) {
      if (cause instanceof SilvicError) this.failure = cause;
      else if (cause instanceof Expired) {
        const text = `the caller's allgather did not return ${deadline.within}; silvic cannot tell which rank is missing`;
        this.failure = new SilvicError("timeout", text, { rank });
      } else this.failure = new SilvicError("io", `the caller's allgather failed: ${explain(cause)}`, { rank, cause });
      throw this.failure;
    }
  }

  private async equal(deadline: Deadline, bytes: Uint8Array): Promise<Uint8Array[]> {
    const { rank, world } = this.settings;
    const { allgather } = this;
    const size = bytes.length;
    const all = await deadline.race(Promise.resolve(allgather(bytes)));
    if (!isUint8Array(all) || all.length !== world * size) {
      const got = isUint8Array(all) ? `${all.length} bytes` : nameValue(all);
      const text = `the caller's allgather returned ${got}; ${world} ranks of ${size} bytes each make ${world * size}`;
      throw new SilvicError("mismatch", text, { rank });
    }
    return Array.from({ length: world }, (_, owner) => new Uint8Array(all.subarray(owner * size, (owner + 1) * size)));
  }

  async health(): Promise<void> {}

  async close(): Promise<void> {
    this.failure ??= new SilvicError("closed", "the side channel is closed", { rank: this.settings.rank });
    this.running?.cancel(this.failure);
  }
}
