/** The bytes that some arrays cover, kept sorted for each buffer so that an overlap is found by a binary search. */

import type { View } from "../kernels.js";

export interface Range {
  buffer: ArrayBufferLike;
  start: number;
  end: number;
}

export class ByteRanges {
  /** No two ranges of a buffer overlap. */
  private readonly byBuffer = new WeakMap<ArrayBufferLike, Range[]>();

  overlaps({ buffer, byteOffset, byteLength }: View): boolean {
    const ranges = this.byBuffer.get(buffer) ?? [];
    return (ranges[firstPast(ranges, byteOffset)]?.start ?? Infinity) < byteOffset + byteLength;
  }

  /** The views overlap none that are here. One of them may lie inside another. Returns what `delete` takes. */
  add(views: readonly View[]): Range[] {
    const added = [];
    for (const view of [...views].sort((a, b) => b.byteLength - a.byteLength)) {
      if (this.overlaps(view)) continue;
      const range = { buffer: view.buffer, start: view.byteOffset, end: view.byteOffset + view.byteLength };
      const ranges = this.byBuffer.get(range.buffer) ?? [];
      ranges.splice(firstPast(ranges, range.start), 0, range);
      this.byBuffer.set(range.buffer, ranges);
      added.push(range);
    }
    return added;
  }

  delete(added: readonly Range[]): void {
    for (const { buffer, start } of added) {
      const ranges = this.byBuffer.get(buffer)!;
      ranges.splice(firstPast(ranges, start), 1);
    }
  }
}

/** The index of the first range that ends after `at`. */
function firstPast(ranges: readonly Range[], at: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ranges[middle]!.end > at) high = middle;
    else low = middle + 1;
  }
  return low;
}
