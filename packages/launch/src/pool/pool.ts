/** `startPool`: its options, and the queue in which its calls wait their turn. */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { usableCores } from "@silvic/ring/internal";
import { LaunchError } from "../error.js";
import { checkInteger, checkTime, DEFAULT_GRACE_MS, LARGEST_LOCAL_WORLD, wrong } from "../options.js";
import { after, formatTime, now } from "../time.js";
import { Ranks } from "./ranks.js";
import { abortion, type Deadline } from "./round.js";
import type { AnyModule, Pool, PoolOptions } from "./types.js";

const START_MS = 60_000;

/** Starts ranks that load `module`, a URL or a path, and wait to have its functions called. */
export async function startPool<M = AnyModule>(module: URL | string, options: PoolOptions = {}): Promise<Pool<M>> {
  const { world = usableCores(), runtime = "thread", grace = DEFAULT_GRACE_MS, ...limits } = options;
  checkInteger("the world", world, 1, LARGEST_LOCAL_WORLD);
  checkTime("the grace period", grace);
  if (runtime !== "thread" && runtime !== "process") throw wrong("runtime", '"thread" or "process"', runtime);
  const deadline = deadlineOf(limits, START_MS);
  const ranks = new Ranks({ module: urlOf(module), world, runtime, grace });
  try {
    await ranks.form(deadline);
  } catch (error) {
    await ranks.close();
    throw error;
  }
  ranks.hold(false);
  return new RankPool(world, ranks) as Pool<M>;
}

function urlOf(module: URL | string): string {
  const text: unknown = (module as URL | undefined)?.href ?? module;
  if (typeof text !== "string" || text === "") throw wrong("the module", "a URL or a path", module);
  return /^(file|data):/.test(text) ? text : pathToFileURL(resolve(text)).href;
}

function deadlineOf(limits: PoolOptions, fallback: number): Deadline {
  const { timeout = fallback, signal, ...others } = limits;
  for (const name in others) throw new LaunchError("config", `a pool has no option "${name}" here`);
  checkTime("the timeout", timeout);
  if (signal !== undefined && typeof signal?.addEventListener !== "function")
    throw wrong("signal", "an AbortSignal", signal);
  return { end: now() + timeout, timeout, signal };
}

class RankPool {
  readonly #ranks: Ranks;
  /** Resolves when the last call that was made is over, however it ends. */
  #last: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(
    readonly world: number,
    ranks: Ranks,
  ) {
    this.#ranks = ranks;
  }

  async call(name: string, args: readonly unknown[] = [], limits: PoolOptions = {}): Promise<unknown[]> {
    const ranks = this.#ranks;
    if (this.#closing) throw new LaunchError("closed", "the pool is closed");
    if (!ranks.names.includes(name))
      throw wrong("the name", `that of a function of the module (${ranks.names.join(", ") || "it has none"})`, name);
    if (!Array.isArray(args)) throw wrong(`the arguments of ${name}`, "in an array", args);
    const deadline = deadlineOf(limits, Infinity);

    let release!: () => void;
    const before = this.#last;
    const own = (this.#last = new Promise((done) => (release = done)));
    let turn = before;
    try {
      if (!before) ranks.hold(true);
      else await within(before, name, deadline);
      // Mending is not cut short, as the next call would have to do it again.
      if (!ranks.ready) await within((turn = ranks.form(deadlineOf({}, START_MS))), name, deadline);
      if (deadline.signal?.aborted) throw abortion(`before ${name} began`, deadline.signal);
      turn = undefined;
      return await ranks.call(name, args, deadline);
    } finally {
      const leave = (): void => {
        if (this.#last === own) this.#last = undefined;
        if (!this.#last) ranks.hold(false);
        release();
      };
      if (turn) void turn.then(leave, leave);
      else leave();
    }
  }

  close(): Promise<void> {
    return (this.#closing ??= Promise.resolve(this.#last).then(() => this.#ranks.close()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** Waits for what has to come before a call, for as long as the call's limits allow. */
async function within(earlier: Promise<void>, name: string, { end, timeout, signal }: Deadline): Promise<void> {
  if (end === Infinity && !signal) return earlier;
  let stop = (): void => {};
  const limit = new Promise<never>((_, reject) => {
    const aborted = (): void => reject(abortion(`before ${name} began`, signal!));
    const late = (): void =>
      reject(new LaunchError("timeout", `${name} did not begin within ${formatTime(timeout)}: the ranks were busy`));
    const cancel = after(end - now(), late);
    signal?.addEventListener("abort", aborted);
    if (signal?.aborted) aborted();
    stop = () => (cancel(), signal?.removeEventListener("abort", aborted));
  });
  return Promise.race([earlier, limit]).finally(stop);
}
