/** Cuts numeric features into bins of about equal counts, and finds a value's bin. */

import type { Feature } from "../columns/cells";
import type { Team } from "../team";

/** A feature's bins. Those below `missing` hold values or categories, and bin `missing` the rest. */
export interface Binning {
  readonly missing: number;
  /** Absent for a category, whose bin is its code. */
  readonly edges: readonly number[] | undefined;
}

/** A bin of fewer sampled rows would only invite a split on noise. */
const LEAST_IN_BIN = 3;

/** Each worker cuts some of the features, and tells the others. */
export async function cutBins(
  features: readonly Feature[],
  samples: readonly Float64Array[],
  bins: number,
  team: Team,
): Promise<Binning[]> {
  const own = new Map<number, Float64Array[]>();
  for (const [index, { kind }] of features.entries()) {
    if (kind === "category") continue;
    const parts = await team.gatherSamples(samples[index]!);
    if (index % team.world === team.rank) own.set(index, parts);
  }
  const cut = new Map((await team.collect([...own].map(([i, parts]) => [i, cutEdges(parts, bins)] as const))).flat());
  return features.map((feature, index) => {
    const edges = cut.get(index);
    return { edges, missing: feature.kind === "category" ? feature.categories.length : edges!.length };
  });
}

/** Ascending upper edges: a value is in the first bin whose edge it does not pass. The last edge is infinite. */
export function cutEdges(parts: readonly Float64Array[], bins: number): number[] {
  const sorted = new Float64Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (sorted.set(part, at), at + part.length), 0);
  sorted.sort();
  const values: number[] = [];
  const counts: number[] = [];
  let rowsLeft = 0;
  for (let i = 0; i < sorted.length && sorted[i] === sorted[i]; i++, rowsLeft++) {
    if (i > 0 && sorted[i] === sorted[i - 1]) counts[counts.length - 1]!++;
    else {
      values.push(sorted[i]!);
      counts.push(1);
    }
  }

  // A value that would fill a bin alone gets one, and the other values share out the other bins.
  const heavy = rowsLeft / bins;
  let heavyLeft = 0;
  for (const count of counts) if (count >= heavy) [heavyLeft, rowsLeft] = [heavyLeft + 1, rowsLeft - count];
  const edges: number[] = [];
  let inBin = 0;
  for (let i = 0; i + 1 < values.length && edges.length + 1 < bins; i++) {
    const count = counts[i]!;
    inBin += count;
    if (count >= heavy) heavyLeft--;
    else rowsLeft -= count;
    const binsLeft = bins - edges.length;
    const fair = (rowsLeft + inBin) / Math.max(1, binsLeft - heavyLeft);
    const full =
      values.length - i <= binsLeft || count >= heavy || inBin >= (counts[i + 1]! >= heavy ? fair / 2 : fair);
    if (!full || inBin < LEAST_IN_BIN) continue;
    const middle = values[i]! / 2 + values[i + 1]! / 2;
    edges.push(middle < values[i + 1]! ? middle : values[i]!);
    inBin = 0;
  }
  return [...edges, Infinity];
}

/** `edges` is padded with infinities to 256, so that the search is eight steps with no branch to mispredict. */
export function binOf(edges: Float64Array, value: number): number {
  let bin = +(value > edges[127]!) << 7;
  bin += +(value > edges[bin + 63]!) << 6;
  bin += +(value > edges[bin + 31]!) << 5;
  bin += +(value > edges[bin + 15]!) << 4;
  bin += +(value > edges[bin + 7]!) << 3;
  bin += +(value > edges[bin + 3]!) << 2;
  bin += +(value > edges[bin + 1]!) << 1;
  return bin + +(value > edges[bin]!);
}

export function padEdges(edges: readonly number[]): Float64Array {
  const padded = new Float64Array(256).fill(Infinity);
  padded.set(edges);
  return padded;
}
