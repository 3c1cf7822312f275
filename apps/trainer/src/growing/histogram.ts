/** Sums of gradients and hessians by bin, for the rows of one leaf. Most of training's time is spent here. */

import { BAND, type Binning, type Dataset } from "../binning/dataset";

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
 * The arrays are constants of a closure and every index is masked, which lets V8 drop all bounds checks from `add`.
 * Fetching a tile of rows in a loop of its own lets the processor wait for many cache misses at once.
 */
const kernel = (() => {
  /** A cache line more than 256 pairs, so that like bins of a band's features do not contend for one cache set. */
  const STRIDE = 520;
  const TILE = 256;
  const sums = new Float64Array(BAND * STRIDE);
  const tile = new Int32Array(4 * TILE);

  function fetch(band: Int32Array, rows: Int32Array, from: number, count: number, pairs: Int32Array, at: number): void {
    for (let i = 0; i < count; i++) {
      const word = rows[(from + i) | 0]! << 1;
      const pair = at < 0 ? word : (at + i) << 1;
      const slot = (i & (TILE - 1)) << 2;
      tile[slot] = band[word]!;
      tile[slot + 1] = band[word | 1]!;
      tile[slot + 2] = pairs[pair]!;
      tile[slot + 3] = pairs[pair | 1]!;
    }
  }

  function addOne(bin: number, feature: number, gradient: number, hessian: number): void {
    const at = ((bin & 255) << 1) + feature * STRIDE;
    sums[at]! += gradient;
    sums[at + 1]! += hessian;
  }

  function add(count: number, width: number): void {
    for (let i = 0; i < count; i++) {
      const slot = (i & (TILE - 1)) << 2;
      const low = tile[slot]!;
      const high = tile[slot + 1]!;
      const gradient = tile[slot + 2]!;
      const hessian = tile[slot + 3]!;
      addOne(low, 0, gradient, hessian);
      addOne(low >> 8, 1, gradient, hessian);
      addOne(low >> 16, 2, gradient, hessian);
      addOne(low >> 24, 3, gradient, hessian);
      if (width <= 4) continue;
      addOne(high, 4, gradient, hessian);
      addOne(high >> 8, 5, gradient, hessian);
      if (width <= 6) continue;
      addOne(high >> 16, 6, gradient, hessian);
      addOne(high >> 24, 7, gradient, hessian);
    }
  }

  return { STRIDE, TILE, sums, fetch, add };
})();

export class HistogramBuilder {
  /** With several bands, a leaf's gradients are lined up once, not sought out for each band. */
  private readonly lined: Int32Array | undefined;
  private readonly views: Float64Array[];

  constructor(
    private readonly dataset: Dataset,
    binnings: readonly Binning[],
  ) {
    this.lined = dataset.bands.length > 2 ? new Int32Array(2 * dataset.rows) : undefined;
    this.views = binnings.map(({ missing }, feature) => {
      const start = (feature % BAND) * kernel.STRIDE;
      return kernel.sums.subarray(start, start + 2 * (missing + 1));
    });
  }

  /** Writes this worker's histogram of `rows[start..end)` to `out`. */
  build(rows: Int32Array, start: number, end: number, pairs: Int32Array, layout: Layout, out: Float64Array): void {
    const { lined, views } = this;
    const { TILE, sums, fetch, add } = kernel;
    if (lined) lineUp(rows, start, end, pairs, lined);
    let totals: number[] | undefined;
    for (const [index, band] of this.dataset.bands.entries()) {
      const offsets = layout.offsets.subarray(index * BAND, (index + 1) * BAND);
      const width = offsets.findLastIndex((offset) => offset >= 0) + 1;
      if (width === 0) continue;
      sums.fill(0);
      for (let from = start; from < end; from += TILE) {
        const count = Math.min(TILE, end - from);
        fetch(band, rows, from, count, lined ?? pairs, lined ? from - start : -1);
        add(count, width);
      }
      for (let i = 0; i < width; i++) if (offsets[i]! >= 0) out.set(views[index * BAND + i]!, offsets[i]);
      if (totals) continue;
      totals = [end - start, 0, 0];
      views[index * BAND]!.forEach((sum, i) => (totals![1 + (i & 1)]! += sum));
    }
    layout.counts.reduce((at, count) => (out.set(totals!, at), at + count), 0);
  }
}

function lineUp(rows: Int32Array, start: number, end: number, pairs: Int32Array, lined: Int32Array): void {
  for (let i = start, at = 0; i < end; i++, at += 2) {
    const pair = rows[i]! << 1;
    lined[at] = pairs[pair]!;
    lined[at + 1] = pairs[pair | 1]!;
  }
}

/** Turns a parent's histogram into that of one child, given the other child's. */
export function subtract(parent: Float64Array, child: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) parent[i]! -= child[i]!;
}
