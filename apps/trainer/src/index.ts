/**
 * Gradient-boosted trees for tables. `train` learns a model in several processes, and `loadModel` opens a saved model to
 * score rows with it.
 *
 * @packageDocumentation
 */

import type { Summary } from "./report/news";
import type { TrainOptions } from "./options";
import { modelOf, type TrainedModel } from "./trained-model";
import type { Row } from "./tables/rows";

export type { TrainOptions } from "./options";
export type { Summary } from "./report/news";
export type { Row } from "./tables/rows";
export { loadModel, type Prediction, type TrainedModel } from "./trained-model";

/**
 * Trains a model that predicts the column `options.label` from the other columns. The work is done in other processes,
 * and the model is the same for any number of them.
 *
 * @param data - The path of a CSV, TSV or Parquet file, the path of a folder of such files, or an array of rows.
 * @param options - The label, and how to read the table and to learn.
 * @returns The model, and a summary of the run.
 */
export async function train(
  data: string | readonly Row[],
  options: TrainOptions,
): Promise<{ model: TrainedModel; summary: Summary }> {
  // A program that only scores loads neither the launcher nor the addon.
  const { trainFromCode } = await import("./run/from-code");
  const { text, summary } = await trainFromCode(data, options);
  return { model: modelOf(text, "the trained model"), summary };
}
