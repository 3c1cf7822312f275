/**
 * Choosing how to copy into shared memory. Between cores that share a cache, ordinary stores are best. Between chiplets
 * or sockets, taking each line back from the reader is so slow that going round the caches is over twice as fast. A
 * virtual machine hides which it is, and moves its cores, so the ways are timed on real copies, again and again.
 */

import { COPY, type Kernel } from "../kernels.js";

/** The addon's own copies: one claims lines ahead of its stores, and one streams past the caches. */
export const [CLAIMING, STREAMING] = [1, 2];

/** Only the writer is timed. After a streaming copy the reader fetches from memory, so that way must win by this much. */
const WAYS = [
  { kernel: COPY, handicap: 1 },
  { kernel: CLAIMING, handicap: 1 },
  { kernel: STREAMING, handicap: 1.75 },
];

/** In each period of copies, each way gets this many; so the worse ways cost about 1% in all. */
const [PERIOD, TRIALS] = [1024, 7];

export class CopyTrials {
  private copies = 0;
  private best = COPY;
  private beganAt = 0;
  private readonly costs = new Float64Array(WAYS.length * TRIALS);

  constructor(private readonly now: () => number) {}

  /** The way to make the next copy. `end` follows that copy. */
  begin(): Kernel {
    if (this.copies >= this.costs.length) return this.best;
    this.beganAt = this.now();
    return WAYS[Math.floor(this.copies / TRIALS)]!.kernel;
  }

  end(bytes: number): void {
    const { costs, copies } = this;
    this.copies = (copies + 1) % PERIOD;
    if (copies >= costs.length) return;
    costs[copies] = (this.now() - this.beganAt) / bytes;
    if (copies < costs.length - 1) return;
    const medians = WAYS.map(
      ({ handicap }, way) => handicap * costs.subarray(way * TRIALS, (way + 1) * TRIALS).sort()[TRIALS >> 1]!,
    );
    this.best = WAYS[medians.indexOf(Math.min(...medians))]!.kernel;
  }
}
