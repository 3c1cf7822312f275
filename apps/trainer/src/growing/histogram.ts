/** Sums of gradients and hessians by bin, for the rows of one leaf. Most of training's time is spent here. */

import { BAND, type Dataset } from "../binning/dataset";
import type { Binning } from "../binning/edges";
import type { Layout } from "./layout";
import { loadRows, TILE, twins } from "./tiles";

const kernel = (() => {
  /** A cache line more than 256 pairs, so that like bins of neighbouring features do not contend for one cache set. */
  const STRIDE = 520;
  const sums = new Float64Array(BAND * STRIDE);
  const [gradients, hessians] = twins(sums);
  const rows = new Int32Array(TILE);
  /** Eight bytes for each row of a tile: its bins for a run of eight features, or its gradient and hessian. */
  const [BINS, PAIRS] = [0, TILE];
  const tile = new BigInt64Array(2 * TILE);
  const [lows, highs] = twins(new Int32Array(tile.buffer, 8 * BINS, 2 * TILE));
  const [rowGradients, rowHessians] = twins(new Int32Array(tile.buffer, 8 * PAIRS, 2 * TILE));

  /** Copies `from[row * stride + first]` for each row of the tile. */
  function fetch(from: BigInt64Array, stride: number, first: number, count: number, into: number): void {
    // Rows ascend, so these have no gaps: the root, or a split on what the file is sorted by.
    const gapless = stride === 1 && rows[count - 1]! - rows[0]! === count - 1;
    if (gapless) tile.set(from.subarray(rows[0], rows[0]! + count), into);
    else gather(from, stride, first, count, into);
  }

  /** A short loop of its own, so that the processor waits for many cache misses at once. V8 makes no BigInt here. */
  function gather(from: BigInt64Array, stride: number, first: number, count: number, into: number): void {
    for (let i = 0; i < count; i = (i + 4) | 0) {
      const a = from[(Math.imul(rows[i]!, stride) + first) | 0]!;
      const b = from[(Math.imul(rows[i | 1]!, stride) + first) | 0]!;
      const c = from[(Math.imul(rows[i | 2]!, stride) + first) | 0]!;
      const d = from[(Math.imul(rows[i | 3]!, stride) + first) | 0]!;
      const at = (into + i) | 0;
      tile[at] = a;
      tile[at | 1] = b;
      tile[at | 2] = c;
      tile[at | 3] = d;
    }
  }

  /** Adds the tile to the sums of the first `width` features of a run. The sums of one run just fit the L1 cache. */
  function add(count: number, run: number, width: number): void {
    const base = (run & 3) * 8 * STRIDE;
    for (let i = 0, end = (count & 0xffff) << 1; i < end; i += 2) {
      const low = lows[i]!;
      const high = highs[i]!;
      const gradient = rowGradients[i]!;
      const hessian = rowHessians[i]!;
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

  /** Leaves in `sums` the histograms of a band's first `width` features, over the rows of `leaf`. */
  function sumBand(runs: BigInt64Array, stride: number, width: number, leaf: Int32Array, pairs: BigInt64Array): void {
    sums.fill(0, 0, width * STRIDE);
    for (let from = 0; from < leaf.length; from += TILE) {
      const count = loadRows(rows, leaf, from);
      fetch(pairs, 1, 0, count, PAIRS);
      for (let run = 0; 8 * run < width; run++) {
        fetch(runs, stride, run, count, BINS);
        add(count, run, width - 8 * run);
      }
    }
  }

  return { STRIDE, sums, sumBand };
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

  /** Writes this worker's histogram of `rows` to `out`. */
  build(rows: Int32Array, pairs: Int32Array, layout: Layout, out: Float64Array): void {
    const { views } = this;
    const wholePairs = new BigInt64Array(pairs.buffer);
    let totals: number[] | undefined;
    for (const [index, { words, stride }] of this.dataset.bands.entries()) {
      const offsets = layout.offsets.subarray(index * BAND, (index + 1) * BAND);
      const width = offsets.findLastIndex((offset) => offset >= 0) + 1;
      if (width === 0) continue;
      kernel.sumBand(new BigInt64Array(words.buffer), stride >> 1, width, rows, wholePairs);
      for (let i = 0; i < width; i++) if (offsets[i]! >= 0) out.set(views[index * BAND + i]!, offsets[i]);
      if (totals) continue;
      totals = [rows.length, 0, 0];
      views[index * BAND]!.forEach((sum, i) => (totals![1 + (i & 1)]! += sum));
    }
    layout.counts.reduce((at, count) => (out.set(totals!, at), at + count), 0);
  }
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
