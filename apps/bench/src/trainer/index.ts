/**
 * The trainer beside LightGBM, on flights and Fashion-MNIST, with as many threads as we have workers. Both read the
 * same CSV files, use their default parameters, and validate nothing while they boost. Runs alternate, as a machine's
 * speed drifts, and each figure is a median.
 */

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { median } from "../figures.js";

/** This file runs from the package's `dist`. */
const fromApps = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const TRAINER = fromApps("trainer/bin/silvic-train.js");
const PEER = fromApps("bench/peers/lightgbm_peer.py");

const TASKS = [
  {
    name: "flights",
    source: fromApps("trainer/node_modules/vega-datasets/data/flights-3m.parquet"),
    from: "the npm package vega-datasets",
    objective: "binary",
    rounds: 100,
    metric: "auc",
  },
  {
    name: "fashion",
    source: "/usr/share/datasets/fashion-mnist",
    from: "the Debian package dataset-fashion-mnist",
    objective: "multiclass",
    rounds: 10,
    metric: "accuracy",
  },
] as const;

type Task = (typeof TASKS)[number];

/** Seconds, and the task's metric on the held-out rows. */
export interface TrainerRun {
  loading: number;
  boosting: number;
  quality: number;
}

export interface TrainerResult {
  data: Task["name"];
  metric: Task["metric"];
  rounds: number;
  workers: number;
  silvic: TrainerRun;
  lightgbm: TrainerRun;
}

export async function benchTrainer(options: { python: string; runs: number }): Promise<TrainerResult[]> {
  const folder = await mkdtemp(join(tmpdir(), "silvic-bench-"));
  const results: TrainerResult[] = [];
  try {
    for (const task of TASKS) {
      if (existsSync(task.source)) results.push(...(await benchTask(task, folder, options)));
      else console.log(`${task.name}: skipped, as it needs ${task.from}`);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  printTable(results);
  return results;
}

async function benchTask(
  task: Task,
  folder: string,
  options: { python: string; runs: number },
): Promise<TrainerResult[]> {
  const { name, metric, rounds } = task;
  console.log(`${name}: writing the CSV files`);
  await output(options.python, PEER, "prepare", name, task.source, folder);
  const series = [1, 2].map((workers) => ({ workers, ours: [] as TrainerRun[], theirs: [] as TrainerRun[] }));
  for (let run = 1; run <= options.runs; run++) {
    for (const { workers, ours, theirs } of series) {
      ours.push(await runOurs(task, folder, workers));
      theirs.push(JSON.parse(await output(options.python, PEER, "train", name, folder, workers, rounds)) as TrainerRun);
      const [a, b] = [ours, theirs].map((runs) => runs.at(-1)!.boosting.toFixed(2));
      console.log(`${name} on ${workers}, run ${run} of ${options.runs}: silvic ${a} s, LightGBM ${b} s`);
    }
  }
  return series.map(({ workers, ours, theirs }) => ({
    data: name,
    metric,
    rounds,
    workers,
    silvic: medians(ours),
    lightgbm: medians(theirs),
  }));
}

async function runOurs(
  { name, objective, rounds, metric }: Task,
  folder: string,
  workers: number,
): Promise<TrainerRun> {
  const model = join(folder, "model.txt");
  const trainer = async (...args: (string | number)[]): Promise<unknown> =>
    JSON.parse(await output(process.execPath, TRAINER, ...args, "--json"));
  const flags = [
    "--label",
    "label",
    "--objective",
    objective,
    "--rounds",
    rounds,
    "--workers",
    workers,
    "--out",
    model,
  ];
  const { seconds } = (await trainer("train", join(folder, `${name}-train.csv`), ...flags)) as {
    seconds: Omit<TrainerRun, "quality">;
  };
  const { metrics } = (await trainer("evaluate", model, join(folder, `${name}-test.csv`))) as {
    metrics: Record<Task["metric"], number>;
  };
  return { ...seconds, quality: metrics[metric] };
}

async function output(program: string, ...args: (string | number)[]): Promise<string> {
  return (await promisify(execFile)(program, args.map(String))).stdout;
}

function medians(runs: readonly TrainerRun[]): TrainerRun {
  const of = (field: keyof TrainerRun): number => median(runs.map((run) => run[field]));
  return { loading: of("loading"), boosting: of("boosting"), quality: of("quality") };
}

function printTable(results: readonly TrainerResult[]): void {
  console.log("\nEach pair is silvic / LightGBM. A ratio above 1 means that silvic is ahead.\n");
  console.log("| Data | Workers | Held out | Loading, s | Boosting, s | LightGBM's time ÷ ours | Speed-up over one |");
  console.log("|---|---|---|---|---|---|---|");
  for (const { data, metric, workers, silvic, lightgbm } of results) {
    const one = results.find((other) => other.data === data && other.workers === 1)!;
    const pair = (field: keyof TrainerRun, digits: number): string =>
      `${silvic[field].toFixed(digits)} / ${lightgbm[field].toFixed(digits)}`;
    const ratio = (a: TrainerRun, b: TrainerRun): string => (a.boosting / b.boosting).toFixed(2);
    const speedUps = `${ratio(one.silvic, silvic)} / ${ratio(one.lightgbm, lightgbm)}`;
    const cells = [
      data,
      workers,
      `${metric} ${pair("quality", 4)}`,
      pair("loading", 1),
      pair("boosting", 1),
      ratio(lightgbm, silvic),
      speedUps,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
