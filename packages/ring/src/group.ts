/** The group as programs see it. Each method checks its arguments, makes a call, and queues it. */

import type { Limits } from "@silvic/sys";
import { nameValue } from "@silvic/wire/internal";
import { limitsOf, NO_OPTIONS, type Options, refuse } from "./calls/arguments.js";
import { allgatherv, alltoall, gather, scatter } from "./calls/blocks.js";
import { allgather, reduceScatter } from "./calls/chunks.js";
import {
  allgatherObject,
  allreduceObject,
  alltoallObject,
  broadcastObject,
  gatherObject,
  scatterObject,
} from "./calls/objects.js";
import type { Shortcut } from "./calls/shortcut.js";
import { allreduce, barrier, broadcast, reduce, scan } from "./calls/whole-arrays.js";
import { Call, type Made } from "./execution/call.js";
import { alloc } from "./memory/alloc.js";
import { share } from "./memory/share.js";
import { probe, recv, recvObject, send, sendObject, sendrecv } from "./messages/calls.js";
import { shardOf } from "./schedules/schedule.js";
import type { Dispatcher } from "./session/dispatcher.js";
import type { Session } from "./session/session.js";
import { split } from "./session/split.js";
import { countersOf } from "./session/stats.js";
import type {
  BlockOptions,
  CallOptions,
  ChunkOptions,
  CollectiveOptions,
  Description,
  RecvOptions,
  ReduceOptions,
  RootOptions,
  ScanOptions,
  SendOptions,
  SendRecvOptions,
  SplitOptions,
  Stats,
  TypedArray,
} from "./types.js";

let construct: (session: Session) => Group;

/** For silvic's own use. */
export let sessionOf: (group: Group) => Session;
export let regroupWith: (group: Group, options: Options, admitting: boolean) => Promise<Group>;

export function groupOf(session: Session): Group {
  return construct(session);
}

/**
 * One rank's handle on a group of processes or threads (ranks) that work together. `join` makes it.
 *
 * A collective, such as `allreduce`, is a call that all ranks must make, in the same order. Do not touch a call's
 * arrays until its promise settles. The first failure ends the group on every rank, with a `SilvicError`.
 */
export class Group implements AsyncDisposable {
  /** This rank's number, from 0 to `world - 1`. */
  readonly rank: number;
  /** The number of ranks in the group. */
  readonly world: number;
  /** This rank's number among the group's ranks on this host, from 0. */
  readonly localRank: number;
  /** The number of the group's ranks on this host. */
  readonly localWorld: number;
  /** In a subgroup, each rank's number in the parent group. Otherwise, each rank's own number. */
  readonly ranks: readonly number[];
  /** The number of regroups that the job has been through: 0 after the first join. */
  readonly generation: number;
  /**
   * Each rank's member id. A process keeps its id while it is in the job, even if a regroup changes its rank. The first
   * ids are the ranks at the join.
   */
  readonly members: readonly number[];
  /** The ids of the members that have left since the previous generation. */
  readonly lost: readonly number[];
  /** The ids of the members that have arrived since the previous generation. */
  readonly joined: readonly number[];
  /** A signal that aborts when the group fails, with the error as its reason. */
  readonly signal: AbortSignal;
  readonly #session: Session;
  readonly #calls: Dispatcher;
  readonly #shortcut: Shortcut;
  /** What the join itself added to the counters. */
  readonly #atJoin: Stats;
  #regrouping: Promise<Group> | undefined;
  #succeeded = false;

  private constructor(session: Session) {
    const { members, parent, generation } = session.membership;
    const { localRanks = [session.rank] } = session.calls;
    const [localRank, localWorld] = [localRanks.indexOf(session.rank), localRanks.length];
    [this.rank, this.world, this.localRank, this.localWorld] = [session.rank, session.world, localRank, localWorld];
    this.ranks = Object.freeze([...(parent?.ranks ?? members.keys())]);
    this.generation = generation.number;
    this.members = Object.freeze(members.map(({ id }) => id));
    [this.lost, this.joined] = [Object.freeze([...generation.lost]), Object.freeze([...generation.joined])];
    this.signal = session.failed.signal;
    this.#session = session;
    this.#calls = session.calls;
    this.#shortcut = session.calls.shortcut;
    this.#atJoin = countersOf(session.calls);
  }

  static {
    construct = (session) => new Group(session);
    sessionOf = (group) => group.#session;
    regroupWith = (group, options, admitting) => group.#regroup(options, admitting);
  }

