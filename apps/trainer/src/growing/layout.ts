/** Where one tree's features lie in a histogram: in order, in one chunk for each worker, of about equal sizes. */

import type { Binning } from "../binning/edges";

/** Each worker's chunk of a histogram opens with the leaf's rows, gradient and hessian, which every worker needs. */
const HEADER = 3;

export class Layout {
  readonly counts: number[];
  /** Each feature's offset in the whole histogram, or -1 if this tree does not use it. */
  readonly offsets: Int32Array;
  /** The worker that searches each feature, or -1. */
  readonly owners: Int32Array;
  /** The features that this worker searches, and their offsets in its chunk; the others' are -1. */
  readonly own: number[] = [];
  readonly ownOffsets: Int32Array;
  readonly length: number;

  constructor(binnings: readonly Binning[], features: readonly number[], rank: number, world: number) {
    const size = (feature: number): number => 2 * (binnings[feature]!.missing + 1);
    const total = features.reduce((sum, feature) => sum + size(feature), 0);
    this.counts = new Array<number>(world).fill(HEADER);
    this.offsets = new Int32Array(binnings.length).fill(-1);
    this.owners = this.offsets.slice();
    let before = 0;
    for (const feature of features) {
      const owner = Math.floor(((before + size(feature) / 2) * world) / total);
      this.offsets[feature] = before + (owner + 1) * HEADER;
      this.owners[feature] = owner;
      this.counts[owner]! += size(feature);
      if (owner === rank) this.own.push(feature);
      before += size(feature);
    }
    const ownStart = this.counts.slice(0, rank).reduce((sum, count) => sum + count, 0);
    this.ownOffsets = new Int32Array(binnings.length).fill(-1);
    for (const feature of this.own) this.ownOffsets[feature] = this.offsets[feature]! - ownStart;
    this.length = total + world * HEADER;
  }
}
