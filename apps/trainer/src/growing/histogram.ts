/** Sums of gradients and hessians by bin, for the rows of one leaf. Most of training's time is spent here. */

import { BAND, type Band, type Binning, type Dataset } from "../binning/dataset";

/** Each worker's chunk of a histogram opens with the leaf's rows, gradient and hessian, which every worker needs. */
export const HEADER = 3;

/** Where one tree's features lie in a histogram: in order, in one chunk for each worker, of about equal sizes. */
export class Layout {
  readonly counts: number[];
  /** Each feature's offset in the whole histogram, or -1 if this tree does not use it. */
  readonly offsets: Int32Array;
  /** The features that this worker searches, and where its chunk starts. */
  readonly own: number[] = [];
  readonly ownStart: number;
  readonly length: number;

  constructor(binnings: readonly Binning[], features: readonly number[], rank: number, world: number) {
    const size = (feature: number): number => 2 * (binnings[feature]!.missing + 1);
    const total = features.reduce((sum, feature) => sum + size(feature), 0);
    this.counts = new Array<number>(world).fill(HEADER);
    this.offsets = new Int32Array(binnings.length).fill(-1);
    let before = 0;
    for (const feature of features) {
      const owner = Math.floor(((before + size(feature) / 2) * world) / total);
      this.offsets[feature] = before + (owner + 1) * HEADER;
      this.counts[owner]! += size(feature);
      if (owner === rank) this.own.push(feature);
      before += size(feature);
    }
    this.ownStart = this.counts.slice(0, rank).reduce((sum, count) => sum + count, 0);
    this.length = total + world * HEADER;
  }
}

/**
 * The arrays are constants of a closure, so V8 compiles their addresses and lengths into the loops.
 * Fetching a tile of rows in a loop of its own lets the processor wait for many cache misses at once.
 */
const kernel = (() => {
  /** A cache line more than 256 pairs, so that like bins of neighbouring features do not contend for one cache set. */
  const STRIDE = 520;
  const TILE = 512;
  const sums = new Float64Array(32 * STRIDE);
  /** Two views of one length, one element apart, so that a pair takes one index and one bounds check. */
  const gradients = sums.subarray(0, -1);
  const hessians = sums.subarray(1);
  /** A tile's bins, in four runs of eight features, two words a row; and its gradients and hessians. */
  const bins = new Int32Array(8 * TILE);
  const values = new Int32Array(2 * TILE);

  function fetchNarrow(words: Int32Array, rows: Int32Array, from: number, count: number, pairs: Int32Array): void {
    const first = rows[from]!;
    // Rows ascend, so these have no gaps: the root, or a split on what the file is sorted by.
    if (rows[from + count - 1] === first + count - 1) {
      bins.set(words.subarray(2 * first, 2 * (first + count)));
      values.set(pairs.subarray(2 * first, 2 * (first + count)));
      return;
    }
    for (let i = 0; i < count; i++) {
      const at = rows[(from + i) | 0]! << 1;
      const slot = (i & (TILE - 1)) << 1;
      bins[slot] = words[at]!;
      bins[slot + 1] = words[at | 1]!;
      values[slot] = pairs[at]!;
      values[slot + 1] = pairs[at | 1]!;
    }
  }

  function fetchWide({ words, stride }: Band, rows: Int32Array, from: number, count: number, pairs: Int32Array): void {
    for (let i = 0; i < count; i++) {
      const row = rows[(from + i) | 0]!;
      const at = Math.imul(row, stride);
      const slot = (i & (TILE - 1)) << 1;
      values[slot] = pairs[row << 1]!;
      values[slot + 1] = pairs[(row << 1) | 1]!;
      bins[slot] = words[at]!;
      bins[slot + 1] = words[at | 1]!;
      bins[slot + 2 * TILE] = words[(at + 2) | 0]!;
      bins[slot + 2 * TILE + 1] = words[(at + 3) | 0]!;
      if (stride === 4) continue;
      bins[slot + 4 * TILE] = words[(at + 4) | 0]!;
      bins[slot + 4 * TILE + 1] = words[(at + 5) | 0]!;
      if (stride === 6) continue;
      bins[slot + 6 * TILE] = words[(at + 6) | 0]!;
      bins[slot + 6 * TILE + 1] = words[(at + 7) | 0]!;
    }
  }

  /** Adds a tile to the sums of the first `width` features of a run. The sums of one run just fit the L1 cache. */
  function add(count: number, run: number, width: number): void {
    const first = (run & 3) * 2 * TILE;
    const base = (run & 3) * 8 * STRIDE;
    for (let i = 0; i < count; i++) {
      const slot = (i & (TILE - 1)) << 1;
      const low = bins[first + slot]!;
      const high = bins[first + slot + 1]!;
      const gradient = values[slot]!;
      const hessian = values[slot + 1]!;
      addOne(base, low, gradient, hessian);
      addOne(base + STRIDE, low >> 8, gradient, hessian);
      addOne(base + 2 * STRIDE, low >> 16, gradient, hessian);
      addOne(base + 3 * STRIDE, low >> 24, gradient, hessian);
      if (width <= 4) continue;
      addOne(base + 4 * STRIDE, high, gradient, hessian);
      addOne(base + 5 * STRIDE, high >> 8, gradient, hessian);
      if (width <= 6) continue;
      addOne(base + 6 * STRIDE, high >> 16, gradient, hessian);
      addOne(base + 7 * STRIDE, high >> 24, gradient, hessian);
    }
  }

  const addOne = (base: number, bin: number, gradient: number, hessian: number): void => {
    const at = base + ((bin & 255) << 1);
    gradients[at]! += gradient;
    hessians[at]! += hessian;
  };

  return { STRIDE, TILE, sums, fetchNarrow, fetchWide, add };
})();

