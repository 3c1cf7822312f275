/** How the trainer's time and memory change with ten times the rows, and with more workers. */

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Check, type Figure, repeat } from "../checks.js";
import { median } from "../figures.js";
import { FLIGHTS, train, withFiles } from "./programs.js";

const [TIMES, ROUNDS] = [10, 10];

export const trainerGrowth: Check = (runs) =>
  withFiles(FLIGHTS, async (folder) => {
    const [once, repeated] = [join(folder, "flights-train.csv"), join(folder, "repeated.csv")];
    const text = readFileSync(once);
    writeFileSync(repeated, text);
    for (let copy = 1; copy < TIMES; copy++) appendFileSync(repeated, text.subarray(text.indexOf("\n") + 1));

    const figures: Figure[] = [];
    for (const count of [1, 2, 4]) {
      for (const [rows, path] of Object.entries({ flights: once, [`flights × ${TIMES}`]: repeated })) {
        const name = `${rows} on ${count}`;
        const found = await repeat(runs, name, async () => {
          const { seconds, workers } = await train(FLIGHTS, path, count, ROUNDS);
          return [seconds.loading, seconds.boosting, Math.max(...workers.map(({ peakMemory }) => peakMemory)) / 1e6];
        });
        figures.push(
          { name: `${name}, loading`, value: median(found[0]!), unit: "s" },
          { name: `${name}, ${ROUNDS} rounds`, value: median(found[1]!), unit: "s" },
          { name: `${name}, a worker's peak memory`, value: median(found[2]!), unit: "MB" },
        );
      }
    }
    return figures;
  });
