/** A trained model, and what its trees say. */

import type { Category, Feature } from "../columns/cells";
import type { Dialect } from "../columns/dialect";

/** The kinds of task: predicting a number, one of two classes, or one of several classes. */
export const OBJECTIVES = ["regression", "binary", "multiclass"] as const;

/** The kind of task that a model does. */
export type ObjectiveName = (typeof OBJECTIVES)[number];

/** The column that a model predicts. */
export interface Label {
  /** The column's name. */
  readonly name: string;
  /** The kind of task. */
  readonly objective: ObjectiveName;
  /** The values that the label can have. Absent for regression. For binary, the positive class is the second. */
  readonly classes?: readonly Category[];
}

export interface Leaf {
  readonly value: number;
  /** The sum of hessians, and the number of rows, that came here in training. */
  readonly weight: number;
  rows: number;
}

export interface Node extends Leaf {
  readonly feature: number;
  readonly gain: number;
  readonly threshold: number;
  readonly missingLeft: boolean;
  /** For a category, the codes that go left, as bits of 32-bit words. */
  readonly members: readonly number[] | undefined;
  /** A later node's index, or `~leaf`. */
  left: number;
  right: number;
}

export interface Tree {
  readonly nodes: readonly Node[];
  readonly leaves: readonly Leaf[];
}

export interface Round {
  readonly trees: readonly Tree[];
  readonly trainLoss: number;
  readonly validLoss: number | undefined;
}

export interface Model {
  readonly features: readonly Feature[];
  readonly label: Label;
  readonly dialect: Dialect;
  /** Round by round, and within a round class by class. */
  readonly trees: readonly Tree[];
}

export function treesPerRound({ objective, classes }: Label): number {
  return objective === "multiclass" ? classes!.length : 1;
}

export function goesLeft(node: Node, value: number): boolean {
  if (value !== value) return node.missingLeft;
  if (!node.members) return value <= node.threshold;
  return (((node.members[value >> 5] ?? 0) >>> (value & 31)) & 1) === 1;
}

/** How much a model uses one feature. */
export interface Importance {
  /** The name of the feature's column. */
  readonly name: string;
  /** How much all the splits on the feature reduced the training loss. */
  readonly gain: number;
  /** How many splits are on the feature. */
  readonly splits: number;
}

/** The most useful feature first. */
export function importance({ features, trees }: Model): Importance[] {
  const all = features.map(({ name }) => ({ name, gain: 0, splits: 0 }));
  for (const { feature, gain } of trees.flatMap((tree) => tree.nodes)) {
    all[feature]!.gain += gain;
    all[feature]!.splits++;
  }
  return all.sort((a, b) => b.gain - a.gain);
}
