/** Whether arrays of one call share bytes, which would change what is sent or spoil what has arrived. */

import type { TypedArray } from "../types.js";

/** Up to this many, comparing all pairs is quicker than sorting. */
const FEW = 16;

export function overlap(a: TypedArray, b: TypedArray): boolean {
  return a.buffer === b.buffer && meet(a, b);
}

/**
 * The places of two arrays that overlap, in order, if there are any. Those before `written` are only read, and so may
 * overlap each other. With `home`, the array at `own` may also lie at the start of the array at `home`.
 */
export function findOverlap(
  arrays: readonly TypedArray[],
  written = 0,
  own = -1,
  home = -1,
): [number, number] | undefined {
  if (arrays.length > FEW)
    return findBySorting(arrays, written, own >= 0 && begins(arrays[home]!, arrays[own]!) ? own : -1);
  // V8 calls into C++ for an array's buffer, so each is asked for once.
  const buffers = new Array<ArrayBufferLike>(arrays.length);
  for (let second = 0; second < arrays.length; second++) {
    const buffer = (buffers[second] = arrays[second]!.buffer);
    for (let first = 0; second >= written && first < second; first++) {
      if (buffers[first] !== buffer || !meet(arrays[first]!, arrays[second]!)) continue;
      if (first !== own || second !== home || !begins(arrays[home]!, arrays[own]!)) return [first, second];
    }
  }
  return undefined;
}

/** For two arrays of one buffer. */
function meet(a: TypedArray, b: TypedArray): boolean {
  const gap = b.byteOffset - a.byteOffset;
  return gap >= 0 ? gap < a.byteLength && b.length > 0 : -gap < b.byteLength && a.length > 0;
}

/** A part that is longer than the whole fails its call later, for want of room. */
function begins(whole: TypedArray, part: TypedArray): boolean {
  return part.byteOffset === whole.byteOffset && part.buffer === whole.buffer;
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
