/** A pool as programs see it. Its tasks and calls are typed from the module that the ranks load. */

import type { ResourceLimits, TransferListItem } from "node:worker_threads";
import type { Group } from "@silvic/ring";
import type { LaunchError } from "../error.js";
import type { HostOptions } from "../hosts/options.js";

/* eslint-disable @typescript-eslint/no-explicit-any -- with no type to go by, any value will do */
/** The type of a module whose functions are not known, so that any name and any arguments are accepted. */
export type AnyModule = Record<string, (...args: any[]) => unknown>;

/** Whatever a function gives to `currentTask().progress`. */
type Progress = any;
/* eslint-enable @typescript-eslint/no-explicit-any */

/** The options of `startPool`. */
export interface PoolOptions extends HostOptions {
  /** The number of ranks. Default: the usable cores, or what `hosts` says. */
  world?: number | undefined;
  /** Whether each rank is a thread or a process. Default: `thread`. With `hosts`, ranks are processes. */
  runtime?: "thread" | "process" | undefined;
  /**
   * A function's name and arguments, such as `["load", [path]]`. All ranks run it as a `call` at the start, and again
   * whenever a rank has been replaced, so it must be safe to repeat.
   */
  setup?: readonly [name: string, args?: readonly unknown[]] | undefined;
  /** Called for each rank that dies, or that the pool has to end. */
  onLoss?: ((loss: LaunchError) => void) | undefined;
  /**
   * How long a rank gets to stop before it is replaced, in milliseconds. It applies after the rank's work is cancelled,
   * or another rank has failed in the same call. Default: 5,000.
   */
  grace?: number | undefined;
  /**
   * Environment variables for the ranks, added to this process's own. `undefined` removes a variable. Of this process's
   * `SILVIC_*` variables, ranks inherit only `SILVIC_BACKEND`, `_ADDON`, `_SHARED_MEMORY`, `_STALL_TIMEOUT`,
   * `_JOIN_TIMEOUT` and `_TRACE`. With `hosts`, they inherit no other variable.
   */
  env?: Record<string, string | undefined> | undefined;
  /** Node's flags for the ranks. Default: this process's flags. */
  execArgv?: readonly string[] | undefined;
  /** Limits on each rank's memory, as for a `Worker`. */
  resourceLimits?: ResourceLimits | undefined;
  /**
   * How long the pool's start may take, including `setup`, in milliseconds. Copying the project to `hosts` does not
   * count. Default: 60,000.
   */
  timeout?: number | undefined;
  /** Cancels the pool's start when it aborts. */
  signal?: AbortSignal | undefined;
}

/** The two options that end a `run` or a `call` early. */
interface Limits {
  /** How long the work may take, in milliseconds, including the wait for a free rank. Default: no limit. */
  timeout?: number | undefined;
  /**
   * Cancels the work when it aborts: the promise rejects at once, and the function sees `currentTask().signal` abort.
   */
  signal?: AbortSignal | undefined;
}

/** The options of `pool.call`. */
export interface CallOptions extends Limits {
  /** Called with each value that a rank passes to `currentTask().progress`, and with that rank's number. */
  onProgress?: ((value: Progress, rank: number) => void) | undefined;
}

/** The options of `pool.run`. */
export interface RunOptions extends Limits {
  /** How many times to try again if the task's rank is lost. A task that throws is never retried. Default: 0. */
  retries?: number | undefined;
  /**
   * Buffers among the arguments to move to the rank instead of copying. They are empty here afterwards. It cannot be
   * combined with `retries`.
   */
  transfer?: readonly (TransferListItem | ArrayBufferView)[] | undefined;
  /** Called with each value that the task passes to `currentTask().progress`. */
  onProgress?: ((value: Progress) => void) | undefined;
}

/** The options of `pool.map`, apart from `args` and `settled`, on which its types depend. */
export interface MapOptions {
  /** Whether results come in the order of their items. With `false`, they come as they are ready. Default: true. */
  ordered?: boolean | undefined;
  /** How long each item may take, in milliseconds, from when a rank begins it. Default: no limit. */
  timeout?: number | undefined;
  /** Cancels the whole map when it aborts. */
  signal?: AbortSignal | undefined;
  /** How many times to try an item again if its rank is lost. An item that throws is never retried. Default: 0. */
  retries?: number | undefined;
  /** Called with each value that the function passes to `currentTask().progress`, and with the item's index. */
  onProgress?: ((value: Progress, index: number) => void) | undefined;
}

/** The results of a `map`, to read with `for await` or `toArray()`. Nothing runs until you ask for them. */
export interface MapResults<T> extends AsyncIterableIterator<T> {
  /** Resolves to all the results that have not been taken yet. */
  toArray(): Promise<T[]>;
}

/** The counts that `pool.stats()` returns. Each `run`, each item of a `map` and each `call` counts as one. */
export interface PoolStats {
  /** The number of runs, items and calls that are waiting for a rank. */
  queued: number;
  /** The number of runs, items and calls that ranks are working on. */
  running: number;
  /** The number of runs, items and calls that have given a result. */
  finished: number;
  /** The number of runs, items and calls that have given an error. */
  failed: number;
  /** The number of ranks that have been lost. Each is replaced when there is work for it. */
  replaced: number;
}

/** What `currentTask()` returns: a running function's view of the pool that runs it. */
export interface CurrentTask {
  /** The number of this rank, from 0. */
  readonly rank: number;
  /** The number of ranks in the pool. */
  readonly world: number;
  /**
   * A signal that aborts when the work is cancelled or times out. It cannot change during a synchronous loop, which
   * must call `throwIfAborted` instead.
   */
  readonly signal: AbortSignal;
  /** Throws if the work has been cancelled or has timed out. It is quick enough for a loop. */
  throwIfAborted(this: void): void;
  /** Sends a copy of the value to the caller's `onProgress`. */
  progress(this: void, value: unknown): void;
  /** Marks buffers of the result to be moved to the caller instead of copied. */
  transfer(this: void, ...buffers: (TransferListItem | ArrayBufferView)[]): void;
}

