/** Times in the launcher's messages, and its timers. */

import { startTimer } from "@silvic/sys/internal";

const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Taken now, as a test may put a fake in its place. */
export const now = performance.now.bind(performance);

/** Milliseconds on a clock that all processes of the machine share, unlike `performance.now`. */
export function machineTime(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** In the largest unit that keeps the number whole. */
export function formatTime(ms: number): string {
  const [unit, scale] = Object.entries(UNIT_MS).find(([, scale]) => ms >= scale && ms % scale === 0) ?? ["ms", 1];
  return `${ms / scale}${unit}`;
}

/** Calls `action` after `ms`, and keeps the process alive until then. Returns the function that cancels it. */
export function after(ms: number, action: () => void): () => void {
  const stop = startTimer({ timeout: ms }, () => (stop(), action()));
  return stop;
}

/** Waits for `work`, but no longer than `ms`, and leaves no timer behind. */
export async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  let cancel = (): void => {};
  try {
    await Promise.race([work, new Promise<void>((resolve) => (cancel = after(ms, resolve)))]);
  } finally {
    cancel();
  }
}
