/** How a row of the calls suite is described: its arrays, its call, and the result that the call must give. */

import type { Group } from "@silvic/ring";

/** What a rank has for one measurement. A block has the measurement's size, and rank r's blocks start as r + 1. */
export interface Fixture {
  group: Group;
  rank: number;
  peer: number;
  /** A fresh block that is full of `value`. */
  block: (value: number) => Float32Array;
  mine: Float32Array;
  /** Two blocks in one array. */
  both: Float32Array;
  /** A block for each rank. The block for rank 1 is 10 higher, so that a check can tell them apart. */
  blocks: Float32Array[];
  inbox: Float32Array;
  inboxes: Float32Array[];
}

export interface Trial {
  call: () => Promise<unknown>;
  wanted: unknown;
  /** What must equal `wanted`, where that is not simply the call's result. */
  seen?: (result: never) => unknown;
}

export interface CallRow {
  name: string;
  /** Its counterpart's name in peers/openmpi-calls.c. */
  twin?: string;
  /** The call has no size to vary. */
  smallOnly?: boolean;
  prepare: (fixture: Fixture) => Trial;
}

export const onRoot = <Value>({ rank }: Fixture, value: Value): Value | undefined => (rank === 0 ? value : undefined);
export const fromEach = ({ block }: Fixture): Float32Array[] => [block(1), block(2)];
export const addressedToMe = ({ block, rank }: Fixture): Float32Array[] => [block(1 + 10 * rank), block(2 + 10 * rank)];
