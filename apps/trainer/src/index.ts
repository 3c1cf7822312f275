/** Training and scoring from code. */

import type { Summary } from "./report/news";
import type { TrainOptions } from "./options";
import { modelOf, type TrainedModel } from "./trained-model";
import type { Row } from "./tables/rows";

export type { TrainOptions } from "./options";
export type { Summary } from "./report/news";
export type { Row } from "./tables/rows";
export { loadModel, type Prediction, type TrainedModel } from "./trained-model";

/** `data` is a file, a folder of parts, or the rows themselves. */
export async function train(
  data: string | readonly Row[],
  options: TrainOptions,
): Promise<{ model: TrainedModel; summary: Summary }> {
  // A program that only scores loads neither the launcher nor the addon.
  const { trainFromCode } = await import("./run/from-code");
  const { text, summary } = await trainFromCode(data, options);
  return { model: modelOf(text, "the trained model"), summary };
}
