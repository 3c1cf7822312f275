/** A pool as programs see it. Its tasks and calls are typed from the module that the ranks load. */

import type { ResourceLimits, TransferListItem } from "node:worker_threads";
import type { Group } from "@silvic/ring";
import type { LaunchError } from "../error.js";
import type { HostOptions } from "../hosts/options.js";

/* eslint-disable @typescript-eslint/no-explicit-any -- with no type to go by, any value will do */
export type AnyModule = Record<string, (...args: any[]) => unknown>;

/** Whatever a function gives to `currentTask().progress`. */
type Progress = any;
/* eslint-enable @typescript-eslint/no-explicit-any */

export interface PoolOptions extends HostOptions {
  /** The number of ranks. Default: the usable cores, or what `hosts` says. */
  world?: number | undefined;
  /** Whether each rank is a thread or a process. Default: `thread`. With `hosts`, ranks are processes. */
  runtime?: "thread" | "process" | undefined;
  /** A call, as its name and its arguments, that runs at the start and again before a replaced rank gets work. */
  setup?: readonly [name: string, args?: readonly unknown[]] | undefined;
  /** Called for each rank that dies, or that the pool has to end. */
  onLoss?: ((loss: LaunchError) => void) | undefined;
  /** Milliseconds that a rank gets to stop after its work is cancelled, before it is replaced. Default: 5,000. */
  grace?: number | undefined;
  /** Variables added to this process's own. `undefined` removes one. With `hosts`, only these and `SILVIC_*` travel. */
  env?: Record<string, string | undefined> | undefined;
  /** Node's flags for the ranks. Default: those of this process. */
  execArgv?: readonly string[] | undefined;
  /** Limits on each rank's memory, as for a `Worker`. */
  resourceLimits?: ResourceLimits | undefined;
  /** Milliseconds for the start, `setup` included. Default: a minute, not counting the copying of the project to `hosts`. */
  timeout?: number | undefined;
  /** Cancels the start. */
  signal?: AbortSignal | undefined;
}

interface Limits {
  /** Milliseconds from now, including the wait for a free rank. Default: no limit. */
  timeout?: number | undefined;
  /** Cancels it: the promise rejects at once, and the function sees `currentTask().signal` abort. */
  signal?: AbortSignal | undefined;
}

export interface CallOptions extends Limits {
  /** Takes what a rank gives to `currentTask().progress`. */
  onProgress?: ((value: Progress, rank: number) => void) | undefined;
}

export interface RunOptions extends Limits {
  /** How many times to try again if the task's rank is lost. A throw is never retried. Default: 0. */
  retries?: number | undefined;
  /** Buffers among the arguments to move to the rank, and not copy. They are empty here afterwards. */
  transfer?: readonly (TransferListItem | ArrayBufferView)[] | undefined;
  /** Takes what the task gives to `currentTask().progress`. */
  onProgress?: ((value: Progress) => void) | undefined;
}

export interface MapOptions {
  /** Whether results come in the order of their items, or as they are ready. Default: true. */
  ordered?: boolean | undefined;
  /** Milliseconds for each item, from when a rank begins it. Default: no limit. */
  timeout?: number | undefined;
  /** Cancels the whole map. */
  signal?: AbortSignal | undefined;
  /** How many times to try an item again if its rank is lost. A throw is never retried. Default: 0. */
  retries?: number | undefined;
  /** Takes what an item's function gives to `currentTask().progress`. */
  onProgress?: ((value: Progress, index: number) => void) | undefined;
}

/** The results of a `map`. Nothing runs until they are asked for. */
export interface MapResults<T> extends AsyncIterableIterator<T> {
  /** Resolves to all the results that have not been taken yet. */
  toArray(): Promise<T[]>;
}

/** Tasks, items and calls are each counted as one. */
export interface PoolStats {
  /** Those that wait for a rank. */
  queued: number;
  /** Those that a rank is working on. */
  running: number;
  /** Those that gave a result. */
  finished: number;
  /** Those that gave an error. */
  failed: number;
  /** The ranks that have been lost. Each is replaced when there is work for it. */
  replaced: number;
}

