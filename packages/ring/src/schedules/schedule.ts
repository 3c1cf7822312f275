/**
 * What algorithms write their schedules with. Nothing in this folder knows a socket or a promise.
 *
 * A call's first schedule sends its first frame to next and takes its first from prev, both without waiting for any
 * peer. So if any two ranks disagree, two neighbours find out, whichever algorithms they chose.
 */

import { BUFFERS, type Schedule } from "@silvic/sys/internal";

export const { DATA, OUT, SCRATCH, WIRE, PEERS } = BUFFERS;

export type { Schedule };
type Step = Schedule["steps"][number];
export type Span = Step["into"];

/** All that an algorithm may depend on. */
export interface Problem {
  rank: number;
  world: number;
  /** Each rank's chunk, in elements; for a broadcast, the one length. In an all-to-all, what this rank sends. */
  counts: readonly number[];
  /** The most elements in a frame of a pipeline. */
  segment: number;
  root: number;
  ordered: boolean;
  average: boolean;
  /** Whether the smaller of DATA and OUT is this rank's own chunk of the larger. */
  inPlace: boolean;
  /** Whether these are two ranks whose link is shared memory, which both know. */
  sharedPair?: boolean | undefined;
  /** Whether a few ranks all share memory, so that a link to each costs little. */
  sharedHost?: boolean | undefined;
  /** The ranks of each host, ascending, where there are several. */
  hosts?: readonly (readonly number[])[] | undefined;
  /** Whether any order of folding will do, and whether elements travel as 16-bit floats. */
  reorder?: boolean | undefined;
  compress?: boolean | undefined;
  /** Whether a scan leaves out the rank's own elements. Rank 0 then has the identity in OUT. */
  exclusive?: boolean | undefined;
  /** In an all-to-all, what this rank receives, and the longest block between any two ranks. */
  incoming?: readonly number[] | undefined;
  widest?: number | undefined;
}

export type Algorithm = (problem: Problem, plan: Planner) => void;

/** Each method returns the count to give as `after` to an entry of the other lane that must follow it. */
export class Planner {
  readonly schedule: Schedule = { sends: [], steps: [], scratch: 0, wire: 0 };

  send(peer: number, from: Span, after = 0): number {
    return this.schedule.sends.push({ peer, from, after });
  }

  receive(peer: number, into: Span, after = 0): number {
    return this.step("receive", peer, into, undefined, false, after);
  }

  receiveAndReduce(peer: number, into: Span, after = 0): number {
    return this.step("receive", peer, into, undefined, true, after);
  }

  trailAndReduce(peer: number, into: Span, send: number): number {
    return this.step("trail", peer, into, undefined, true, send);
  }

  copy(from: Span, into: Span, after = 0): number {
    return this.step("local", -1, into, from, false, after);
  }

  reduce(from: Span, into: Span): number {
    return this.step("local", -1, into, from, true, 0);
  }

  /** By the world. */
  divide(span: Span): number {
    return this.step("divide", -1, span, undefined, false, 0);
  }

  /** Rounds into WIRE, and back. */
  narrow(from: Span, into: Span, after: number): number {
    return this.step("narrow", -1, into, from, false, after);
  }

  widen(from: Span, into: Span): number {
    return this.step("widen", -1, into, from, false, 0);
  }

  /** The steps so far, for a send that must follow them all. */
  get steps(): number {
    return this.schedule.steps.length;
  }

  wire(length: number): Span {
    return span(WIRE, (this.schedule.wire += length) - length, length);
  }

  scratch(length: number): Span {
    return span(SCRATCH, (this.schedule.scratch += length) - length, length);
  }

  private step(
    kind: Step["kind"],
    peer: number,
    into: Span,
    from: Span | undefined,
    reduce: boolean,
    after: number,
  ): number {
    const { steps } = this.schedule;
    return into.length === 0 && peer < 0 ? steps.length : steps.push({ kind, peer, into, from, reduce, after });
  }
}

export function span(buffer: number, start: number, length: number): Span {
  return { buffer, start, length };
}

export function part({ buffer, start }: Span, offset: number, length: number): Span {
  return span(buffer, start + offset, length);
}

/** Spans of these lengths, end to end. */
export function laidOut(buffer: number, counts: readonly number[], start = 0): Span[] {
  return counts.map((length) => span(buffer, (start += length) - length, length));
}

export function segmentsOf(whole: Span, segment: number): Span[] {
  const count = Math.ceil(whole.length / segment);
  return Array.from({ length: count }, (_, at) =>
    part(whole, at * segment, Math.min(segment, whole.length - at * segment)),
  );
}

export function total(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** A rank's chunk of an array; the first `length % world` chunks are one longer. */
export function shardOf(length: number, rank: number, world: number): { start: number; end: number } {
  const startOf = (chunk: number): number => chunk * Math.floor(length / world) + Math.min(chunk, length % world);
  return { start: startOf(rank), end: startOf(rank + 1) };
}

export function evenCounts(length: number, world: number): number[] {
  const counts = [];
  for (let rank = 0; rank < world; rank++) counts.push(Math.floor(length / world) + (rank < length % world ? 1 : 0));
  return counts;
}

/** `rank`, brought back onto the ring. */
export function wrap(rank: number, world: number): number {
  return ((rank % world) + world) % world;
}
