/**
 * The trainer beside LightGBM, with as many threads as we have workers. Both read the same CSV files, use their default
 * parameters, and validate nothing while they boost. Runs alternate, as a machine's speed drifts.
 */

import { join } from "node:path";
import { markdownTable, median } from "../figures.js";
import { lightGbm, silvicTrain, type Task, train, withFiles } from "./programs.js";

/** Seconds, and the task's metric on the held-out rows. */
interface Run {
  loading: number;
  boosting: number;
  quality: number;
}

export interface TrainerRace {
  data: Task["name"];
  metric: Task["metric"];
  rounds: number;
  workers: number;
  runs: { ours: Run; theirs: Run }[];
}

export function raceTrainer(task: Task, count: number): Promise<TrainerRace[]> {
  const { name, metric, rounds } = task;
  return withFiles(task, async (folder) => {
    const races = [1, 2].map((workers): TrainerRace => ({ data: name, metric, rounds, workers, runs: [] }));
    for (let run = 1; run <= count; run++) {
      for (const { workers, runs } of races) {
        console.error(`${name} on ${workers}: run ${run} of ${count}`);
        const ours = await runOurs(task, folder, workers);
        runs.push({ ours, theirs: JSON.parse(await lightGbm("train", name, folder, workers, rounds)) as Run });
      }
    }
    return races;
  });
}

async function runOurs(task: Task, folder: string, workers: number): Promise<Run> {
  const file = (part: string): string => join(folder, `${task.name}-${part}.csv`);
  const { model, seconds } = await train(task, file("train"), workers);
  const { metrics } = await silvicTrain<{ metrics: Record<Task["metric"], number> }>("evaluate", model, file("test"));
  return { ...seconds, quality: metrics[task.metric] };
}

/** Medians. Each pair is silvic / LightGBM. */
export function trainerTable(races: readonly TrainerRace[]): string {
  const medians = ({ runs }: TrainerRace, field: keyof Run): number[] =>
    (["ours", "theirs"] as const).map((side) => median(runs.map((run) => run[side][field])));
  const pair = (values: number[], digits: number): string => values.map((value) => value.toFixed(digits)).join(" / ");
  const rows = races.map((race) => {
    const boosting = medians(race, "boosting");
    const alone = races.find(({ data, workers }) => data === race.data && workers === 1)!;
    const speedUps = (field: keyof Run): number[] =>
      medians(alone, field).map((time, side) => time / medians(race, field)[side]!);
    return [
      race.data,
      String(race.workers),
      `${race.metric} ${pair(medians(race, "quality"), 4)}`,
      pair(medians(race, "loading"), 1),
      pair(boosting, 1),
      (boosting[0]! / boosting[1]!).toFixed(2),
      ...(["loading", "boosting"] as const).map((field) => (race.workers === 1 ? "" : pair(speedUps(field), 2))),
    ];
  });
  const times = ["loading, s", "boosting, s", "our time ÷ LightGBM's", "loading speed-up", "boosting speed-up"];
  return markdownTable(["silvic / LightGBM", "workers", "held out", ...times], rows);
}
