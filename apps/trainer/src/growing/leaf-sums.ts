/**
 * A leaf's histogram over all workers' rows, of which each worker gets its own features. Usually each sums its rows for
 * all features, and the histograms are reduce-scattered. But a wide table's histogram is megabytes however small the
 * leaf, so where the rows are fewer bytes, they are gathered, and each worker sums all of them for its own features.
 * The sums are exact, so neither the way nor the child that is chosen changes a tree.
 */

import { BAND, type Band, type Dataset } from "../binning/dataset";
import type { Binning } from "../binning/edges";
import type { Team } from "../team";
import { copyRows, HistogramBuilder, type Part } from "./histogram";
import type { Layout } from "./layout";
import { allRows, type Rows } from "./rows";

/** A histogram of fewer sums is sent sooner than the workers could count their rows, which takes one more call. */
const WORTH_COUNTING = 2 ** 14;

export class LeafSums {
  private readonly builder: HistogramBuilder;
  private readonly spare: Float64Array[] = [];
  /** By rank, the words of each band that it sends for a row of this tree: none of a band that only it searches. */
  private strides: number[][] = [];
  /** Holds this worker's whole histogram, or the gathered rows. */
  private workspace = new ArrayBuffer(0);

  constructor(
    private readonly dataset: Dataset,
    binnings: readonly Binning[],
    private readonly team: Team,
  ) {
    this.builder = new HistogramBuilder(binnings);
  }

  /** Begins a tree. */
  ofRoot(rows: Rows, pairs: Int32Array, layout: Layout): Promise<Float64Array> {
    const { bands } = this.dataset;
    // The last band of features has the totals for a worker that searches none; from there on are second bytes too.
    const last = Math.floor((layout.owners.length - 1) / BAND);
    const isSent = (band: number, rank: number): boolean =>
      band >= last ||
      layout.owners.subarray(band * BAND, (band + 1) * BAND).some((owner) => owner >= 0 && owner !== rank);
    this.strides = layout.counts.map((_, rank) => bands.map(({ stride }, band) => (isSent(band, rank) ? stride : 0)));
    return this.scatter(this.own(rows, pairs), layout);
  }

  /** The histogram of the child that has fewer rows. Where they are not counted, that is taken to be the `lighter`. */
  async ofSmaller(
    children: readonly [Rows, Rows],
    lighter: 0 | 1,
    pairs: Int32Array,
    layout: Layout,
  ): Promise<{ child: 0 | 1; sums: Float64Array }> {
    const { rank, world } = this.team;
    if (world === 1 || layout.length < WORTH_COUNTING) {
      const child = world > 1 ? lighter : children[0].length <= children[1].length ? 0 : 1;
      return { child, sums: await this.scatter(this.own(children[child], pairs), layout) };
    }
    const all = new Float64Array(2 * world);
    [all[rank], all[world + rank]] = [children[0].length, children[1].length];
    await this.team.sumIntegers(all);
    const counts = [[...all.subarray(0, world)], [...all.subarray(world)]] as const;
    const child = total(counts[0]) <= total(counts[1]) ? 0 : 1;
    const leaf = this.own(children[child], pairs);
    const words = counts[child].map((rows, each) => rows * (2 + total(this.strides[each]!)));
    if (total(words) > 2 * layout.length) return { child, sums: await this.scatter(leaf, layout) };
    return { child, sums: this.sumOwnFeatures(await this.gather(leaf, counts[child], words, layout), layout) };
  }

  /** Takes back a histogram that is not needed any more. */
  release(sums: Float64Array): void {
    this.spare.push(sums);
  }

  private own(rows: Rows, pairs: Int32Array): Part {
    return { bands: this.dataset.bands, pairs, rows };
  }

  private sumOwnFeatures(parts: readonly Part[], layout: Layout): Float64Array {
    const sums = this.chunk(layout);
    sums.set(this.builder.build(parts, layout.ownOffsets, sums));
    return sums;
  }

  private async scatter(leaf: Part, layout: Layout): Promise<Float64Array> {
    if (this.team.world === 1) return this.sumOwnFeatures([leaf], layout);
    const [whole, sums] = [new Float64Array(this.room(layout), 0, layout.length), this.chunk(layout)];
    const totals = this.builder.build([leaf], layout.offsets, whole);
    layout.counts.reduce((at, count) => (whole.set(totals, at), at + count), 0);
    await this.team.scatterHistogram(whole, layout.counts, sums);
    return sums;
  }

  /** Every worker's part of a leaf, given their `counts` of rows and of `words`. Each sends its pairs, then its bands. */
  private async gather(leaf: Part, counts: readonly number[], words: number[], layout: Layout): Promise<Part[]> {
    const { rank } = this.team;
    const all = new Int32Array(this.room(layout), 0, total(words));
    let end = 0;
    const parts = counts.map((rows, each): Part => {
      const next = (stride: number): Band => ({ words: all.subarray(end, (end += rows * stride)), stride });
      return { pairs: next(2).words, bands: this.strides[each]!.map(next), rows: allRows(rows) };
    });
    const { pairs, bands } = parts[rank]!;
    copyRows({ words: leaf.pairs, stride: 2 }, leaf.rows, pairs);
    bands.forEach(({ words, stride }, band) => stride > 0 && copyRows(leaf.bands[band]!, leaf.rows, words));
    const start = total(words.slice(0, rank));
    await this.team.gatherRows(all.subarray(start, start + words[rank]!), words, all);
    return parts.with(rank, leaf);
  }

  private room({ length }: Layout): ArrayBuffer {
    if (this.workspace.byteLength < 8 * length) this.workspace = new ArrayBuffer(8 * length);
    return this.workspace;
  }

  private chunk(layout: Layout): Float64Array {
    const length = layout.counts[this.team.rank]!;
    const spare = this.spare.pop()?.buffer;
    return spare && spare.byteLength >= 8 * length ? new Float64Array(spare, 0, length) : new Float64Array(length);
  }
}

function total(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}
