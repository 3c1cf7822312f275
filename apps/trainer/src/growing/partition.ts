/** Which rows are in which leaf of a tree. Each leaf is a run of row numbers, in ascending order. */

import { BAND, type Binning, type Dataset } from "../binning/dataset";
import { goesLeft, type Node, type Tree } from "../model/model";

/** A feature's bins side by side take far fewer cache misses to split on, so this many features are kept that way too. */
const COLUMNS_KEPT = 16;

export class Partition {
  /** Each leaf's rows are `rows.subarray(start, end)`. A split writes its children to the array that it did not read. */
  leaves: { rows: Int32Array; start: number; end: number }[] = [];
  private readonly even: Int32Array;
  private readonly odd: Int32Array;
  private readonly sides = new Uint8Array(256);
  private readonly columns = new Map<number, Uint8Array>();
  private scratch: Uint8Array | undefined;

  constructor(
    private readonly dataset: Dataset,
    private readonly binnings: readonly Binning[],
  ) {
    this.even = new Int32Array(dataset.rows);
    this.odd = new Int32Array(dataset.rows);
  }

  /** Puts `rows`, which are never changed, in one leaf. */
  reset(rows: Int32Array): void {
    this.leaves = [{ rows, start: 0, end: rows.length }];
  }

  /** The left child keeps the leaf's number, and the right child takes the next. */
  split(leaf: number, node: Node): void {
    const { missing, edges } = this.binnings[node.feature]!;
    for (let bin = 0; bin <= missing; bin++) {
      this.sides[bin] = +goesLeft(node, bin === missing ? NaN : edges ? edges[bin]! : bin);
    }
    const { rows, start, end } = this.leaves[leaf]!;
    const into = rows === this.even ? this.odd : this.even;
    const middle = divide(this.column(node.feature, rows, start, end), this.sides, rows, start, end, into);
    into.subarray(middle, end).reverse();
    this.leaves[leaf] = { rows: into, start, end: middle };
    this.leaves.push({ rows: into, start: middle, end });
  }

  /** Sends `rows` down a finished tree. */
  follow(tree: Tree, rows: Int32Array): void {
    this.reset(rows);
    for (const node of tree.nodes) {
      let leftmost = node.left;
      while (leftmost >= 0) leftmost = tree.nodes[leftmost]!.left;
      this.split(~leftmost, node);
    }
  }

  addLeafValues(tree: Tree, scores: Float64Array): void {
    this.leaves.forEach(({ rows, start, end }, leaf) => addValue(scores, rows, start, end, tree.leaves[leaf]!.value));
  }

  /** A feature's bins by row, for at least `rows[start..end)`. */
  private column(feature: number, rows: Int32Array, start: number, end: number): Uint8Array {
    let column = this.columns.get(feature);
    if (column) return column;
    const { words, stride } = this.dataset.bands[Math.floor(feature / BAND)]!;
    const word = (feature % BAND) >> 2;
    const shift = (feature & 3) << 3;
    if (this.columns.size < COLUMNS_KEPT) {
      this.columns.set(feature, (column = new Uint8Array(this.dataset.rows)));
      for (let row = 0; row < column.length; row++) column[row] = words[row * stride + word]! >> shift;
    } else {
      column = this.scratch ??= new Uint8Array(this.dataset.rows);
      for (let i = start; i < end; i++) column[rows[i]!] = words[rows[i]! * stride + word]! >> shift;
    }
    return column;
  }
}

/**
 * Writes each row to both ends and keeps one, as a branch here would be mispredicted half of the time. Four rows are
 * read before any is written, so that the reads need not wait to learn where the writes go.
 */
function divide(
  column: Uint8Array,
  sides: Uint8Array,
  rows: Int32Array,
  start: number,
  end: number,
  into: Int32Array,
): number {
  let left = start | 0;
  let right = (end - 1) | 0;
  let i = left;
  for (; i < end - 3; i = (i + 4) | 0) {
    const a = rows[i]!,
      b = rows[(i + 1) | 0]!,
      c = rows[(i + 2) | 0]!,
      d = rows[(i + 3) | 0]!;
    const afterA = sides[column[a]!]!;
    const afterB = afterA + sides[column[b]!]!;
    const afterC = afterB + sides[column[c]!]!;
    const afterD = afterC + sides[column[d]!]!;
    into[left] = into[right] = a;
    into[(left + afterA) | 0] = into[(right + afterA - 1) | 0] = b;
    into[(left + afterB) | 0] = into[(right + afterB - 2) | 0] = c;
    into[(left + afterC) | 0] = into[(right + afterC - 3) | 0] = d;
    left = (left + afterD) | 0;
    right = (right + afterD - 4) | 0;
  }
  for (; i < end; i++) into[sides[column[rows[i]!]!] ? left++ : right--] = rows[i]!;
  return left;
}

function addValue(scores: Float64Array, rows: Int32Array, start: number, end: number, value: number): void {
  for (let i = start; i < end; i++) scores[rows[i]!]! += value;
}
