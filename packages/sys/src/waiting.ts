/** What waiting means on both back ends: a timeout, a signal, and whether the process is kept alive. */

import type { Interest, WaitOptions } from "./network.js";
import { after, holdProcess } from "./timers.js";

/** Calls `expire` after `timeout`. With `ref`, the process stays alive until the function that it returns is called. */
export function startTimer({ timeout = Infinity, ref = true }: WaitOptions, expire: () => void): () => void {
  const cancel = after(timeout, expire);
  let release = ref ? holdProcess() : undefined;
  return () => {
    cancel();
    release?.();
    release = undefined;
  };
}

export interface Watcher {
  /** An entry may have become ready. */
  readonly look: () => void;
  /** The entries can no longer be watched. */
  readonly fail: (error: Error) => void;
}

/** How a back end learns of readiness. */
export interface Watching {
  poll(entries: readonly Interest[]): number[];
  /** Watches until the function that it returns is called. */
  watch(entries: readonly Interest[], watcher: Watcher): () => void;
}

export function waitUntilReady(
  source: Watching,
  entries: readonly Interest[],
  options: WaitOptions,
): Promise<number[]> {
  return new Promise((resolve, reject) => {
    const { signal } = options;
    signal?.throwIfAborted();
    const now = source.poll(entries);
    if (now.some(Boolean)) return resolve(now);

    function look(last = false): void {
      try {
        const ready = source.poll(entries);
        if (!last && !ready.some(Boolean)) return;
        stop();
        resolve(ready);
      } catch (error) {
        fail(error as Error);
      }
    }
    function fail(error: Error): void {
      stop();
      reject(error);
    }
    function abort(): void {
      fail(signal?.reason as Error);
    }
    function stop(): void {
      stopWatching();
      stopTimer();
      signal?.removeEventListener("abort", abort);
    }
    const stopWatching = source.watch(entries, { look, fail });
    const stopTimer = startTimer(options, () => look(true));
    signal?.addEventListener("abort", abort);
  });
}
