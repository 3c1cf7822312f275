/** The group as programs see it. Each method checks its arguments, makes a call, and queues it. */

import type { Limits } from "@silvic/sys";
import { nameValue } from "@silvic/wire/internal";
import { NO_OPTIONS, type Options, refuse } from "./calls/arguments.js";
import { allgatherv, alltoall, gather, scatter } from "./calls/blocks.js";
import { allgather, reduceScatter } from "./calls/chunks.js";
import { recv, send } from "./calls/messages.js";
import { allgatherObject, broadcastObject } from "./calls/objects.js";
import type { Locality } from "./calls/roll-call.js";
import { split } from "./calls/split.js";
import { allreduce, barrier, broadcast, reduce } from "./calls/whole-arrays.js";
import { Call } from "./execution/call.js";
import { shardOf, total } from "./schedules/schedule.js";
import type { Session } from "./session.js";
import type { CallOptions, ChunkOptions, Description, ReduceOptions, RootOptions, SplitOptions } from "./types.js";
import type { Stats, TypedArray } from "./types.js";

let construct: (session: Session, locality: Locality) => Group;

export function groupOf(session: Session, locality: Locality): Group {
  return construct(session, locality);
}

export class Group implements AsyncDisposable {
  readonly rank: number;
  readonly world: number;
  /** This rank's place among the group's ranks on its host, and how many those are. */
  readonly localRank: number;
  readonly localWorld: number;
  /** Each rank's number in the parent group; without a parent, its own. */
  readonly ranks: readonly number[];
  /** Aborts, with the error, when the group fails. */
  readonly signal: AbortSignal;
  readonly #session: Session;
  /** What the join itself added to the counters. */
  readonly #atJoin: Stats;

  private constructor(session: Session, { localRank, localWorld }: Locality) {
    const { members, parent } = session.membership;
    [this.rank, this.world, this.localRank, this.localWorld] = [session.rank, session.world, localRank, localWorld];
    this.ranks = Object.freeze([...(parent?.ranks ?? members.keys())]);
    this.signal = session.failed.signal;
    this.#session = session;
    this.#atJoin = countersOf(session);
  }

  static {
    construct = (session, locality) => new Group(session, locality);
  }

