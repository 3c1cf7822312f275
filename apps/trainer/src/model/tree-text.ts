/** One tree in LightGBM's text format: a line for each field, with a number for each node or leaf. */

import type { Leaf, Node, Tree } from "./model";

/** Bits of `decision_type`. */
const [CATEGORICAL, MISSING_LEFT, MISSING_IS_NAN] = [1, 2, 8];

export function writeTree({ nodes, leaves }: Tree): string {
  const sets = nodes.filter((node) => node.members);
  const bounds = [0];
  for (const { members } of sets) bounds.push(bounds.at(-1)! + members!.length);
  const fields = {
    num_leaves: [leaves.length],
    num_cat: [sets.length],
    split_feature: nodes.map((node) => node.feature),
    split_gain: nodes.map((node) => node.gain),
    threshold: nodes.map((node) => (node.members ? sets.indexOf(node) : node.threshold)),
    decision_type: nodes.map(
      (node) => MISSING_IS_NAN | (node.members ? CATEGORICAL : node.missingLeft ? MISSING_LEFT : 0),
    ),
    left_child: nodes.map((node) => node.left),
    right_child: nodes.map((node) => node.right),
    leaf_value: leaves.map((leaf) => leaf.value),
    leaf_weight: leaves.map((leaf) => leaf.weight),
    leaf_count: leaves.map((leaf) => leaf.rows),
    internal_value: nodes.map((node) => node.value),
    internal_weight: nodes.map((node) => node.weight),
    internal_count: nodes.map((node) => node.rows),
    ...(sets.length > 0 && { cat_boundaries: bounds, cat_threshold: sets.flatMap((node) => node.members!) }),
    is_linear: [0],
    shrinkage: [1],
  };
  return Object.entries(fields)
    .map(([name, values]) => `${name}=${values.join(" ").replaceAll("Infinity", "inf")}\n`)
    .join("");
}

/** Throws unless the text is a tree, over `features` features, in which every walk ends at a leaf. */
export function readTree(text: string, features: number): Tree {
  const lines = new Map(text.split("\n").map((line) => line.split("=") as [string, string]));
  const field = (name: string, length: number): number[] => {
    const words = lines.get(name)?.split(" ").filter(Boolean) ?? [];
    const values = words.map((word) => Number(word.replace("inf", "Infinity")));
    if (values.length !== length || values.some(Number.isNaN)) throw new Error(`a tree has a bad ${name}`);
    return values;
  };
  const parts = (prefix: string, length: number): Leaf[] => {
    const [weights, counts] = [field(`${prefix}_weight`, length), field(`${prefix}_count`, length)];
    return field(`${prefix}_value`, length).map((value, i) => ({ value, weight: weights[i]!, rows: counts[i]! }));
  };
  const leaves = parts("leaf", field("num_leaves", 1)[0]!);
  const size = leaves.length - 1;
  const sets = field("num_cat", 1)[0]!;
  const bounds = field("cat_boundaries", sets && sets + 1);
  const words = field("cat_threshold", bounds.at(-1) ?? 0);
  const [feature, gain, threshold] = [
    field("split_feature", size),
    field("split_gain", size),
    field("threshold", size),
  ];
  const [type, left, right] = [field("decision_type", size), field("left_child", size), field("right_child", size)];

  const nodes = parts("internal", size).map((part, i): Node => {
    const within = (value: number, from: number, to: number): boolean =>
      Number.isInteger(value) && value >= from && value < to;
    const leadsOn = (child: number): boolean => within(child, i + 1, size) || within(child, -leaves.length, 0);
    if (!leadsOn(left[i]!) || !leadsOn(right[i]!) || !within(feature[i]!, 0, features)) {
      throw new Error("a tree points outside itself");
    }
    const members = type[i]! & CATEGORICAL ? words.slice(bounds[threshold[i]!], bounds[threshold[i]! + 1]) : undefined;
    const rule = { threshold: members ? 0 : threshold[i]!, missingLeft: (type[i]! & MISSING_LEFT) !== 0, members };
    return { feature: feature[i]!, gain: gain[i]!, ...rule, left: left[i]!, right: right[i]!, ...part };
  });
  return { nodes, leaves };
}
