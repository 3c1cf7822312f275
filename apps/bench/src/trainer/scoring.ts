/** Scoring one flight at a time, with 100 trees of 31 leaves, beside LightGBM's `predict` from Python on the same model. */

import { join } from "node:path";
import { loadModel } from "@silvic/trainer";
import { type Check, figure, least, repeat } from "../checks.js";
import { millisecondsIn } from "../ranks/method.js";
import { FLIGHTS, lightGbm, train, withFiles } from "./programs.js";

const CALLS = 20_000;

export const scoring: Check = (runs) =>
  withFiles(FLIGHTS, async (folder) => {
    const { model: path } = await train(FLIGHTS, join(folder, "flights-test.csv"), 2);
    const model = await loadModel(path);
    const rowAt = (at: number) => ({
      day_of_year: at % 180,
      weekday: at % 7,
      hour: at % 24,
      distance: at % 2000,
      origin: "ORD",
      destination: "LAX",
    });
    const ours = (): void => {
      for (let at = 0; at < CALLS; at++) model.predict([rowAt(at)]);
    };
    const times = await repeat(runs, "scoring", async () => [
      (1000 * millisecondsIn(ours)) / CALLS,
      Number(await lightGbm("score", path, CALLS)),
    ]);
    const [mine = 0, theirs = 0] = times.map(least);
    return [figure("scoring one row", mine, "µs"), figure("LightGBM's, from a NumPy row", theirs, "µs")];
  });