  /** Combines all ranks' arrays, in place. A list of arrays, of any mix of types, is one call. */
  allreduce<A extends TypedArray>(array: A, options?: ReduceOptions<A>): Promise<A>;
  allreduce<L extends readonly TypedArray[]>(arrays: L, options?: ReduceOptions<L[number]>): Promise<L>;
  allreduce(value: number, options?: ReduceOptions<Float64Array>): Promise<number>;
  allreduce(input: unknown, options: Options = NO_OPTIONS): Promise<unknown> {
    // Spelt out, as on a cold path every function costs.
    try {
      return allreduce(this.#session, input, options);
    } catch (error) {
      return Promise.reject(error as Error);
    }
  }

  /** Copies the root's array, or list of arrays, over everyone's. */
  broadcast<T extends TypedArray | readonly TypedArray[]>(input: T, options?: RootOptions): Promise<T> {
    return this.#collective(broadcast, input, options);
  }

  /** Combines all ranks' arrays into the root's. The others' are unchanged. */
  reduce<A extends TypedArray>(array: A, options?: ReduceOptions<A> & RootOptions): Promise<A> {
    return this.#collective(reduce, array, options);
  }

  /** Combines all ranks' arrays, and gives each rank one chunk of the result. `array` is used as scratch. */
  reduceScatter<A extends TypedArray>(array: A, options?: ReduceOptions<A> & ChunkOptions<A>): Promise<A> {
    return this.#collective(reduceScatter, array, options);
  }

  /** All ranks' arrays as one, in rank order. `array` may be its own place in `out`. */
  allgather<A extends TypedArray>(array: A, options?: ChunkOptions<A>): Promise<A> {
    return this.#collective(allgather, array, options);
  }

  /** Each rank's array, whatever its length. */
  allgatherv<A extends TypedArray>(array: A, options?: CallOptions): Promise<A[]> {
    return this.#collective(allgatherv, array, options);
  }

  /** On the root, each rank's array, whatever its length; elsewhere undefined. */
  gather<A extends TypedArray>(array: A, options?: RootOptions): Promise<A[] | undefined> {
    return this.#collective(gather, array, options);
  }

  /** This rank's array out of the root's list. */
  scatter<A extends TypedArray>(arrays: readonly A[] | undefined, options?: RootOptions): Promise<A> {
    return this.#collective(scatter, arrays, options);
  }

  /** Gives one array to each rank, and resolves to one from each. */
  alltoall<A extends TypedArray>(arrays: readonly A[], options?: CallOptions): Promise<A[]> {
    return this.#collective(alltoall, arrays, options);
  }

  /** A copy of each rank's value, which may be whatever `v8.serialize` takes. */
  allgatherObject<T>(value: T, options?: Limits): Promise<T[]> {
    return this.#collective(allgatherObject, value, options);
  }

  /** A copy of the root's value. */
  broadcastObject<T>(value: T | undefined, options?: Omit<RootOptions, "dtype">): Promise<T> {
    return this.#collective(broadcastObject, value, options);
  }

  /** Resolves once every rank has called it, and so after all the collectives before it. */
  barrier(options?: Limits): Promise<void> {
    return this.#collective(barrier, undefined, options);
  }

  /** The subgroup of the ranks that gave this colour. */
  split(options: SplitOptions & { color: number }): Promise<Group>;
  split(options?: SplitOptions): Promise<Group | undefined>;
  split(options?: SplitOptions): Promise<Group | undefined> {
    return this.#collective((session, _, checked) => split(session, checked, groupOf), undefined, options);
  }

  /** Resolves once `array` may be reused, which may not be until the peer calls `recv`. */
  send(array: TypedArray, options: CallOptions & { to: number }): Promise<void> {
    return this.#message(send, "to", array, options);
  }

  /** Takes the next message from a peer into the start of `array`. `length` is in elements. */
  recv(array: TypedArray, options: CallOptions & { from: number }): Promise<{ from: number; length: number }> {
    return this.#message(recv, "from", array, options);
  }

  /** This rank's chunk of an array; the first `length % world` chunks are one longer. */
  shard(length: number): { start: number; end: number } {
    if (!Number.isSafeInteger(length) || length < 0)
      refuse(this, `length must be a whole number from 0, not ${nameValue(length)}`);
    return shardOf(length, this.rank, this.world);
  }

  /** The back end, and the data links that have been opened so far. */
  describe(): Description {
    const { network, mesh } = this.#session;
    const links = mesh.links.data.flatMap((link) => (link ? [link] : []));
    return {
      backend: network.name,
      links: links.map(({ peer, stream }) => ({
        rank: peer,
        transport: stream.transport,
        address: mesh.addressOf(peer),
      })),
    };
  }

  stats(): Stats {
    const stats = countersOf(this.#session);
    for (const name of Object.keys(stats) as (keyof Stats)[]) stats[name] -= this.#atJoin[name];
    return stats;
  }

  /** Ends the group on every rank, with this reason. */
  abort(reason: unknown = "no reason given"): void {
    this.#session.abort(reason);
  }

  /** Finishes queued collectives, rejects unfinished sends and recvs, and closes subgroups. It waits for no peer's `close`. */
  close(): Promise<void> {
    return this.#session.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Not `async`, which would cost every call a second promise. */
  #collective<I, T>(
    make: (session: Session, input: I, options: Options) => Call | Promise<unknown>,
    input: I,
    options: Options = NO_OPTIONS,
  ): Promise<T> {
    try {
      const made = make(this.#session, input, options);
      return (made instanceof Call ? this.#session.submit(made) : made) as Promise<T>;
    } catch (error) {
      return Promise.reject(error as Error);
    }
  }

  #message<T>(make: typeof send, box: "to" | "from", array: TypedArray, options: Options = NO_OPTIONS): Promise<T> {
    try {
      const { call, peer } = make(this.#session, array, options);
      return this.#session.submit(call as Call<T>, this.#session.mailboxes[box](peer));
    } catch (error) {
      return Promise.reject(error as Error);
    }
  }
}

function countersOf({ queues }: Session): Stats {
  return {
    calls: total(queues.map(({ finished }) => finished)),
    bytesSent: total(queues.map(({ executor }) => executor.totals.sent)),
    bytesReceived: total(queues.map(({ executor }) => executor.totals.received)),
    milliseconds: total(queues.map(({ milliseconds }) => milliseconds)),
    waitingMilliseconds: total(
      queues.map(({ waitingMilliseconds, executor }) => waitingMilliseconds + executor.totals.waited),
    ),
  };
}
