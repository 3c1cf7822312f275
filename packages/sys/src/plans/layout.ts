/**
 * A flat plan: one Float64Array that the runner in C and the executor in TypeScript both walk. A head is followed by a
 * row for each send, and then one for each step. `addon/runner.h` has the same layout.
 *
 * Sizes and offsets are in bytes, and take two numbers each: a fixed part, and what is added for each unit of the call's
 * stretch. So one plan serves many lengths. A size may also be WHOLE, which `schedule.ts` explains.
 */

export const HEAD = {
  sends: 0,
  steps: 1,
  kernel: 2,
  elementBytes: 3,
  divisor: 4,
  headerBytes: 5,
  scratch: 6,
  /** The element type, by its number, of what is narrowed and widened. */
  halfType: 8,
  length: 9,
} as const;

export const ROW = {
  kind: 0,
  peer: 1,
  /** The runner's name for the link to the peer, or -1 while that is not open. */
  link: 2,
  /** How many entries of the other lane must be complete before this one. */
  after: 3,
  folds: 4,
  size: 5,
  /** A buffer and an offset: what a send reads or a step writes, and then what a local step reads. */
  target: 7,
  source: 10,
  length: 13,
} as const;

/**
 * A `trail` is a receive that need not wait for the last of its `after` sends, but goes only as far as that has gone.
 * `narrow` and `widen` go between float32 and 16-bit floats, so their source has twice their size, or half.
 */
export const KIND = { send: 0, receive: 1, trail: 2, local: 3, divide: 4, narrow: 5, widen: 6 } as const;

/**
 * In a frame's header, the call's number, and the word that grows with the stretch. The last word is the body's length,
 * modulo 2^32. A frame of a whole array adds the rest of its length, in units of 2^32, to the count.
 */
export const [SEQUENCE_WORD, COUNT_WORD] = [0, 3];
export const LARGEST_HEADER_WORDS = 16;

/** In a stage's `blocks`. */
export const MOST_BLOCKS = 16;

/** A stage's `when`, as the runner's thread takes it. */
export const WHEN = { always: 0, vote: 1, ifAgreed: 2, unlessAgreed: 3 } as const;

/** Why a run ended. */
export const RUN = {
  done: undefined,
  waiting: 1,
  wrongFrame: 2,
  brokenLink: 3,
  outside: 4,
  noMemory: 5,
  asking: 6,
} as const;
export type RunOutcome = (typeof RUN)[keyof typeof RUN];
