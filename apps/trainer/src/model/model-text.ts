/** The model file: LightGBM's text format, with our version, metadata and checksum after the trees. */

import type { Feature } from "../columns/cells";
import { FIRST_DIALECT } from "../columns/dialect";
import { guessMarks } from "../columns/marks";
import { InputError, messageOf } from "../errors";
import { checkVersion, digest, readWhole } from "./files";
import { type Model, treesPerRound } from "./model";
import { readTree, writeTree } from "./tree-text";

const VERSION = 2;

const CHECKSUM = /\nsilvic_sha256=(\w*)(?=\n)/;

export function writeModel({ features, label, dialect, trees }: Model): string {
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
  const { rules, missing, notMissing = [], decimal, dateOrder, shown, marks } = dialect;
  // What was begun in format 1, and has nothing to remember, stays in it.
  const first = rules === 1 && [...missing, ...notMissing, decimal, dateOrder, ...shown].every((each) => !each);
  const lines = [
    "tree",
    "version=v4",
    `num_class=${classes}`,
    `num_tree_per_iteration=${classes}`,
    "label_index=0",
    `max_feature_idx=${features.length - 1}`,
    `objective=${objective[label.objective]}`,
    `feature_names=${plainNames(features).join(" ")}`,
    `feature_infos=${infos.join(" ")}`,
    "",
    ...trees.map((tree, index) => `Tree=${index}\n${writeTree(tree)}\n`),
    "end of trees",
    "",
    `silvic_format=${first ? 1 : VERSION}`,
    `silvic_columns=${JSON.stringify({ label, features })}`,
    ...(first
      ? []
      : [`silvic_dialect=${JSON.stringify({ rules, missing, notMissing, decimal, dateOrder, shown, marks })}`]),
  ].join("\n");
  // Python's loader looks for this line only at the very end.
  const last = `\n\npandas_categorical:${JSON.stringify(categories)}`;
  return `${lines}\nsilvic_sha256=${digest(lines + last)}${last}\n`;
}

/** LightGBM splits the names at spaces, and writes them into JSON unescaped, as keys. */
function plainNames(features: readonly Feature[]): string[] {
  const taken = new Set<string>();
  return features.map(({ name }) => {
    let plain = name.replace(/[\s\p{Cc}"\\]/gu, "_");
    while (taken.has(plain)) plain += "_";
    taken.add(plain);
    return plain;
  });
}

export function readModelFile(path: string): Model {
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
    const line = (name: string): unknown => JSON.parse(new RegExp(`\nsilvic_${name}=([^\n]*)`).exec(text)?.[1] ?? "");
    const { label, features } = line("columns") as Model;
    const dialect = version === "1" ? FIRST_DIALECT : (line("dialect") as Model["dialect"]);
    const blocks = text.slice(0, text.indexOf("\nend of trees\n")).split(/\nTree=\d+\n/);
    const trees = blocks.slice(1).map((block) => readTree(block, features.length));
    const lacksMarks = dialect.rules < 3 && dialect.decimal === undefined && dialect.shown.includes("comma");
    const guess = lacksMarks && { marks: guessMarks(features, trees), guessed: true };
    return { label, features, trees, dialect: { ...dialect, ...guess } };
  } catch (error) {
    throw new InputError(`${path} is damaged: ${messageOf(error)}`);
  }
}
