/**
 * Grows one tree, best leaf first. For each split the workers sum the smaller child's histogram, of which each gets its
 * own features; each gets the larger child by subtraction and searches those features; the best splits are gathered,
 * and all take the same one.
 */

import type { Data } from "../binning/load";
import type { Node, Tree } from "../model/model";
import type { Team } from "../team";
import type { Gradients } from "./gradients";
import { subtract } from "./histogram";
import { Layout } from "./layout";
import { LeafSums } from "./leaf-sums";
import type { LearningParameters } from "./parameters";
import { Partition } from "./partition";
import type { Rows } from "./rows";
import { membersOf, shrink, SPLIT, SPLIT_LENGTH, SplitSearch } from "./split";

interface Leaf {
  /** On the integer scale, as is the penalty `l2`. */
  readonly gradient: number;
  readonly hessian: number;
  readonly l2: number;
  readonly depth: number;
  /** Points the parent at what replaces this leaf. */
  readonly link?: (child: number) => void;
  /** This worker's chunk of the histogram, while the leaf may yet be split. */
  sums?: Float64Array | undefined;
  split?: Float64Array | undefined;
}

export class Grower {
  /** After `grow`, the rows of each leaf. */
  readonly partition: Partition;
  private readonly leafSums: LeafSums;
  private readonly ownSplits = new Float64Array(2 * SPLIT_LENGTH);
  private readonly allSplits: Float64Array;

  constructor(
    private readonly data: Data,
    private readonly parameters: LearningParameters,
    private readonly team: Team,
  ) {
    this.partition = new Partition(data.train, data.binnings);
    this.leafSums = new LeafSums(data.train, data.binnings, team);
    this.allSplits = new Float64Array(team.world * this.ownSplits.length);
  }

  /** `bias` is added to every leaf. */
  async grow(gradients: Gradients, rows: Rows, features: readonly number[], bias: number): Promise<Tree> {
    const { parameters, team, partition, leafSums } = this;
    const { gradientScale, hessianScale } = gradients;
    const layout = new Layout(this.data.binnings, features, team.rank, team.world);
    const describe = ({ gradient, hessian, l2 }: Leaf): { value: number; weight: number; rows: number } => {
      const step = -shrink(gradient / gradientScale, parameters.l1) / ((hessian + l2) / hessianScale);
      return {
        value: bias + (hessian > 0 ? parameters.learningRate * step : 0),
        weight: hessian / hessianScale,
        rows: 0,
      };
    };

    partition.reset(rows);
    const sums = await leafSums.ofRoot(rows, gradients.pairs, layout);
    const l2 = parameters.l2 * hessianScale;
    const leaves: Leaf[] = [{ gradient: sums[1]!, hessian: sums[2]!, l2, depth: 0, sums }];
    await this.findSplits(leaves, gradients, layout);

    const nodes: Node[] = [];
    for (let index = bestLeaf(leaves); index >= 0 && leaves.length < parameters.leaves; index = bestLeaf(leaves)) {
      const parent = leaves[index]!;
      const split = parent.split!;
      const node: Node = { ...this.ruleOf(split), left: ~index, right: ~leaves.length, ...describe(parent) };
      parent.link?.(nodes.length);
      nodes.push(node);
      partition.split(index, node);

      const [gradient, hessian] = [split[SPLIT.gradient]!, split[SPLIT.hessian]!];
      const both = { l2: split[SPLIT.l2]!, depth: parent.depth + 1 };
      const left: Leaf = { ...both, gradient, hessian, link: (child) => (node.left = child) };
      const rest = { gradient: parent.gradient - gradient, hessian: parent.hessian - hessian };
      const right: Leaf = { ...both, ...rest, link: (child) => (node.right = child) };
      leaves[index] = left;
      leaves.push(right);

      if (leaves.length === parameters.leaves || both.depth === parameters.depth) {
        this.release(parent);
        continue;
      }
      const children = [partition.leaves[index]!, partition.leaves.at(-1)!] as const;
      const lighter = left.hessian <= right.hessian ? 0 : 1;
      const { child, sums } = await leafSums.ofSmaller(children, lighter, gradients.pairs, layout);
      const [small, large] = child === 0 ? [left, right] : [right, left];
      small.sums = sums;
      large.sums = parent.sums!;
      subtract(large.sums, small.sums);
      await this.findSplits([small, large], gradients, layout);
    }

    for (const leaf of leaves) this.release(leaf);
    const tree = { nodes, leaves: leaves.map(describe) };
    const counts = await team.sumIntegers(Float64Array.from(partition.leaves, ({ length }) => length));
    tree.leaves.forEach((leaf, index) => (leaf.rows = counts[index]!));
    const rowsOf = (child: number): number => (child < 0 ? counts[~child]! : nodes[child]!.rows);
    for (const node of nodes.toReversed()) node.rows = rowsOf(node.left) + rowsOf(node.right);
    return tree;
  }

  private async findSplits(leaves: readonly Leaf[], gradients: Gradients, layout: Layout): Promise<void> {
    const { ownSplits, allSplits } = this;
    const searches = leaves.map((leaf, i) => {
      const out = ownSplits.subarray(i * SPLIT_LENGTH, (i + 1) * SPLIT_LENGTH);
      const search = new SplitSearch(leaf.sums!, this.parameters, gradients, out);
      search.search(this.data.binnings, layout);
      return search;
    });
    await this.team.gatherSplits(ownSplits, allSplits);
    leaves.forEach((leaf, i) => {
      // Lower ranks have lower features, so a tie ends as it would on one worker.
      let best = i * SPLIT_LENGTH;
      for (let at = best; at < allSplits.length; at += ownSplits.length)
        if (allSplits[at]! > allSplits[best]!) best = at;
      const gain = searches[i]!.gainOf(allSplits[best]!);
      if (gain > 0) (leaf.split = allSplits.slice(best, best + SPLIT_LENGTH))[SPLIT.gain] = gain;
      else this.release(leaf);
    });
  }

  private ruleOf(split: Float64Array): Pick<Node, "feature" | "gain" | "threshold" | "missingLeft" | "members"> {
    const [feature, gain] = [split[SPLIT.feature]!, split[SPLIT.gain]!];
    const { edges, missing } = this.data.binnings[feature]!;
    const members = edges ? undefined : membersOf(split, missing);
    const missingLeft = edges !== undefined && split[SPLIT.missingLeft] === 1;
    return { feature, gain, threshold: edges ? edges[split[SPLIT.bin]!]! : 0, missingLeft, members };
  }

  private release(leaf: Leaf): void {
    if (leaf.sums) this.leafSums.release(leaf.sums);
    leaf.sums = undefined;
  }
}

function bestLeaf(leaves: readonly Leaf[]): number {
  let [best, gain] = [-1, 0];
  leaves.forEach(({ split }, index) => {
    if (split && split[SPLIT.gain]! > gain) [best, gain] = [index, split[SPLIT.gain]!];
  });
  return best;
}
