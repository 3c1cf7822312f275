/** The two trainers as commands, and the data that both read. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beside, findTool, installCommand, Missing, run } from "../contenders.js";

export const FLIGHTS = {
  name: "flights",
  source: beside("../../trainer/node_modules/vega-datasets/data/flights-3m.parquet"),
  install: "pnpm install",
  objective: "binary",
  rounds: 100,
  metric: "auc",
} as const;

export const FASHION = {
  name: "fashion",
  source: "/usr/share/datasets/fashion-mnist",
  install: "apt-get install dataset-fashion-mnist",
  objective: "multiclass",
  rounds: 10,
  metric: "accuracy",
} as const;

export type Task = typeof FLIGHTS | typeof FASHION;

/** What `silvic-train train --json` prints, as far as it is used here. */
export interface Summary {
  model: string;
  seconds: { loading: number; boosting: number };
  workers: { peakMemory: number }[];
}

export async function silvicTrain<T>(...words: (string | number)[]): Promise<T> {
  const command = [process.execPath, beside("../../trainer/bin/silvic-train.js"), ...words.map(String), "--json"];
  return JSON.parse(await run(command)) as T;
}

export function train(task: Task, data: string, workers: number, rounds: number = task.rounds): Promise<Summary> {
  const flags = { label: "label", objective: task.objective, rounds, workers, out: `${data}.model` };
  return silvicTrain("train", data, ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]));
}

export function lightGbm(...words: (string | number)[]): Promise<string> {
  return run([lightGbmPython(), beside("../peers/lightgbm_peer.py"), ...words.map(String)]);
}

function lightGbmPython(): string {
  const packages = "lightgbm pandas pyarrow";
  const python = findTool("python", "python", packages);
  if (spawnSync(python, ["-c", "import lightgbm, pandas, pyarrow"]).status === 0) return python;
  throw new Missing(`LightGBM is missing; install it with: ${installCommand("python", packages)}`);
}

/** Lends `work` a folder that has the task's NAME-train.csv and NAME-test.csv. */
export async function withFiles<T>({ name, source, install }: Task, work: (folder: string) => Promise<T>): Promise<T> {
  if (!existsSync(source)) throw new Missing(`the ${name} data is missing; install it with: ${install}`);
  const folder = await mkdtemp(join(tmpdir(), "silvic-bench-"));
  try {
    console.error(`${name}: writing the CSV files`);
    await lightGbm("prepare", name, source, folder);
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
