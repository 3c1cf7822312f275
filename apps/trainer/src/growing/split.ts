/** The best split of a leaf among this worker's features, from their histograms. */

import { BINNED_CATEGORIES } from "../binning/dataset";
import type { Binning } from "../binning/edges";
import type { Gradients } from "./gradients";
import type { Layout } from "./layout";
import type { LearningParameters } from "./parameters";

/** A split travels as numbers. Sums are on the integer scale; `members` is a count of categories, then their codes. */
export const SPLIT = {
  gain: 0,
  feature: 1,
  bin: 2,
  missingLeft: 3,
  gradient: 4,
  hessian: 5,
  l2: 6,
  members: 7,
} as const;

/** Guards against fitting noise in categories, at the values of LightGBM's defaults. */
const CATEGORIES = { oneAgainstRest: 4, mostLeft: 32, smoothing: 10, l2: 10, leastInGroup: 100 };

export const SPLIT_LENGTH = SPLIT.members + 1 + CATEGORIES.mostLeft;

/** The categories that a split sends left, as bits of 32-bit words. */
export function membersOf(split: Float64Array, categories: number): number[] {
  const words = new Uint32Array(Math.ceil(categories / 32));
  const first = SPLIT.members + 1;
  for (const code of split.subarray(first, first + split[SPLIT.members]!)) words[code >> 5]! |= 1 << (code & 31);
  return [...words];
}

/** Eight bins, each a gradient and a hessian. The sums below are spelled out, as V8 unrolls no loop. */
const BLOCK = 16;

function blockSum(sums: Float64Array, at: number): number {
  const half = sums[at]! + sums[at + 2]! + (sums[at + 4]! + sums[at + 6]!);
  return half + (sums[at + 8]! + sums[at + 10]! + (sums[at + 12]! + sums[at + 14]!));
}

function blockSizes(sums: Float64Array, at: number): number {
  const { abs } = Math;
  const half = abs(sums[at]!) + abs(sums[at + 2]!) + (abs(sums[at + 4]!) + abs(sums[at + 6]!));
  return half + (abs(sums[at + 8]!) + abs(sums[at + 10]!) + (abs(sums[at + 12]!) + abs(sums[at + 14]!)));
}

/** Shrinks a sum of gradients towards 0 by the L1 penalty. */
export function shrink(gradient: number, l1: number): number {
  return gradient > l1 ? gradient - l1 : gradient < -l1 ? gradient + l1 : 0;
}

/** Each category's leaf value, for the feature that is being searched. */
const VALUES = new Float64Array(BINNED_CATEGORIES);

/** The first `most` bins of a stable sort by `sign` × value, at a fraction of a whole sort's cost. */
function firstByValue(bins: readonly number[], sign: number, most: number): number[] {
  const first: number[] = [];
  for (const bin of bins) {
    const value = sign * VALUES[bin]!;
    let at = first.length;
    for (; at > 0 && value < sign * VALUES[first[at - 1]!]!; at--) if (at < most) first[at] = first[at - 1]!;
    if (at < most) first[at] = bin;
  }
  return first;
}

/** Works on the integer scale throughout, with the penalties scaled to match. */
export class SplitSearch {
  private readonly l1: number;
  private readonly l2: number;
  private readonly gradient: number;
  private readonly hessian: number;
  /** Rows are not counted by bin, which would slow the histograms by half; hessians stand in, as in LightGBM. */
  private readonly perRow: number;
  private readonly least: number;
  /** The best so far. A score is the sum over both sides of gradient² ÷ hessian. */
  private score = 0;

  constructor(
    private readonly sums: Float64Array,
    private readonly parameters: LearningParameters,
    private readonly scales: Gradients,
    private readonly out: Float64Array,
  ) {
    this.gradient = sums[1]!;
    this.hessian = sums[2]!;
    this.perRow = this.hessian / sums[0]!;
    this.l1 = parameters.l1 * scales.gradientScale;
    this.l2 = parameters.l2 * scales.hessianScale;
    this.least = Math.max(1, parameters.minHessian * scales.hessianScale, (parameters.minRows - 0.5) * this.perRow);
  }

  /** Writes the split to `out`, with its score as its gain; the gain is 0 if there is none. Ties go to the first. */
  search(binnings: readonly Binning[], layout: Layout): void {
    this.out.fill(0);
    if (!(this.hessian >= 2 * this.least)) return;
    const { gradientScale, hessianScale } = this.scales;
    const unsplit = shrink(this.gradient, this.l1) ** 2 / (this.hessian + this.l2);
    // The margin keeps rounding from passing for a gain.
    this.score = unsplit * (1 + 1e-12) + (this.parameters.minGain * gradientScale * gradientScale) / hessianScale;
    for (const feature of layout.own) {
      const { missing, edges } = binnings[feature]!;
      const at = layout.ownOffsets[feature]!;
      if (!edges) this.categories(feature, at, missing);
      else {
        this.thresholds(feature, at, missing, false);
        if (this.sums[at + 2 * missing + 1]! > 0) this.thresholds(feature, at, missing, true);
      }
    }
  }