/** The names of the exports of the module `M` that have the type `F`. */
type NameOf<M, F> = string & { [K in keyof M]: M[K] extends F ? K : never }[keyof M];
/** The names that `run` and `map` accept: all the module's functions. */
type TaskName<M> = NameOf<M, (...args: never) => unknown>;
/** The names that `call` accepts: the module's functions that can take a `Group` as their first argument. */
type CallName<M> = NameOf<M, (group: Group, ...args: never) => unknown>;
/** The parameters of the function `F`, as a tuple. */
type ArgumentsOf<F> = F extends (...args: infer A) => unknown ? A : never;
/** The first parameter of the function `F`, which takes a map's item. */
type FirstOf<F> = ArgumentsOf<F> extends [] ? unknown : ArgumentsOf<F>[0];
/** The parameters of the function `F` that follow its item or its group. */
type AfterFirst<F> = F extends (first: never, ...args: infer A) => unknown ? A : never;
/** What the function `F` returns, once awaited. */
type ResultOf<F> = F extends (...args: never) => infer R ? Awaited<R> : never;

/** The last parameters of `run` and `call`. The arguments may be left out only if the function needs none. */
type With<A, Options> = [] extends A ? [args?: Readonly<A>, options?: Options] : [args: Readonly<A>, options?: Options];
/** A map's options with `args`, which may be left out only if the function needs nothing but its item. */
type MapWith<A, Options> = [] extends A
  ? Options & {
      /** Further arguments for the function, which follow the item. They are sent to each rank once. */
      args?: Readonly<A> | undefined;
    }
  : Options & {
      /** Further arguments for the function, which follow the item. They are sent to each rank once. */
      args: Readonly<A>;
    };

/**
 * A set of threads or processes (ranks) that run the functions of the module `M`. `startPool` makes it. Work that fails
 * rejects with a `LaunchError`, and the pool stays usable.
 */
export interface Pool<M = AnyModule> extends AsyncDisposable {
  /** The number of ranks. */
  readonly world: number;
  /** Runs `name(...args)` on one free rank, and resolves to its result. */
  run<K extends TaskName<M>>(name: K, ...rest: With<ArgumentsOf<M[K]>, RunOptions>): Promise<ResultOf<M[K]>>;
  /**
   * Runs `name(item, ...options.args)` for each item, spread over the ranks. A failure does not end the map: each
   * result has the form that `Promise.allSettled` gives.
   */
  map<K extends TaskName<M>>(
    name: K,
    items: Iterable<FirstOf<M[K]>> | AsyncIterable<FirstOf<M[K]>>,
    options: MapWith<
      AfterFirst<M[K]>,
      MapOptions & {
        /** Whether failures become results, as in `Promise.allSettled`, instead of ending the map. Default: false. */
        settled: true;
      }
    >,
  ): MapResults<PromiseSettledResult<ResultOf<M[K]>>>;
  /**
   * Runs `name(item, ...options.args)` for each item, spread over the ranks. Read the results with `for await` or
   * `toArray()`. The first failure ends the map.
   */
  map<K extends TaskName<M>>(
    name: K,
    items: Iterable<FirstOf<M[K]>> | AsyncIterable<FirstOf<M[K]>>,
    ...rest: [] extends AfterFirst<M[K]>
      ? [
          options?: MapWith<
            AfterFirst<M[K]>,
            MapOptions & {
              /** Whether failures become results, as in `Promise.allSettled`, instead of ending the map. Default: false. */
              settled?: false | undefined;
            }
          >,
        ]
      : [
          options: MapWith<
            AfterFirst<M[K]>,
            MapOptions & {
              /** Whether failures become results, as in `Promise.allSettled`, instead of ending the map. Default: false. */
              settled?: false | undefined;
            }
          >,
        ]
  ): MapResults<ResultOf<M[K]>>;
  /**
   * Runs `name(item, ...options.args)` for each item, spread over the ranks. The results' form depends on `settled`.
   */
  map<K extends TaskName<M>>(
    name: K,
    items: Iterable<FirstOf<M[K]>> | AsyncIterable<FirstOf<M[K]>>,
    options: MapWith<
      AfterFirst<M[K]>,
      MapOptions & {
        /** Whether failures become results, as in `Promise.allSettled`, instead of ending the map. Default: false. */
        settled?: boolean | undefined;
      }
    >,
  ): MapResults<ResultOf<M[K]> | PromiseSettledResult<ResultOf<M[K]>>>;
  /**
   * Runs `name(group, ...args)` on every rank at once, after the tasks and calls made before it. Resolves to the ranks'
   * results, in rank order.
   */
  call<K extends CallName<M>>(name: K, ...rest: With<AfterFirst<M[K]>, CallOptions>): Promise<ResultOf<M[K]>[]>;
  /** Returns how much work is queued, running, finished and failed, and how many ranks have been lost. */
  stats(): PoolStats;
  /**
   * Refuses new work, finishes the work already given, and ends the ranks. Work that is unfinished at `timeout` rejects
   * with `closed`.
   */
  close(
    options:
      | {
          /** How long to wait for unfinished work, in milliseconds. Default: no limit. */
          timeout?: number | undefined;
        }
      | undefined,
  ): Promise<void>;
  /** Refuses new work, finishes the work already given, and ends the ranks. */
  close(): Promise<void>;
}
