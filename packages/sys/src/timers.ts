/**
 * Real time, also in a test that has faked the timers, before or after silvic was loaded. Test libraries replace the
 * globals and the exports of `node:timers`; none of them reaches a socket's idle timer or `scheduler.yield`.
 */

import { Socket } from "node:net";
import { performance } from "node:perf_hooks";
import { setInterval } from "node:timers";
import { scheduler } from "node:timers/promises";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { JS_RUNTIME } from "./js-runtime.js";

/** The most that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Milliseconds, never going back. */
export const now: () => number = performance.now.bind(performance);

/** Resolves once the event loop has had a turn. */
export function turn(): Promise<void> {
  return scheduler.yield();
}

/** Calls `expire` no sooner than this, unless the function that it returns is called. It keeps no process alive. */
export function after(milliseconds: number, expire: () => void): () => void {
  const end = now() + milliseconds;
  let clock: Socket | undefined;
  let cancelled = false;
  function arm(): void {
    const left = end - now();
    if (cancelled) return;
    if (left > 0) clock = new Socket().setTimeout(Math.min(Math.ceil(left), LONGEST_TIMER_MS), arm);
    // After a blocked loop timers fire before waiting data is delivered, so the loop gets one more pass.
    else void turn().then(() => cancelled || expire());
  }
  if (milliseconds !== Infinity) arm();
  return () => {
    cancelled = true;
    clock?.setTimeout(0);
  };
}

/** On Bun and Deno an idle port does not keep the process alive, so a timer does, though a test may have faked it. */
const newAnchor = (): MessagePort | NodeJS.Timeout =>
  JS_RUNTIME.hasNodeInside ? new MessageChannel().port1 : setInterval(() => {}, LONGEST_TIMER_MS);

let anchor: ReturnType<typeof newAnchor> | undefined;
let holds = 0;

/** Keeps the process alive until the function that it returns is called, once. */
export function holdProcess(): () => void {
  if (holds++ === 0) (anchor ??= newAnchor()).ref();
  return () => void (--holds === 0 && anchor!.unref());
}
