/** Sums of gradients and hessians by bin, for the rows of one leaf. Most of training's time is spent here. */

import { BAND, type Band, byteReader, highBytes } from "../binning/dataset";
import type { Binning } from "../binning/edges";
import { FEATURE_BYTES, kernels, region } from "./kernels";
import { forEachTile, type Rows, tileRows } from "./rows";

/** Some rows of a table, whose rows' gradients and hessians are in `pairs`. */
export interface Part {
  readonly bands: readonly Band[];
  readonly pairs: Int32Array;
  readonly rows: Rows;
}

const sums = region("sums", Float64Array);
const tileBins = region("tileBins", BigInt64Array);
const tilePairs = region("tilePairs", BigInt64Array);
const STRIDE = FEATURE_BYTES / 8;

/**
 * These copy the rows of a tile to the kernels, eight bytes at a go, in short loops, so that the processor waits for
 * many cache misses at once. V8 makes no BigInt here, and compiles in the address of an array that is a closure's constant.
 */
const { gatherPairs, gatherBins } = (() => {
  const [rows, bins, pairs] = [tileRows, tileBins, tilePairs];

  const gatherPairs = (from: BigInt64Array, count: number): void => {
    for (let i = 0; i < count; i = (i + 4) | 0) {
      const a = from[rows[i]!]!;
      const b = from[rows[i | 1]!]!;
      const c = from[rows[i | 2]!]!;
      const d = from[rows[i | 3]!]!;
      pairs[i] = a;
      pairs[i | 1] = b;
      pairs[i | 2] = c;
      pairs[i | 3] = d;
    }
  };

  /** Of the `runs` of eight bins that a row has, copies the first `wanted`. */
  const gatherBins = (from: BigInt64Array, count: number, runs: number, wanted: number): void => {
    for (let run = 0; run < wanted; run++) {
      for (let i = 0; i < count; i = (i + 4) | 0) {
        const a = from[(Math.imul(rows[i]!, runs) + run) | 0]!;
        const b = from[(Math.imul(rows[i | 1]!, runs) + run) | 0]!;
        const c = from[(Math.imul(rows[i | 2]!, runs) + run) | 0]!;
        const d = from[(Math.imul(rows[i | 3]!, runs) + run) | 0]!;
        const at = (Math.imul(i, runs) + run) | 0;
        bins[at] = a;
        bins[(at + runs) | 0] = b;
        bins[(at + 2 * runs) | 0] = c;
        bins[(at + 3 * runs) | 0] = d;
      }
    }
  };

  return { gatherPairs, gatherBins };
})();

const ADDERS = Array.from({ length: 8 }, (_, i) => kernels[`add${i + 1}`]!);

/** Adds a part's rows to `sums`, for the first `width` features of a band. */
function addBand({ words, stride }: Band, width: number, part: Part): void {
  const [bins, pairs, runs] = [longsOf(words), longsOf(part.pairs), stride >> 1];
  const add = (count: number): void => {
    for (let first = 0; first < width; first += 8) ADDERS[Math.min(8, width - first) - 1]!(count, first, 8 * runs);
  };
  const addListed = (count: number): void => {
    gatherPairs(pairs, count);
    gatherBins(bins, count, runs, Math.ceil(width / 8));
    add(count);
  };
  forEachTile(part.rows, addListed, (count, first) => {
    tilePairs.set(pairs.subarray(first, first + count));
    tileBins.set(bins.subarray(first * runs, (first + count) * runs));
    add(count);
  });
}

/** Copies a band's words for `rows` to `out`, one row after another. */
export function copyRows({ words, stride }: Band, rows: Rows, out: Int32Array): void {
  const [from, into, runs] = [longsOf(words), longsOf(out), stride >> 1];
  forEachTile(rows, (count, before) => {
    gatherBins(from, count, runs, runs);
    into.set(tileBins.subarray(0, count * runs), before * runs);
  });
}

function longsOf(words: Int32Array): BigInt64Array {
  return new BigInt64Array(words.buffer, words.byteOffset, words.length >> 1);
}

export class HistogramBuilder {
  /** Where the kernel leaves each feature's sums. */
  private readonly views: Float64Array[];
  private readonly highBytes: Map<number, number>;

  constructor(private readonly binnings: readonly Binning[]) {
    this.highBytes = highBytes(binnings);
    this.views = binnings.map(({ missing }, feature) => {
      const start = (feature % BAND) * STRIDE;
      return sums.subarray(start, start + 2 * Math.min(missing + 1, 256));
    });
  }

  /**
   * Writes each feature's histogram to `out` at its offset, unless that is negative, and returns the parts' rows,
   * gradient and hessian.
   */
  build(parts: readonly Part[], offsets: Int32Array, out: Float64Array): number[] {
    const { views } = this;
    let totals: number[] | undefined;
    for (let first = 0; first < offsets.length; first += BAND) {
      const wanted = offsets.subarray(first, first + BAND).findLastIndex((offset) => offset >= 0) + 1;
      // The totals come from any one feature: the last band's first, if none is wanted.
      const width = totals || first + BAND < offsets.length ? wanted : Math.max(1, wanted);
      if (width === 0) continue;
      sums.fill(0, 0, width * STRIDE);
      for (const part of parts) addBand(part.bands[first / BAND]!, width, part);
      for (let at = first; at < first + width; at++) if (offsets[at]! >= 0) out.set(views[at]!, offsets[at]);
      if (totals) continue;
      totals = [parts.reduce((sum, { rows }) => sum + rows.length, 0), 0, 0];
      views[first]!.forEach((sum, i) => (totals![1 + (i & 1)]! += sum));
    }
    for (const [feature, high] of this.highBytes) {
      const [at, bins] = [offsets[feature]!, this.binnings[feature]!.missing + 1];
      if (at < 0) continue;
      out.fill(0, at, at + 2 * bins);
      for (const part of parts) addWide(part, feature, high, out.subarray(at));
    }
    return totals!;
  }
}

/** The kernel knows only bytes, so a feature of two is summed again here. */
function addWide({ bands, pairs, rows }: Part, low: number, high: number, out: Float64Array): void {
  const [lowOf, highOf] = [byteReader(bands, low), byteReader(bands, high)];
  forEachTile(rows, (count) => {
    for (let i = 0; i < count; i++) {
      const row = tileRows[i]!;
      const at = 2 * (lowOf(row) | (highOf(row) << 8));
      out[at]! += pairs[2 * row]!;
      out[at + 1]! += pairs[2 * row + 1]!;
    }
  });
}

/** Turns a parent's histogram into that of one child, given the other child's. Four at a go share V8's checks. */
export function subtract(parent: Float64Array, child: Float64Array): void {
  let i = 0;
  for (const end = (child.length - 3) | 0; i < end; i = (i + 4) | 0) {
    parent[i]! -= child[i]!;
    parent[i | 1]! -= child[i | 1]!;
    parent[i | 2]! -= child[i | 2]!;
    parent[i | 3]! -= child[i | 3]!;
  }
  for (; i < child.length; i++) parent[i]! -= child[i]!;
}
