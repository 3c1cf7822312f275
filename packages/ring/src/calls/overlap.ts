/** Whether arrays of one call share bytes, which would change what is sent or spoil what has arrived. */

import type { TypedArray } from "../types.js";

/** Up to this many, comparing all pairs is quicker than sorting. */
const FEW = 16;

export function overlap(a: TypedArray, b: TypedArray): boolean {
  const start = Math.max(a.byteOffset, b.byteOffset);
  return start < a.byteOffset + a.byteLength && start < b.byteOffset + b.byteLength && a.buffer === b.buffer;
}

/**
 * The places of two arrays that overlap, in order, if there are any. Those before `written` are only read, and so may
 * overlap each other. The array at `skipped` is left out.
 */
export function findOverlap(arrays: readonly TypedArray[], written = 0, skipped = -1): [number, number] | undefined {
  if (arrays.length > FEW) return findBySorting(arrays, written, skipped);
  for (let second = written; second < arrays.length; second++) {
    for (let first = 0; first < second; first++)
      if (first !== skipped && overlap(arrays[first]!, arrays[second]!)) return [first, second];
  }
  return undefined;
}

function findBySorting(arrays: readonly TypedArray[], written: number, skipped: number): [number, number] | undefined {
  const byBuffer = new Map<ArrayBufferLike, number[]>();
  arrays.forEach(({ buffer, length }, at) => {
    if (length > 0 && at !== skipped && !byBuffer.get(buffer)?.push(at)) byBuffer.set(buffer, [at]);
  });
  const endOf = (at: number): number => (at < 0 ? 0 : arrays[at]!.byteOffset + arrays[at]!.byteLength);
  for (const places of byBuffer.values()) {
    // Of those so far, the one that reaches furthest, and the last that is written.
    let [furthest, lastWritten] = [-1, -1];
    for (const at of places.sort((a, b) => arrays[a]!.byteOffset - arrays[b]!.byteOffset)) {
      const other = at >= written ? furthest : lastWritten;
      if (endOf(other) > arrays[at]!.byteOffset) return [Math.min(at, other), Math.max(at, other)];
      if (endOf(at) > endOf(furthest)) furthest = at;
      if (at >= written) lastWritten = at;
    }
  }
  return undefined;
}
