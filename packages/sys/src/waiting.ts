/** What waiting means on both back ends: a timeout, a signal, and whether the process is kept alive. */

import type { Interest, WaitOptions } from "./network.js";

/** The most that `setTimeout` takes. Given more, it fires after 1 ms. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Calls `expire` after `timeout`. While it runs, and with `ref`, this timer is what keeps the process alive. */
export function startTimer({ timeout = Infinity, ref = true }: WaitOptions, expire: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let lastLook: NodeJS.Immediate | undefined;
  const end = performance.now() + timeout;
  function arm(): void {
    const left = end - performance.now();
    // After a blocked loop timers fire before waiting data is delivered, so the loop gets one more pass.
    if (left <= 0) lastLook = setImmediate(expire);
    else timer = setTimeout(arm, Math.min(Math.ceil(left), LONGEST_TIMER_MS));
    if (!ref) timer?.unref();
  }
  if (ref || timeout !== Infinity) arm();
  return () => {
    clearTimeout(timer);
    clearImmediate(lastLook);
  };
}

/** How a back end learns of readiness. */
export interface Watching {
  poll(entries: readonly Interest[]): number[];
  /** Calls `look` whenever an entry may have become ready, until the function that it returns is called. */
  watch(entries: readonly Interest[], look: () => void): () => void;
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
      const ready = source.poll(entries);
      if (!last && !ready.some(Boolean)) return;
      stop();
      resolve(ready);
    }
    function abort(): void {
      stop();
      reject(signal?.reason as Error);
    }
    function stop(): void {
      stopWatching();
      stopTimer();
      signal?.removeEventListener("abort", abort);
    }
    const stopWatching = source.watch(entries, look);
    const stopTimer = startTimer(options, () => look(true));
    signal?.addEventListener("abort", abort);
  });
}

export function turn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