export class HistogramBuilder {
  /** Where the kernel leaves each feature's sums. */
  private readonly views: Float64Array[];

  constructor(
    private readonly dataset: Dataset,
    binnings: readonly Binning[],
  ) {
    this.views = binnings.map(({ missing }, feature) => {
      const start = (feature % BAND) * kernel.STRIDE;
      return kernel.sums.subarray(start, start + 2 * (missing + 1));
    });
  }

  /** Writes this worker's histogram of `rows[start..end)` to `out`. */
  build(rows: Int32Array, start: number, end: number, pairs: Int32Array, layout: Layout, out: Float64Array): void {
    const { views } = this;
    const { STRIDE, TILE, sums, fetchNarrow, fetchWide, add } = kernel;
    let totals: number[] | undefined;
    for (const [index, band] of this.dataset.bands.entries()) {
      const offsets = layout.offsets.subarray(index * BAND, (index + 1) * BAND);
      const width = offsets.findLastIndex((offset) => offset >= 0) + 1;
      if (width === 0) continue;
      sums.fill(0, 0, width * STRIDE);
      for (let from = start; from < end; from += TILE) {
        const count = Math.min(TILE, end - from);
        if (band.stride === 2) fetchNarrow(band.words, rows, from, count, pairs);
        else fetchWide(band, rows, from, count, pairs);
        for (let run = 0; 8 * run < width; run++) add(count, run, width - 8 * run);
      }
      for (let i = 0; i < width; i++) if (offsets[i]! >= 0) out.set(views[index * BAND + i]!, offsets[i]);
      if (totals) continue;
      totals = [end - start, 0, 0];
      views[index * BAND]!.forEach((sum, i) => (totals![1 + (i & 1)]! += sum));
    }
    layout.counts.reduce((at, count) => (out.set(totals!, at), at + count), 0);
  }
}

/** Turns a parent's histogram into that of one child, given the other child's. */
export function subtract(parent: Float64Array, child: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) parent[i]! -= child[i]!;
}
