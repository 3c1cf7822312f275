/**
 * Choosing how to copy into shared memory. Between cores that share a cache, ordinary stores are best. Between chiplets
 * or sockets, taking each line back from the reader is so slow that going round the caches is over twice as fast. A
 * virtual machine hides which it is, and moves its cores, so the runner times the strategies on real copies, again and again.
 */

import type { Kernel } from "../kernels.js";

/** The addon's own copies, beside the plain one: one claims lines ahead of its stores, and one streams past the caches. */
export const [CLAIMING, STREAMING] = [1, 2];

/** Only the writer is timed. After a streaming copy the reader fetches from memory, so that strategy must win by this much. */
const HANDICAPS = [1, 1, 1.75];

/** In each period, each strategy gets this many copies; so the worse strategies cost about 1% in all. */
const TRIALS = 7;
export const TRIAL_COPIES = HANDICAPS.length * TRIALS;
export const COPIES_IN_A_PERIOD = 2048;

/** `costs` has the time for a byte in each trial, strategy by strategy. It is sorted in place. */
export function bestStrategy(costs: Float64Array): Kernel {
  const medians = HANDICAPS.map(
    (handicap, strategy) => handicap * costs.subarray(strategy * TRIALS, (strategy + 1) * TRIALS).sort()[TRIALS >> 1]!,
  );
  return medians.indexOf(Math.min(...medians));
}
