/** Times as people write them (`90s`), and timers that take any length. */

const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Taken now, as a test may put fakes in their places. */
const { setTimeout, clearTimeout } = globalThis;
export const now = performance.now.bind(performance);

/** `setTimeout` fires at once for anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The milliseconds in a time such as `500ms` or `1.5h`; undefined for other text, a bare number included. */
export function parseTime(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)(ms|s|m|h)$/.exec(text) ?? [];
  const scale = UNIT_MS[unit];
  return scale === undefined ? undefined : Math.round(Number(amount) * scale);
}

/** In the largest unit that keeps the number whole. */
export function formatTime(ms: number): string {
  const [unit, scale] = Object.entries(UNIT_MS).find(([, scale]) => ms >= scale && ms % scale === 0) ?? ["ms", 1];
  return `${ms / scale}${unit}`;
}

/** Calls `action` after `ms`, which may be `Infinity`. Returns the function that cancels it. */
export function after(ms: number, action: () => void): () => void {
  let timer: NodeJS.Timeout;
  const arm = (left: number): void => {
    timer =
      left > LONGEST_TIMER_MS
        ? setTimeout(arm, LONGEST_TIMER_MS, left - LONGEST_TIMER_MS)
        : setTimeout(action, Math.max(0, left));
  };
  arm(ms);
  return () => clearTimeout(timer);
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
