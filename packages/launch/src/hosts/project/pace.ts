/** Work on many files is much faster with blocking calls. It pauses often, so that signals and beats are still heard. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { now } from "../../time.js";

const SLICE_MS = 20;

export class Pace {
  #due = now() + SLICE_MS;

  constructor(private readonly signal?: AbortSignal) {}

  get isDue(): boolean {
    return now() >= this.#due;
  }

  /** Throws if the work is no longer wanted. */
  async pause(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
    this.#due = now() + SLICE_MS;
  }
}
