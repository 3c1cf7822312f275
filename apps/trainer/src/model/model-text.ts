/** The model file: LightGBM's text format, with our version, metadata and checksum after the trees. */

import { InputError, messageOf } from "../errors";
import { checkVersion, digest, readWhole } from "./files";
import { type Model, treesPerRound } from "./model";
import { readTree, writeTree } from "./tree-text";

const VERSION = 1;

const CHECKSUM = /\nsilvic_sha256=(\w*)(?=\n)/;

export function writeModel({ features, label, trees }: Model): string {
  const classes = treesPerRound(label);
  const objective = {
    regression: "regression",
    binary: "binary sigmoid:1",
    multiclass: `multiclass num_class:${classes}`,
  };
  const categories = features.flatMap((feature) => (feature.kind === "category" ? [feature.categories] : []));
  const infos = features.map((feature) =>
    feature.kind === "category" ? [-1, ...feature.categories.keys()].join(":") : "[-1e308:1e308]",
  );
  const lines = [
    "tree",
    "version=v4",
    `num_class=${classes}`,
    `num_tree_per_iteration=${classes}`,
    "label_index=0",
    `max_feature_idx=${features.length - 1}`,
    `objective=${objective[label.objective]}`,
    `feature_names=${features.map(({ name }) => name.replace(/[\s\p{Cc}]/gu, "_")).join(" ")}`,
    `feature_infos=${infos.join(" ")}`,
    "",
    ...trees.map((tree, index) => `Tree=${index}\n${writeTree(tree)}\n`),
    "end of trees",
    "",
    `silvic_format=${VERSION}`,
    `silvic_columns=${JSON.stringify({ label, features })}`,
  ].join("\n");
  // Python's loader looks for this line only at the very end.
  const last = `\n\npandas_categorical:${JSON.stringify(categories)}`;
  return `${lines}\nsilvic_sha256=${digest(lines + last)}${last}\n`;
}

export function loadModel(path: string): Model {
  return readModel(readWhole(path, "model"), path);
}

export function readModel(text: string, path: string): Model {
  if (!text.startsWith("tree\n")) throw new InputError(`${path} is not a model file`);
  const version = /\nsilvic_format=(\d+)\n/.exec(text)?.[1];
  if (!version) throw new InputError(`${path} is cut short, or was not written by silvic-train`);
  checkVersion(path, "model", Number(version), VERSION);
  try {
    if (CHECKSUM.exec(text)?.[1] !== digest(text.replace(CHECKSUM, "").trimEnd()))
      throw new Error("its checksum is wrong");
    const { label, features } = JSON.parse(/\nsilvic_columns=([^\n]*)/.exec(text)?.[1] ?? "") as Model;
    const blocks = text.slice(0, text.indexOf("\nend of trees\n")).split(/\nTree=\d+\n/);
    return { label, features, trees: blocks.slice(1).map((block) => readTree(block, features.length)) };
  } catch (error) {
    throw new InputError(`${path} is damaged: ${messageOf(error)}`);
  }
}
