/** A model as programs see it. */

import { checkColumns, rowReader } from "./columns/row-reader";
import { InputError } from "./errors";
import { readWhole, writeWhole } from "./model/files";
import { treesPerRound } from "./model/model";
import { readModel } from "./model/model-text";
import { outputNames, outputs, scoreRow } from "./model/scoring";
import type { Row } from "./tables/rows";

/** The columns of `predict`'s CSV: `prediction`, but for a binary model, and `p_<class>`, but for a regression. */
export type Prediction = { prediction?: number | string | boolean } & Record<`p_${string}`, number>;

export interface TrainedModel {
  /** The keys that a row needs. Others are ignored. */
  readonly features: readonly string[];
  /** `null` is a missing value, and so is a category that training did not see. */
  predict(rows: readonly Row[]): Prediction[];
  save(path: string): Promise<void>;
}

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
    predict(rows) {
      const isRow = (row: unknown): boolean => typeof row === "object" && row !== null && !Array.isArray(row);
      if (!Array.isArray(rows) || rows.findIndex((row) => !isRow(row)) >= 0)
        throw new InputError("predict takes an array of rows, each an object with a key for each column");
      checkColumns(model, rows);
      return rows.map(predictOne);
    },
    save: async (to) => writeWhole(to, text),
  };
}