/** What a function can learn about, and say to, the pool that runs it. */
export interface CurrentTask {
  /** The number of this rank, from 0. */
  readonly rank: number;
  /** The number of ranks in the pool. */
  readonly world: number;
  /** Aborts when the work is cancelled or times out. A synchronous loop must call `throwIfAborted` to see that. */
  readonly signal: AbortSignal;
  /** Throws if the work has been cancelled or has timed out. It is quick enough for a loop. */
  throwIfAborted(this: void): void;
  /** Sends a copy of the value to the caller's `onProgress`. */
  progress(this: void, value: unknown): void;
  /** Moves these buffers to the caller with the result, and does not copy them. */
  transfer(this: void, ...buffers: (TransferListItem | ArrayBufferView)[]): void;
}

type NameOf<M, F> = string & { [K in keyof M]: M[K] extends F ? K : never }[keyof M];
type TaskName<M> = NameOf<M, (...args: never) => unknown>;
type CallName<M> = NameOf<M, (group: Group, ...args: never) => unknown>;
type ArgumentsOf<F> = F extends (...args: infer A) => unknown ? A : never;
type FirstOf<F> = ArgumentsOf<F> extends [] ? unknown : ArgumentsOf<F>[0];
type AfterFirst<F> = F extends (first: never, ...args: infer A) => unknown ? A : never;
type ResultOf<F> = F extends (...args: never) => infer R ? Awaited<R> : never;

/** The arguments may be left out only if the function needs none. */
type With<A, Options> = [] extends A ? [args?: Readonly<A>, options?: Options] : [args: Readonly<A>, options?: Options];
type MapWith<A, Options> = [] extends A
  ? Options & { args?: Readonly<A> | undefined }
  : Options & { args: Readonly<A> };

export interface Pool<M = AnyModule> extends AsyncDisposable {
  /** The number of ranks. */
  readonly world: number;
  /** One free rank runs `name(...args)`. Resolves to its result. */
  run<K extends TaskName<M>>(name: K, ...rest: With<ArgumentsOf<M[K]>, RunOptions>): Promise<ResultOf<M[K]>>;
  /** The ranks run `name(item, ...options.args)` for each item. Each result is as `Promise.allSettled` gives it. */
  map<K extends TaskName<M>>(
    name: K,
    items: Iterable<FirstOf<M[K]>> | AsyncIterable<FirstOf<M[K]>>,
    options: MapWith<AfterFirst<M[K]>, MapOptions & { settled: true }>,
  ): MapResults<PromiseSettledResult<ResultOf<M[K]>>>;
  /** The ranks run `name(item, ...options.args)` for each item. The first failure ends the map. */
  map<K extends TaskName<M>>(
    name: K,
    items: Iterable<FirstOf<M[K]>> | AsyncIterable<FirstOf<M[K]>>,
    ...rest: [] extends AfterFirst<M[K]>
      ? [options?: MapWith<AfterFirst<M[K]>, MapOptions & { settled?: false | undefined }>]
      : [options: MapWith<AfterFirst<M[K]>, MapOptions & { settled?: false | undefined }>]
  ): MapResults<ResultOf<M[K]>>;
  /** The ranks run `name(item, ...options.args)` for each item. The kind of result depends on `settled`. */
  map<K extends TaskName<M>>(
    name: K,
    items: Iterable<FirstOf<M[K]>> | AsyncIterable<FirstOf<M[K]>>,
    options: MapWith<AfterFirst<M[K]>, MapOptions & { settled?: boolean | undefined }>,
  ): MapResults<ResultOf<M[K]> | PromiseSettledResult<ResultOf<M[K]>>>;
  /** Every rank runs `name(group, ...args)`, after the tasks and calls made before. Resolves to their results, by rank. */
  call<K extends CallName<M>>(name: K, ...rest: With<AfterFirst<M[K]>, CallOptions>): Promise<ResultOf<M[K]>[]>;
  /** Counts the pool's work, now and so far. */
  stats(): PoolStats;
  /** Finishes the work that has been given, and ends the ranks. Past `timeout`, what is left rejects with `closed`. */
  close(options: { timeout?: number | undefined } | undefined): Promise<void>;
  /** Finishes the work that has been given, and ends the ranks. */
  close(): Promise<void>;
}
