/** A model as programs see it. */

import { checkColumns, rowReader, warningsFor } from "./columns/row-reader";
import { InputError } from "./errors";
import { readWhole, writeWhole } from "./model/files";
import { treesPerRound } from "./model/model";
import { readModel } from "./model/model-text";
import { outputNames, outputs, scoreRow } from "./model/scoring";
import type { Row } from "./tables/rows";

/**
 * A model's answer for one row. A regression gives `prediction`. A binary model gives `p_<positive class>`, the
 * probability of that class. A multiclass model gives the likeliest class as `prediction`, and `p_<class>` for each class.
 */
export type Prediction = { prediction?: number | string | boolean } & Record<`p_${string}`, number>;

/** A model from `train` or `loadModel`. */
export interface TrainedModel {
  /** The names of the columns that the model uses. A row needs these keys, and its other keys are ignored. */
  readonly features: readonly string[];
  /**
   * Gives a prediction for each row, in order. `null` is a missing value, and so is a category that training did not see.
   * Throws if a value cannot be read, such as a word in a column of numbers.
   */
  predict(
    rows: readonly Row[],
    options?: {
      /**
       * Called for each column in which most of these rows have a category that training did not see, or in which a
       * model from an earlier release has to guess the decimal mark of a string.
       */
      readonly onWarning?: ((message: string) => void) | undefined;
    },
  ): Prediction[];
  /** Writes the model to a file that `loadModel`, the command and LightGBM can open. The file is replaced whole or not at all. */
  save(path: string): Promise<void>;
}

/** Opens a model file that `save` or `silvic-train train` wrote. It starts no process and loads no native addon. */
export async function loadModel(path: string): Promise<TrainedModel> {
  return modelOf(readWhole(path, "model"), path);
}

export function modelOf(text: string, path: string): TrainedModel {
  const model = readModel(text, path);
  const [read, names] = [rowReader(model), outputNames(model.label)];
  const [values, raw] = [new Float64Array(model.features.length), new Array<number>(treesPerRound(model.label))];
  function predictOne(row: Row, index: number): Prediction {
    try {
      read(row, values);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`the row at index ${index}, ${error.message}`) : error;
    }
    const cells = outputs(model.label, scoreRow(model, values, raw));
    const prediction: Record<string, unknown> = {};
    for (let at = 0; at < names.length; at++) prediction[names[at]!] = cells[at];
    return prediction as Prediction;
  }
  return {
    features: model.features.map(({ name }) => name),
    predict(rows, options) {
      const isRow = (row: unknown): boolean => typeof row === "object" && row !== null && !Array.isArray(row);
      if (!Array.isArray(rows) || rows.findIndex((row) => !isRow(row)) >= 0)
        throw new InputError("predict takes an array of rows, each an object with a key for each column");
      checkColumns(model, rows);
      const predictions = rows.map(predictOne);
      if (options?.onWarning) for (const warning of warningsFor(model, rows)) options.onWarning(warning);
      return predictions;
    },
    save: async (to) => writeWhole(to, text),
  };
}