  /**
   * Combines all ranks' arrays element by element, by default as a sum. Every rank gets the result in `array`, and the
   * call resolves to `array`.
   */
  allreduce<A extends TypedArray>(array: A, options?: ReduceOptions<A>): Promise<A>;
  /**
   * Combines each array of a list over all ranks, in place and in one call, and resolves to the list. The arrays may
   * differ in type, and must not overlap.
   */
  allreduce<L extends readonly TypedArray[]>(arrays: L, options?: ReduceOptions<L[number]>): Promise<L>;
  /** Combines one number from each rank, by default as a sum, and resolves to the result on every rank. */
  allreduce(value: number, options?: ReduceOptions<Float64Array>): Promise<number>;
  allreduce(input: unknown, options?: Options): Promise<unknown> {
    if (typeof input === "number") return this.#onNumber("allreduce", allreduce, input, options);
    if (this.#shortcut.take("allreduce", input, options)) return Promise.resolve(input);
    return this.#call(allreduce, input, options);
  }

  /** Copies the root's array, or list of arrays, into every other rank's `input`, and resolves to `input`. */
  broadcast<T extends TypedArray | readonly TypedArray[]>(input: T, options?: RootOptions): Promise<T> {
    if (this.#shortcut.take("broadcast", input, options)) return Promise.resolve(input);
    return this.#call(broadcast, input, options);
  }

  /**
   * Combines all ranks' arrays element by element into the root's `array`, and resolves to `array`. The other ranks'
   * arrays are unchanged.
   */
  reduce<A extends TypedArray>(
    array: A,
    options?: ReduceOptions<A> &
      RootOptions & {
        /** `reduce` cannot compress; only `allreduce` and `reduceScatter` can. */
        compress?: undefined;
      },
  ): Promise<A> {
    if (this.#shortcut.take("reduce", array, options)) return Promise.resolve(array);
    return this.#call(reduce, array, options);
  }

  /**
   * Combines all ranks' arrays element by element, and resolves to this rank's chunk of the result. It overwrites
   * `array` with scratch data.
   */
  reduceScatter<A extends TypedArray>(array: A, options?: ReduceOptions<A> & ChunkOptions<A>): Promise<A> {
    return this.#call(reduceScatter, array, options);
  }

  /**
   * Combines the arrays of ranks 0 to this rank element by element, in place, and resolves to `array`. By default the
   * result is a running sum over the ranks.
   */
  scan<A extends TypedArray>(array: A, options?: ScanOptions<A>): Promise<A>;
  /** Combines the numbers of ranks 0 to this rank, by default as a sum, and resolves to the result. */
  scan(value: number, options?: ScanOptions<Float64Array>): Promise<number>;
  scan(input: TypedArray | number, options?: Options): Promise<unknown> {
    if (typeof input === "number") return this.#onNumber("scan", scan, input, options);
    if (this.#shortcut.take("scan", input, options)) return Promise.resolve(input);
    return this.#call(scan, input, options);
  }

  /** Resolves to all ranks' arrays, concatenated in rank order. Without `counts`, their lengths must be equal. */
  allgather<A extends TypedArray>(array: A, options?: ChunkOptions<A>): Promise<A> {
    return this.#call(allgather, array, options);
  }

  /** Resolves to a list with each rank's array, in rank order. Their lengths may differ. */
  allgatherv<A extends TypedArray>(array: A, options?: BlockOptions<readonly A[]>): Promise<A[]> {
    return this.#call(allgatherv, array, options);
  }

  /**
   * Collects each rank's array, of any length, on the root. Resolves to the list there, and elsewhere to `undefined`.
   */
  gather<A extends TypedArray>(array: A, options?: RootOptions & BlockOptions<readonly A[]>): Promise<A[] | undefined> {
    return this.#call(gather, array, options);
  }

  /**
   * Deals out the root's list of arrays, one to each rank, and resolves to this rank's array. The other ranks pass
   * `undefined`.
   */
  scatter<A extends TypedArray>(arrays: readonly A[] | undefined, options?: RootOptions & BlockOptions<A>): Promise<A> {
    return this.#call(scatter, arrays, options);
  }

  /** Sends `arrays[r]` to each rank r, and resolves to a list with one array from each rank. Lengths may differ. */
  alltoall<A extends TypedArray>(arrays: readonly A[], options?: BlockOptions<readonly A[]>): Promise<A[]> {
    return this.#call(alltoall, arrays, options);
  }

  /** Resolves to a list with a copy of each rank's value. A value may be anything that `v8.serialize` accepts. */
  allgatherObject<T>(value: T, options?: CollectiveOptions): Promise<T[]> {
    return this.#call(allgatherObject, value, options);
  }

  /** Collects a copy of each rank's value on the root. Resolves to the list there, and elsewhere to `undefined`. */
  gatherObject<T>(value: T, options?: Omit<RootOptions, "dtype" | "background">): Promise<T[] | undefined> {
    return this.#call(gatherObject, value, options);
  }

  /**
   * Deals out the root's list of values, one to each rank, and resolves to a copy of this rank's value. The other ranks
   * pass `undefined`.
   */
  scatterObject<T>(values: readonly T[] | undefined, options?: Omit<RootOptions, "dtype" | "background">): Promise<T> {
    return this.#call(scatterObject, values, options);
  }

  /** Sends `values[r]` to each rank r, and resolves to a list with a copy of one value from each rank. */
  alltoallObject<T>(values: readonly T[], options?: CollectiveOptions): Promise<T[]> {
    return this.#call(alltoallObject, values, options);
  }

  /** Resolves on every rank to a copy of the root's value. The other ranks' values are ignored. */
  broadcastObject<T>(value: T | undefined, options?: Omit<RootOptions, "dtype" | "background">): Promise<T> {
    return this.#call(broadcastObject, value, options);
  }

  /** Combines all ranks' values in rank order, by running `combine` on rank 0. Every rank gets a copy of the result. */
  allreduceObject<T>(value: T, combine: (a: T, b: T) => T, options?: CollectiveOptions): Promise<T> {
    return this.#call(allreduceObject, [value, combine], options);
  }

  /**
   * Makes a zeroed array for each rank, in memory that the other ranks on its host can read, so that collectives on it
   * copy less. All ranks call it together, as in `group.alloc(Float32Array, length)`.
   */
  alloc<A extends TypedArray>(
    kind: new (length: number) => A,
    length: number,
    options?: CollectiveOptions,
  ): Promise<A> {
    return this.#call(alloc, [kind, length], options);
  }

  /**
   * Resolves to a copy of the root's array that is meant only for reading. Where they can, the ranks of a host keep one
   * copy between them. The other ranks pass `undefined`.
   */
  share<A extends TypedArray>(array: A | undefined, options?: Omit<RootOptions, "dtype" | "background">): Promise<A> {
    return this.#call(share, array, options);
  }

  /** Resolves once every rank has called it, and so after all the collectives before it. */
  barrier(options?: CollectiveOptions): Promise<void> {
    return this.#call(barrier, undefined, options);
  }

  /** Divides the group, and resolves to the subgroup of the ranks that passed the same `color`. All ranks call it. */
  split(
    options: SplitOptions & {
      /** A whole number that chooses the subgroup. */
      color: number;
    },
  ): Promise<Group>;
  /** Divides the group by `color`, and resolves to this rank's subgroup, or to `undefined` if it passed no `color`. */
  split(options?: SplitOptions): Promise<Group | undefined>;
  split(options?: SplitOptions): Promise<Group | undefined> {
    const session = this.#session;
    const made: Promise<Group | undefined> = this.#call(
      (_, __, checked) => split(session, checked, groupOf),
      undefined,
      options,
    );
    // The subgroup forms after the call is over, and may fail then.
    return session.member.regrouper ? this.#calls.derived(made) : made;
  }

  /**
   * Sends an array to the rank `to`, and resolves once you may reuse `array`. A send of over 64 KiB may wait until that
   * rank calls `recv`.
   */
  send(array: TypedArray, options: SendOptions & Pick<CallOptions, "dtype">): Promise<void> {
    return this.#call(send, array, options);
  }

  /**
   * Receives the next message with this sender and tag into the start of `array`. A message that is longer than `array`
   * is an error.
   */
  recv(
    array: TypedArray,
    options: RecvOptions & Pick<CallOptions, "dtype">,
  ): Promise<{
    /** The rank that sent the message. */
    from: number;
    /** The number of elements received. */
    length: number;
  }> {
    return this.#call(recv, array, options);
  }

  /**
   * Sends `mine` and receives into `theirs`, which must not overlap. Resolves as `recv` does, once both are done. All
   * ranks can call it at once without deadlock.
   */
  sendrecv(
    mine: TypedArray,
    theirs: TypedArray,
    options: SendRecvOptions & Pick<CallOptions, "dtype">,
  ): Promise<{
    /** The rank that sent the message. */
    from: number;
    /** The number of elements received. */
    length: number;
  }> {
    return this.#call(sendrecv, [mine, theirs], options);
  }

  /** Sends a copy of a value to the rank `to`. The value may be anything that `v8.serialize` accepts. */
  sendObject(value: unknown, options: SendOptions): Promise<void> {
    return this.#call(sendObject, value, options);
  }

  /** Receives the next value that `sendObject` has sent with this sender and tag. */
  recvObject<T = unknown>(
    options: RecvOptions,
  ): Promise<{
    /** The rank that sent the message. */
    from: number;
    /** A copy of the value that was sent. */
    value: T;
  }> {
    return this.#call(recvObject, undefined, options);
  }

  /**
   * Waits for a message with this sender and tag, and describes it without receiving it. At the timeout it resolves to
   * `undefined`, and the group stays usable.
   */
  probe(options: RecvOptions): Promise<
    | {
        /** The rank that sent the message. */
        from: number;
        /** The message's length: in elements for an array, and in bytes for an object. */
        length: number;
      }
    | undefined
  > {
    return this.#call(probe, undefined, options);
  }

  /**
   * Closes this group, and resolves to a new group of the ranks that have survived a `peer-lost` or `timeout` error,
   * followed by any newcomers. It needs `minWorld` at the join. Its `timeout` defaults to the join's.
   */
  regroup(options: Limits = NO_OPTIONS): Promise<Group> {
    return this.#regroup(options, true);
  }

  /**
   * Returns this rank's chunk: its share of `length` elements. The first `length % world` chunks have one extra
   * element. It involves no other rank.
   */
  shard(length: number): {
    /** The index of the chunk's first element. */
    start: number;
    /** The index after the chunk's last element. */
    end: number;
  } {
    if (!Number.isSafeInteger(length) || length < 0)
      refuse(this, `length must be a whole number from 0, not ${nameValue(length)}`);
    return shardOf(length, this.rank, this.world);
  }

  /** Returns the back end, and the connections for collectives that this rank has opened so far. */
  describe(): Description {
    const { network, mesh, member } = this.#session;
    const links = mesh.links.data.flatMap((link) => (link ? [link] : []));
    return {
      backend: network.name,
      ...(member.settings.identity.encrypt && { encrypted: true }),
      links: links.map(({ peer, stream }) => ({
        rank: peer,
        transport: stream.transport,
        address: mesh.addressOf(peer),
      })),
    };
  }

  /** Returns this rank's totals of calls, bytes and time in this group since the join. */
  stats(): Stats {
    const stats = countersOf(this.#calls);
    for (const name of Object.keys(stats) as (keyof Stats)[]) stats[name] -= this.#atJoin[name];
    return stats;
  }

  /** Ends the group on every rank, with an `aborted` error that quotes `reason`. */
  abort(reason: unknown = "no reason given"): void {
    this.#session.abort(reason);
  }

  /**
   * Leaves the group. It finishes the queued collectives, rejects unfinished sends and recvs with `closed`, and closes
   * subgroups. It does not wait for other ranks to close, and resolves even if the group has failed.
   */
  async close(): Promise<void> {
    const { member, membership } = this.#session;
    await this.#session.close();
    if (!membership.parent && !this.#succeeded) member.release();
  }

  /** Calls `close()` at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #onNumber(
    collective: "allreduce" | "scan",
    make: (calls: Dispatcher, input: number, options: Options) => Made,
    value: number,
    options: Options | undefined,
  ): Promise<number> {
    const { box } = this.#shortcut;
    box[0] = value;
    return this.#shortcut.take(collective, box, options) ? Promise.resolve(box[0]) : this.#call(make, value, options);
  }

  /** Not `async`, which would cost every call a second promise. */
  #call<I, T>(
    make: (calls: Dispatcher, input: I, options: Options) => Made,
    input: I,
    options: Options = NO_OPTIONS,
  ): Promise<T> {
    try {
      const made = make(this.#calls, input, options);
      return (made instanceof Call ? this.#calls.submit(made) : made) as Promise<T>;
    } catch (error) {
      return Promise.reject(error as Error);
    }
  }

  async #regroup(options: Options, admitting: boolean): Promise<Group> {
    const session = this.#session;
    const { regrouper, settings } = session.member;
    const { timeout = settings.limits.timeout ?? REGROUP_MS, signal } = limitsOf(this, options, []) ?? {};
    if (session.membership.parent)
      refuse(this, "a subgroup cannot regroup; regroup the whole group, and split the new group");
    if (!regrouper) refuse(this, "regroup needs `minWorld`, or SILVIC_MIN_WORLD, to be set when the group is joined");
    session.expectEnd();
    return (this.#regrouping ??= regrouper.regroup(session, { timeout, signal }, admitting).then((next) => {
      this.#succeeded = true;
      return groupOf(next);
    }));
  }
}

/** As long as a join gets. */
const REGROUP_MS = 60_000;