  /** A split's gain in the loss's own units. */
  gainOf(score: number): number {
    const { gradientScale, hessianScale } = this.scales;
    const unsplit = shrink(this.gradient, this.l1) ** 2 / (this.hessian + this.l2);
    return score === 0 ? 0 : ((score - unsplit) / gradientScale / gradientScale) * hessianScale;
  }

  /**
   * With G and H the leaf's sums, g and h the left side's, and each hessian with its penalty, a cut's score is at most
   * G² / H + H (g - h G / H)² / (h (H - h)). Over a block of bins, g strays no further than the sizes of their gradients
   * allow. That rules out nearly every block as a whole; the others are scored exactly, bin by bin.
   */
  private thresholds(feature: number, at: number, bins: number, missingLeft: boolean): void {
    const { sums, gradient, hessian, least, l1, l2 } = this;
    const end = at + 2 * bins;
    const whole = hessian + 2 * l2;
    const mean = gradient / whole;
    let g = missingLeft ? sums[end]! : 0;
    let h = missingLeft ? sums[end + 1]! : 0;
    for (let i = at; i < end && h <= hessian - least;) {
      // The margin covers the rounding of the bound.
      const room = (this.score * (1 - 1e-9) - gradient * mean) / whole;
      for (; i + BLOCK <= end; i += BLOCK) {
        const moved = blockSum(sums, i);
        const weight = blockSum(sums, i + 1);
        const first = h + l2;
        const last = first + weight;
        const slack = blockSizes(sums, i) + Math.abs(mean) * weight;
        const excess = Math.abs(g + (moved - mean * (first + last)) / 2) + slack / 2;
        const square = excess * excess;
        if (square > room * first * (whole - first) || square > room * last * (whole - last)) break;
        g += moved;
        h += weight;
      }
      for (const stop = Math.min(i + BLOCK, end); i < stop; i += 2) {
        g += sums[i]!;
        h += sums[i + 1]!;
        const left = h + l2;
        const excess = g - mean * left;
        if (excess * excess <= room * left * (whole - left) || h < least || h > hessian - least) continue;
        if (!this.offer(feature, g, h, l1, l2)) continue;
        this.out[SPLIT.bin] = (i - at) / 2;
        // Where the leaf has no missing values, any that come later follow the majority.
        this.out[SPLIT.missingLeft] = +(sums[end + 1]! > 0 ? missingLeft : 2 * h > hessian);
      }
    }
  }

  /** Few categories are tried one against the rest; more are ordered by their leaf value and cut from either end. */
  private categories(feature: number, at: number, count: number): void {
    const { sums, hessian, least, perRow, l1 } = this;
    const gOf = (bin: number): number => sums[at + 2 * bin]!;
    const hOf = (bin: number): number => sums[at + 2 * bin + 1]!;
    const offer = (members: readonly number[], g: number, h: number, l2: number): void => {
      if (h < least || hessian - h < least || !this.offer(feature, g, h, l1, l2)) return;
      this.out.set([members.length, ...members], SPLIT.members);
    };
    if (count <= CATEGORIES.oneAgainstRest) {
      for (let bin = 0; bin < count; bin++) offer([bin], gOf(bin), hOf(bin), this.l2);
      return;
    }
    const { hessianScale } = this.scales;
    const common: number[] = [];
    for (let bin = 0; bin < count; bin++) {
      VALUES[bin] = gOf(bin) / (hOf(bin) + CATEGORIES.smoothing * hessianScale);
      if (hOf(bin) >= (CATEGORIES.smoothing - 0.5) * perRow) common.push(bin);
    }
    const group = (CATEGORIES.leastInGroup - 0.5) * perRow;
    const most = Math.min(CATEGORIES.mostLeft, Math.ceil(common.length / 2));
    for (const side of [firstByValue(common, 1, most), firstByValue(common.toReversed(), -1, most)]) {
      let [g, h, offered] = [0, 0, 0];
      for (let i = 0; i < most; i++) {
        g += gOf(side[i]!);
        h += hOf(side[i]!);
        if (hessian - h < group) break;
        if (h - offered < group) continue;
        offered = h;
        offer(side.slice(0, i + 1), g, h, this.l2 + CATEGORIES.l2 * hessianScale);
      }
    }
  }

  private offer(feature: number, g: number, h: number, l1: number, l2: number): boolean {
    const left = shrink(g, l1);
    const right = shrink(this.gradient - g, l1);
    const score = (left * left) / (h + l2) + (right * right) / (this.hessian - h + l2);
    if (!(score > this.score)) return false;
    const { out } = this;
    out[SPLIT.gain] = this.score = score;
    out[SPLIT.feature] = feature;
    out[SPLIT.gradient] = g;
    out[SPLIT.hessian] = h;
    out[SPLIT.l2] = l2;
    return true;
  }
}
