/** Which rows are in which leaf of a tree. Each leaf is a run of row numbers, in ascending order. */

import { BAND, type Dataset } from "../binning/dataset";
import type { Binning } from "../binning/edges";
import { goesLeft, type Node, type Tree } from "../model/model";
import { loadRows, TILE } from "./tiles";

/** A feature's bins side by side take far fewer cache misses to split on, so this many features are kept that way too. */
const COLUMNS_KEPT = 16;

/** Scores are added to for all leaves in one stretch of rows after another, so that each stretch is fetched once. */
const STRETCH = 2 ** 15;

export class Partition {
  /** Each leaf's rows. But for a lone root, they are parts of `sorted`. */
  leaves: Int32Array[] = [];
  private readonly sorted: Int32Array;
  /** A split's right child, until it is known where the left one ends. */
  private readonly spare: Int32Array;
  private readonly columns = new Map<number, Uint8Array>();
  private scratch: Uint8Array | undefined;

  constructor(
    private readonly dataset: Dataset,
    private readonly binnings: readonly Binning[],
  ) {
    this.sorted = new Int32Array(dataset.rows);
    this.spare = new Int32Array(dataset.rows);
  }

  /** Puts `rows`, which are never changed, in one leaf. */
  reset(rows: Int32Array): void {
    this.leaves = [rows];
  }

  /** The left child keeps the leaf's number, and the right child takes the next. */
  split(leaf: number, node: Node): void {
    const { missing, edges } = this.binnings[node.feature]!;
    for (let bin = 0; bin <= missing; bin++) {
      kernel.sides[bin] = +goesLeft(node, bin === missing ? NaN : edges ? edges[bin]! : bin);
    }
    const rows = this.leaves[leaf]!;
    const into = this.leaves.length === 1 ? this.sorted.subarray(0, rows.length) : rows;
    const middle = kernel.divide(this.column(node.feature, rows), rows, into, this.spare);
    into.set(this.spare.subarray(0, rows.length - middle), middle);
    this.leaves[leaf] = into.subarray(0, middle);
    this.leaves.push(into.subarray(middle));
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
    const done = new Int32Array(this.leaves.length);
    for (let end = STRETCH; end < scores.length + STRETCH; end += STRETCH) {
      this.leaves.forEach((rows, leaf) => {
        done[leaf] = addValue(scores, rows, done[leaf]!, end, tree.leaves[leaf]!.value);
      });
    }
  }

  /** A feature's bins by row, for at least `rows`. */
  private column(feature: number, rows: Int32Array): Uint8Array {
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
      for (let i = 0; i < rows.length; i++) column[rows[i]!] = words[rows[i]! * stride + word]! >> shift;
    }
    return column;
  }
}

const kernel = (() => {
  /** By bin: 1 for left, 0 for right. */
  const sides = new Uint8Array(256);
  const rows = new Int32Array(TILE);
  const lefts = new Int32Array(TILE);
  const rights = new Int32Array(TILE);

  /** Writes each row to both sides and keeps one, as a branch here would be mispredicted half of the time. */
  function divideTile(column: Uint8Array, count: number): number {
    let left = 0;
    for (let i = 0; i < count; i = (i + 4) | 0) {
      const a = rows[i]!;
      const b = rows[i | 1]!;
      const c = rows[i | 2]!;
      const d = rows[i | 3]!;
      const afterA = (left + sides[column[a]!]!) | 0;
      const afterB = (afterA + sides[column[b]!]!) | 0;
      const afterC = (afterB + sides[column[c]!]!) | 0;
      const afterD = (afterC + sides[column[d]!]!) | 0;
      lefts[left] = rights[(i - left) | 0] = a;
      lefts[afterA] = rights[(i + 1 - afterA) | 0] = b;
      lefts[afterB] = rights[(i + 2 - afterB) | 0] = c;
      lefts[afterC] = rights[(i + 3 - afterC) | 0] = d;
      left = afterD;
    }
    // The padding came last, on row 0's side.
    return left - (-count & 3) * sides[column[0]!]!;
  }

  /** Copies each of `leaf`'s rows to its side, and returns how many went left. `toLeft` may be `leaf` itself. */
  function divide(column: Uint8Array, leaf: Int32Array, toLeft: Int32Array, toRight: Int32Array): number {
    let middle = 0;
    for (let from = 0; from < leaf.length; from += TILE) {
      const count = loadRows(rows, leaf, from);
      const left = divideTile(column, count);
      toLeft.set(lefts.subarray(0, left), middle);
      toRight.set(rights.subarray(0, count - left), from - middle);
      middle += left;
    }
    return middle;
  }

  return { sides, divide };
})();

/** Adds to the scores of the rows below `end`, from `rows[at]` on. Returns where it stopped. */
function addValue(scores: Float64Array, rows: Int32Array, at: number, end: number, value: number): number {
  for (; at < rows.length && rows[at]! < end; at++) scores[rows[at]!]! += value;
  return at;
}

export function everyRow(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}
