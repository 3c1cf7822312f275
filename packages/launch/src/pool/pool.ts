/** A pool's methods: each checks its arguments, and hands the work to the scheduler. */

import { onAbort } from "@silvic/ring/internal/host";
import { LaunchError } from "../error.js";
import { checkTime, wrong } from "../options.js";
import { formatTime } from "../time.js";
import { abortedError, packArguments } from "./failures.js";
import type { PoolCall } from "./jobs.js";
import { DONE, Mapping } from "./mapping.js";
import { checkName, checkOptions, type PoolSettings } from "./options.js";
import { Runs } from "./runs.js";
import type { Clock, PoolRuntime } from "./runtime.js";
import { Scheduler } from "./scheduler.js";
import type { CallOptions, MapOptions, MapResults, Pool, PoolStats, RunOptions } from "./types.js";

/** Resolves once all ranks have loaded the module and run `setup`. */
export async function openPool(
  settings: PoolSettings,
  runtime: PoolRuntime,
  clock: Clock,
  signal?: AbortSignal,
): Promise<Pool> {
  const scheduler = new Scheduler(settings, runtime, clock);
  const pool = new RankPool(settings.world, scheduler);
  try {
    await enqueue(scheduler, undefined, "the start of the pool", signal);
  } catch (error) {
    await pool.close();
    throw error;
  }
  return pool as Pool;
}

class RankPool {
  readonly #scheduler: Scheduler;
  readonly #runs: Runs;
  #closing: Promise<void> | undefined;

  constructor(
    readonly world: number,
    scheduler: Scheduler,
  ) {
    this.#scheduler = scheduler;
    this.#runs = new Runs(scheduler);
  }

  run(name: string, args: readonly unknown[] = [], options?: RunOptions): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#check("pool.run", name, args, options);
      this.#runs.add(name, args, options ?? {}, resolve, reject);
    });
  }

  map(name: string, items: unknown, options?: MapOptions & { args?: unknown[] }): MapResults<unknown> {
    let mapping: Mapping | undefined;
    let left = false;
    const begin = (): Mapping => {
      this.#check("pool.map", name, [], options);
      const args = packArguments(this.#scheduler.packer, name, options?.args ?? []);
      return (mapping = new Mapping(this.#scheduler, { ...options, name, items, args }));
    };
    const results: MapResults<unknown> = {
      [Symbol.asyncIterator]: () => results,
      next: () => mapping?.next() ?? (async () => (left ? DONE : begin().next()))(),
      toArray: async () => (mapping ?? (left ? undefined : begin()))?.toArray() ?? [],
      async return() {
        left = true;
        await mapping?.leave();
        return DONE;
      },
    };
    return results;
  }

  async call(name: string, args: readonly unknown[] = [], options?: CallOptions): Promise<unknown[]> {
    this.#check("pool.call", name, args, options);
    const scheduler = this.#scheduler;
    const { timeout = Infinity, signal, onProgress } = options ?? {};
    let pack: PoolCall["pack"] = () => scheduler.packer.pack(args, { forCall: true, atOnce: true });
    // The arguments are copied when the call's turn comes. On an idle pool that is now, even if the group has yet to form.
    if (scheduler.isIdle && !scheduler.calls.isReady) {
      const parcel = packArguments(scheduler.packer, name, args, { forCall: true });
      pack = () => parcel;
    }
    const call = { name, pack, onProgress, timeout, end: scheduler.clock.now() + timeout };
    return enqueue(scheduler, call, `the call ${name}`, signal);
  }

  stats(): PoolStats {
    return this.#scheduler.stats();
  }

  async close(options?: { timeout?: number | undefined }): Promise<void> {
    // Other fields are let pass, as a listener or a `then` gives whatever it has: `work.then(pool.close.bind(pool))`.
    const timeout = options?.timeout ?? Infinity;
    checkTime("the timeout", timeout);
    const scheduler = this.#scheduler;
    this.#closing ??= this.#end();
    if (timeout === Infinity) return this.#closing;
    const text = `the pool was closed, and its work was not over within ${formatTime(timeout)}`;
    const stop = scheduler.clock.after(timeout, () => scheduler.failAll(new LaunchError("closed", text)));
    // A map that waits for its iterable keeps nothing alive.
    await this.#closing.finally(stop).finally(scheduler.clock.hold());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #end(): Promise<void> {
    const scheduler = this.#scheduler;
    await new Promise<void>((resolve) => {
      scheduler.drained = resolve;
      for (const map of [...scheduler.maps]) map.closing();
      scheduler.advance();
    });
    await scheduler.roster.close().finally(scheduler.clock.hold());
  }

  #check(
    method: "pool.run" | "pool.map" | "pool.call",
    name: string,
    args: unknown,
    options: object | undefined,
  ): void {
    if (this.#scheduler.drained) throw new LaunchError("closed", "the pool is closed");
    checkName(name, this.#scheduler.roster.names);
    if (!Array.isArray(args)) throw wrong(`the arguments of ${name}`, "in an array", args);
    if (options !== undefined) checkOptions(method, options);
  }
}

function enqueue(
  scheduler: Scheduler,
  call: PoolCall | undefined,
  what: string,
  signal: AbortSignal | undefined,
): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw abortedError(what, signal);
    const stopListening = signal && onAbort(signal, () => cancel(abortedError(what, signal)));
    const cancel = scheduler.calls.add(call, (failure, values) => {
      stopListening?.();
      if (failure) reject(failure);
      else resolve(values!);
    });
  });
}
