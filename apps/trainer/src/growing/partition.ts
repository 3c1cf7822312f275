/** Which rows are in which leaf of a tree. Each leaf is a run of row numbers, in ascending order. */

import type { Binning, Dataset } from "../binning/dataset";
import { goesLeft, type Node, type Tree } from "../model/model";

export class Partition {
  /** Each leaf's rows are `rows.subarray(start, end)`. A split writes its children to the array that it did not read. */
  leaves: { rows: Int32Array; start: number; end: number }[] = [];
  private readonly even: Int32Array;
  private readonly odd: Int32Array;
  private readonly sides = new Uint8Array(256);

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
    const middle = divide(this.dataset.bands[node.feature >> 3]!, node.feature, this.sides, rows, start, end, into);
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
}

/** Writes each row to both ends and keeps one, as a branch here would be mispredicted half of the time. */
function divide(
  band: Int32Array,
  feature: number,
  sides: Uint8Array,
  rows: Int32Array,
  start: number,
  end: number,
  into: Int32Array,
): number {
  const half = (feature >> 2) & 1;
  const shift = (feature & 3) << 3;
  let left = start | 0;
  let right = (end - 1) | 0;
  for (let i = start | 0; i < end; i++) {
    const row = rows[i]!;
    const side = sides[(band[(row << 1) | half]! >> shift) & 255]!;
    into[left] = row;
    into[right] = row;
    left = (left + side) | 0;
    right = (right + side - 1) | 0;
  }
  return left;
}

function addValue(scores: Float64Array, rows: Int32Array, start: number, end: number, value: number): void {
  for (let i = start; i < end; i++) scores[rows[i]!]! += value;
}
