/** The memory that a group's ranks have in common: the host's region, the arrays from `alloc`, and their open tickets. */

import { type ArrayMemory, type Operand, type SharedMemory, TICKET_BYTES } from "@silvic/sys/internal";
import type { LentArray, PreparedVote } from "../calls/one-array.js";
import type { TypedArray } from "../types.js";

/** A rank's array, and the word by which that rank says that it has given a call up. */
export interface Loan {
  buffer: ArrayBuffer;
  word: Int32Array;
}

export class HostMemory {
  /** All ranks' parts, end to end. Only the roll call sets it. */
  region: Operand | undefined = undefined;
  lastUse = new WeakMap<TypedArray, PreparedVote>();

  /** Tickets that are out, as a call may fail before it can end them. */
  private readonly unreleased = new Set<ArrayMemory>();
  /** The peers' memory is kept for as long as this rank's own array. */
  private arrays = new WeakMap<ArrayBufferLike, LentArray>();
  private lentBytes = 0;

  constructor(
    private readonly rank: number,
    readonly system: SharedMemory | undefined,
  ) {}

  /** Makes memory whose ticket ends with `end`, or with the group. */
  create(bytes: number): ArrayMemory | undefined {
    const memory = this.system?.createArray(bytes);
    if (memory) this.unreleased.add(memory);
    return memory;
  }

  end(memory: ArrayMemory | undefined): void {
    if (memory && this.unreleased.delete(memory)) memory.release();
  }

  /** What `map` makes of one rank's memory, given all ranks' tickets. Undefined if the system refuses any step. */
  mapOf<T>(
    rank: number,
    own: ArrayMemory | undefined,
    tickets: Uint8Array,
    bytes: number,
    map: (memory: ArrayMemory) => T,
  ): T | undefined {
    if (rank === this.rank) return mapped(own, map);
    const memory = this.system?.openArray(tickets.subarray(rank * TICKET_BYTES, (rank + 1) * TICKET_BYTES), bytes);
    const result = mapped(memory, map);
    memory?.release();
    return result;
  }

  /** The same for every rank, or for none. */
  mapAll<T>(
    own: ArrayMemory | undefined,
    tickets: Uint8Array,
    bytes: number,
    map: (memory: ArrayMemory) => T,
  ): T[] | undefined {
    const all = [];
    for (let rank = 0; rank < tickets.length / TICKET_BYTES; rank++) {
      const one = this.mapOf(rank, own, tickets, bytes, map);
      if (one === undefined) return undefined;
      all.push(one);
    }
    return all;
  }

  /** All ranks remember the same loans in the same order, and so give an array the same start. */
  remember(loans: readonly Loan[]): void {
    const own = loans[this.rank]!;
    this.arrays.set(own.buffer, {
      start: this.lentBytes,
      buffers: loans.map(({ buffer }) => buffer),
      revoke: () => void Atomics.store(own.word, 0, 1),
      revokedBy(): number | undefined {
        const rank = loans.findIndex(({ word }) => Atomics.load(word, 0) !== 0);
        return rank < 0 ? undefined : rank;
      },
    });
    this.lentBytes += own.buffer.byteLength;
  }

  lentOf(buffer: ArrayBufferLike): LentArray | undefined {
    return this.arrays.get(buffer);
  }

  release(): void {
    for (const memory of this.unreleased) this.end(memory);
    [this.arrays, this.lastUse, this.region] = [new WeakMap(), new WeakMap(), undefined];
  }
}

/** Undefined if there is no memory, or the system will not map it. */
export function mapped<T>(memory: ArrayMemory | undefined, map: (memory: ArrayMemory) => T): T | undefined {
  try {
    return memory && map(memory);
  } catch {
    return undefined;
  }
}

/** Zeros stand for no ticket. */
export function ticketOf(memory: ArrayMemory | undefined): Uint8Array {
  return memory?.ticket ?? new Uint8Array(TICKET_BYTES);
}
