/** `evaluate`: a model's metrics on a file that has the label, in this process. */

import { join } from "@silvic/ring";
import type { Conventions } from "../columns/cells";
import { conform, openFor, type Schema } from "../columns/convert";
import { Rules } from "../columns/dialect";
import { InputError } from "../errors";
import { measure } from "../growing/metrics";
import { everyRow } from "../growing/rows";
import { treesPerRound } from "../model/model";
import { readModelFile } from "../model/model-text";
import { scoreBatches } from "../model/scoring";
import { counted, printable } from "../phrases";
import { formatMetrics } from "../report/summary";
import { ALL_ROWS, ALONE, pickShare } from "../tables/table";
import { Team } from "../team";

export async function evaluate(
  modelPath: string,
  path: string,
  options: Conventions & { weight?: string; json?: boolean },
): Promise<void> {
  const model = readModelFile(modelPath);
  const schema: Schema = { features: model.features, label: model.label, weight: options.weight };
  const rules = new Rules(options, model.dialect);
  const source = await conform(await openFor(path, schema, rules, ALONE), schema, rules, ALONE);
  for (const notice of source.notices) console.error(`warning: ${printable(notice)}`);
  const { rows } = source;
  const scores = Array.from({ length: treesPerRound(model.label) }, () => new Float64Array(rows));
  const [labels, weights] = [new Float64Array(rows), source.weight && new Float64Array(rows)];
  for await (const { batch, scores: part } of scoreBatches(model, source, [])) {
    part.forEach((values, k) => scores[k]!.set(values, batch.start));
    source.label!(batch, pickShare(batch, ALL_ROWS), labels.subarray(batch.start));
    source.weight?.(batch, pickShare(batch, ALL_ROWS), weights!.subarray(batch.start));
  }
  if (rows === 0 || weights?.some(Boolean) === false) throw new InputError(`${path} has no rows to evaluate`);

  const { objective } = model.label;
  const group = await join({ rank: 0, world: 1 });
  const metrics = await measure(
    { objective, scores, labels, weights, rows: everyRow(rows), allRows: rows },
    new Team(group),
  );
  await group.close();
  console.log(
    options.json ? JSON.stringify({ objective, rows, metrics }) : `${counted(rows, "row")}: ${formatMetrics(metrics)}`,
  );
}
