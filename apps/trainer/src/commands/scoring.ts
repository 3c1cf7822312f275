/** `predict` and `evaluate`: a model run over a file, a batch at a time, in this process. */

import { once } from "node:events";
import { join } from "@silvic/ring";
import Papa from "papaparse";
import type { Conventions } from "../columns/cells";
import { ALONE, conform, namesOf, type Schema, type Source } from "../columns/convert";
import { counted, InputError, quote } from "../errors";
import { measure } from "../growing/metrics";
import { everyRow } from "../growing/partition";
import { checkOutputs, PendingFile } from "../model/files";
import { type Label, type Model, score, treesPerRound } from "../model/model";
import { loadModel } from "../model/model-text";
import { formatMetrics } from "../report/summary";
import { findColumn, openTable } from "../tables/open";
import { ALL_ROWS, type Batch, pickShare } from "../tables/table";
import { Team } from "../team";

/** What a spreadsheet would run. A signed number is only a number. */
const FORMULA = /^(?![-+][\d.,]+(?:[eE][-+]?\d+)?$)[-+=@\t\r＝＋－＠]/;

export async function predict(
  modelPath: string,
  path: string,
  options: Conventions & { keep: string[]; out?: string },
): Promise<void> {
  checkOutputs([options.out], [modelPath, path]);
  const model = loadModel(modelPath);
  const table = await openTable(path, [...namesOf({ features: model.features }), ...options.keep]);
  const kept = options.keep.map((name) => findColumn(table, name, "for --keep"));
  const names = outputNames(model.label);
  const clash = options.keep.find((name) => names.includes(name));
  if (clash) throw new InputError(`cannot keep column ${quote(clash)}: the output has its own of that name`);
  const source = await conform(table, { features: model.features }, options, ALONE);

  const file = options.out === undefined ? undefined : new PendingFile(options.out);
  const write = async (rows: unknown[][]): Promise<void> => {
    const text = `${Papa.unparse(rows, { newline: "\n", escapeFormulae: FORMULA, quotes: needsQuotes })}\n`;
    if (file) file.write(text);
    else if (!process.stdout.write(text)) await once(process.stdout, "drain");
  };
  const stop = (signal: NodeJS.Signals): void => {
    file?.discard();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    await write([[...options.keep, ...names]]);
    for await (const { batch, scores } of scoreBatches(model, source, kept)) {
      const cells = (row: number): unknown[] => [
        ...kept.map((column) => batch.text(row, column)),
        ...outputs(model.label, scores, row),
      ];
      await write(Array.from({ length: batch.length }, (_, row) => cells(row)));
    }
    file?.commit();
  } finally {
    file?.discard();
  }
}

/** A spreadsheet that splits at these instead of commas must not find a formula after one. */
function needsQuotes(cell: unknown): boolean {
  return typeof cell === "string" && /[;\t]/.test(cell);
}

function outputNames({ objective, classes = [] }: Label): string[] {
  const chances = classes.map((name) => `p_${name}`);
  return objective === "binary" ? chances.slice(1) : ["prediction", ...chances];
}

function outputs({ objective, classes }: Label, scores: readonly Float64Array[], row: number): unknown[] {
  const raw = scores.map((each) => each[row]!);
  if (objective === "regression") return raw;
  if (objective === "binary") return [1 / (1 + Math.exp(-raw[0]!))];
  const top = Math.max(...raw);
  const odds = raw.map((value) => Math.exp(value - top));
  const total = odds.reduce((a, b) => a + b);
  return [classes![raw.indexOf(top)], ...odds.map((value) => value / total)];
}

export async function evaluate(
  modelPath: string,
  path: string,
  options: Conventions & { weight?: string; json?: boolean },
): Promise<void> {
  const model = loadModel(modelPath);
  const schema: Schema = { features: model.features, label: model.label, weight: options.weight };
  const source = await conform(await openTable(path, namesOf(schema)), schema, options, ALONE);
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

async function* scoreBatches(
  model: Model,
  source: Source,
  extra: readonly number[],
): AsyncGenerator<{ batch: Batch; scores: Float64Array[] }> {
  for await (const batch of source.table.batches([...source.columns, ...extra])) {
    if (batch.length === 0) continue;
    const columns = source.features.map((convert) => {
      const values = new Float64Array(batch.length);
      convert(batch, pickShare(batch, ALL_ROWS), values);
      return values;
    });
    yield { batch, scores: score(model, columns, batch.length) };
  }
}
