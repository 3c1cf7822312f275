/**
 * A schedule is what one rank does in one stage of a call, as data. It has two lanes that each run in order: sends, and
 * steps (receives and local work). An entry's `after` is how many entries of the other lane must be complete before it.
 */

/** The memory that a span can be in. */
export const BUFFERS = {
  /** The call's input, its output where that is another array, and working space. */
  DATA: 0,
  OUT: 1,
  SCRATCH: 2,
  /** Working space whose elements are 16-bit floats, for a call that compresses. */
  WIRE: 3,
  /** `PEERS + r` is memory of rank r that all ranks can read: its array, or its part of the host's region. */
  PEERS: 4,
} as const;

/**
 * The length of a span that is all of an array, whose `buffer` is its place in the stage's `blocks`. A send or a copy moves
 * as many bytes as the array has, and a receive takes as many as its frame brings. So one plan serves all lengths.
 */
export const WHOLE = -1;

/** In elements. */
export interface Span {
  buffer: number;
  start: number;
  length: number;
}

export interface Send {
  peer: number;
  from: Span;
  after: number;
}

export interface Step {
  /**
   * A `trail` is a receive into the very span that its last `after` send reads. It follows that send byte by byte, so two
   * ranks can swap and fold an array in place, over links that buffer as little as one byte.
   */
  kind: "receive" | "trail" | "local" | "divide" | "narrow" | "widen";
  peer: number;
  into: Span;
  /** What a local step reads. */
  from: Span | undefined;
  /** Whether it is folded into `into`, or copied over it. */
  reduce: boolean;
  after: number;
}

export interface Schedule {
  sends: Send[];
  steps: Step[];
  /** Elements of SCRATCH, and of WIRE. */
  scratch: number;
  wire: number;
}
