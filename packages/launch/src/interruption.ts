/**
 * Whatever ends a job from outside: its timeout, its AbortSignal, or a signal to this process. Ranks are in process
 * groups of their own, out of the terminal's reach, so Ctrl-C has to be caught here and passed on.
 */

import { LaunchError } from "./error.js";
import { after, formatTime } from "./time.js";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** npm passes on a Ctrl-C that the terminal has delivered already; one that comes this soon is no second request. */
const ECHO_MS = 500;

/** Tells the listeners of jobs from the program's own, across copies of this package too. */
const OURS = Symbol.for("silvic.launch.listener");

export class Interruption {
  readonly whenHappened: Promise<void>;
  readonly #stop = new AbortController();
  readonly #hurry = new AbortController();
  readonly #undo: (() => void)[] = [];
  #received: { signal: NodeJS.Signals; at: number; handledByProgram: boolean } | undefined;

  constructor(timeout: number, signal: AbortSignal | undefined) {
    this.whenHappened = new Promise((resolve) => this.#stop.signal.addEventListener("abort", () => resolve()));

    if (signal !== undefined) {
      const abort = (): void => this.raise(new LaunchError("aborted", "the job was aborted", { cause: signal.reason }));
      if (signal.aborted) abort();
      signal.addEventListener("abort", abort);
      this.#undo.push(() => signal.removeEventListener("abort", abort));
    }

    const expire = (): void =>
      this.raise(new LaunchError("timeout", `the job did not end within ${formatTime(timeout)}`));
    this.#undo.push(after(timeout, expire));

    for (const name of STOP_SIGNALS) {
      const listener = Object.assign(() => this.#receive(name), { [OURS]: true });
      // First in line, to see the program's `once` listeners before they remove themselves.
      process.prependListener(name, listener);
      this.#undo.push(() => process.off(name, listener));
    }
  }

  get happened(): boolean {
    return this.#stop.signal.aborted;
  }

  /** Aborts at a second Ctrl-C. */
  get hurry(): AbortSignal {
    return this.#hurry.signal;
  }

  /** Ends the job with `error`, unless it is ending already. */
  raise(error: unknown): void {
    this.#stop.abort(error);
  }

  throwIfHappened(): void {
    this.#stop.signal.throwIfAborted();
  }

  /** Stops listening. A signal that would have ended the process, had the job not caught it, does so now. */
  close(): void {
    for (const undo of this.#undo) undo();
    if (this.#received === undefined || process.platform === "win32") return;
    const { signal, handledByProgram } = this.#received;
    if (!handledByProgram && process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }

  #receive(signal: NodeJS.Signals): void {
    const at = performance.now();
    this.#received ??= { signal, at, handledByProgram: process.listeners(signal).some((each) => !(OURS in each)) };
    if (signal === "SIGINT" && at - this.#received.at > ECHO_MS) this.#hurry.abort();
    this.raise(new LaunchError("aborted", `the job was stopped by ${signal}`, { signal }));
  }
}
