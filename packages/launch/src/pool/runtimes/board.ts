/**
 * Two numbers that a pool and a rank both see while the rank is busy, and so cannot read or send a message: the last task
 * that the rank began, and the last that the pool cancelled. Threads keep them in shared memory, and processes in a file.
 */

import fs from "node:fs";

/** Taken now, as the module may put fakes in their place. */
export const { readSync, writeSync } = fs;

export const [BEGUN, CANCELLED] = [0, 1];

export const BOARD_BYTES = 2 * 8;

export interface Board {
  read(cell: number): number;
  write(cell: number, value: number): void;
}

export function memoryBoard(memory: SharedArrayBuffer): Board {
  const cells = new BigInt64Array(memory);
  return {
    read: (cell) => Number(Atomics.load(cells, cell)),
    write: (cell, value) => void Atomics.store(cells, cell, BigInt(value)),
  };
}

export function fileBoard(descriptor: number): Board {
  const value = new Float64Array(1);
  return {
    read(cell) {
      readSync(descriptor, value, 0, 8, 8 * cell);
      return value[0]!;
    },
    write(cell, number) {
      value[0] = number;
      writeSync(descriptor, value, 0, 8, 8 * cell);
    },
  };
}
