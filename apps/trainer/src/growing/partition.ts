/** Which rows are in which leaf of a tree. */

import { BAND, byteReader, type Dataset, highBytes } from "../binning/dataset";
import type { Binning } from "../binning/edges";
import { goesLeft, type Node, type Tree } from "../model/model";
import { kernels, region } from "./kernels";
import { BLOCK, type Rows } from "./rows";

/** A feature's bins side by side take far fewer cache misses to split on, so this many features are kept that way too. */
const COLUMNS_KEPT = 16;

/** With fewer of a block's rows in a leaf, their bins are fetched sooner one by one than the whole block's are. */
const WORTH_COPYING = 256;

const sides = region("sides", Uint8Array);
const blockBins = region("blockBins", Uint8Array);
const [given, sorted] = [region("offsets", Uint16Array), region("lefts", Uint16Array)];

export class Partition {
  /** But for a lone root, the leaves share `offsets`, where each has a part of its parent's spans. */
  leaves: Rows[] = [];
  private readonly offsets: Uint16Array;
  private readonly highBytes: Map<number, number>;
  private readonly columns = new Map<number, Uint8Array>();

  constructor(
    private readonly dataset: Dataset,
    private readonly binnings: readonly Binning[],
  ) {
    this.offsets = new Uint16Array(dataset.rows);
    this.highBytes = highBytes(binnings);
  }

  /** Puts `rows`, which are never changed, in one leaf. */
  reset(rows: Rows): void {
    this.leaves = [rows];
  }

  /** The left child keeps the leaf's number, and the right child takes the next. */
  split(leaf: number, node: Node): void {
    const { offsets } = this;
    const rows = this.leaves[leaf]!;
    const { column, byteOf } = this.prepare(node);
    const [left, right] = [rows.spans.slice(), rows.spans.slice()];
    let length = 0;
    for (let span = 0; span < left.length; span += 2) {
      const [from, to] = [left[span]!, left[span + 1]!];
      if (from === to) continue;
      const start = (span >> 1) * BLOCK;
      given.set(rows.offsets.subarray(from, to));
      if (column && to - from >= WORTH_COPYING) blockBins.set(column.subarray(start, start + BLOCK));
      else fetchBins(to - from, start, byteOf);
      const count = kernels.divide(to - from);
      offsets.set(sorted.subarray(0, to - from), from);
      left[span + 1] = right[span] = from + count;
      length += count;
    }
    this.leaves[leaf] = { length, offsets, spans: left };
    this.leaves.push({ length: rows.length - length, offsets, spans: right });
  }

  /** Sends `rows` down a finished tree. */
  follow(tree: Tree, rows: Rows): void {
    this.reset(rows);
    for (const node of tree.nodes) {
      let leftmost = node.left;
      while (leftmost >= 0) leftmost = tree.nodes[leftmost]!.left;
      this.split(~leftmost, node);
    }
  }

  addLeafValues(tree: Tree, scores: Float64Array): void {
    for (let start = 0, span = 0; start < scores.length; start += BLOCK, span += 2) {
      const block = scores.subarray(start, start + BLOCK);
      blockScores.set(block);
      this.leaves.forEach(({ offsets, spans }, leaf) => {
        addValue(offsets, spans[span]!, spans[span + 1]!, tree.leaves[leaf]!.value);
      });
      block.set(blockScores.subarray(0, block.length));
    }
  }

  /** Tells the kernel on which side each byte goes. Returns each row's byte, and all of them if they are kept. */
  private prepare(node: Node): { column?: Uint8Array | undefined; byteOf: (row: number) => number } {
    const { feature } = node;
    const { missing, edges } = this.binnings[feature]!;
    const isLeft = (bin: number): boolean => goesLeft(node, bin === missing ? NaN : edges ? edges[bin]! : bin);
    const [byteOf, high] = [byteReader(this.dataset.bands, feature), this.highBytes.get(feature)];
    if (high !== undefined) {
      const highOf = byteReader(this.dataset.bands, high);
      sides.set([0, 2]);
      return { byteOf: (row) => +isLeft(byteOf(row) | (highOf(row) << 8)) };
    }
    for (let bin = 0; bin <= missing; bin++) sides[bin] = isLeft(bin) ? 2 : 0;
    const { columns } = this;
    if (!columns.has(feature) && columns.size < COLUMNS_KEPT) columns.set(feature, this.wholeColumn(feature));
    return { column: columns.get(feature), byteOf };
  }

  private wholeColumn(feature: number): Uint8Array {
    const { words, stride } = this.dataset.bands[Math.floor(feature / BAND)]!;
    const [word, shift] = [(feature % BAND) >> 2, (feature & 3) << 3];
    const column = new Uint8Array(this.dataset.rows);
    for (let row = 0; row < column.length; row++) column[row] = words[row * stride + word]! >> shift;
    return column;
  }
}

function fetchBins(count: number, start: number, byteOf: (row: number) => number): void {
  for (let i = 0; i < count; i++) blockBins[given[i]!] = byteOf(start + given[i]!);
}

/** A leaf's rows are scattered, so a block's scores are first brought into the cache by a copy, in order. */
const { blockScores, addValue } = (() => {
  const blockScores = new Float64Array(BLOCK);
  const addValue = (offsets: Uint16Array, from: number, to: number, value: number): void => {
    let i = from | 0;
    for (const end = (to - 3) | 0; i < end; i = (i + 4) | 0) {
      const a = offsets[i]!;
      const b = offsets[(i + 1) | 0]!;
      const c = offsets[(i + 2) | 0]!;
      const d = offsets[(i + 3) | 0]!;
      blockScores[a]! += value;
      blockScores[b]! += value;
      blockScores[c]! += value;
      blockScores[d]! += value;
    }
    for (; i < to; i++) blockScores[offsets[i]!]! += value;
  };
  return { blockScores, addValue };
})();
