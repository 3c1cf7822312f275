/** `predict`: a model's answers for a file, as CSV. */

import { once } from "node:events";
import Papa from "papaparse";
import type { Conventions } from "../columns/cells";
import { conform, openFor } from "../columns/convert";
import { Rules } from "../columns/dialect";
import { InputError } from "../errors";
import { checkOutputs, PendingFile } from "../model/files";
import { readModelFile } from "../model/model-text";
import { outputNames, outputs, scoreBatches } from "../model/scoring";
import { printable, quote } from "../phrases";
import { findColumn } from "../tables/open";
import { ALONE } from "../tables/table";

/** What a spreadsheet would run. A signed number is only a number. */
const FORMULA = /^(?![-+][\d.,]+(?:[eE][-+]?\d+)?$)[-+=@\t\r＝＋－＠]/;

const EMPTY_ROW =
  "every cell of this row is empty, so it and any later such rows get no prediction; " +
  "add --keep-empty-rows to get a prediction for every row";

export async function predict(
  modelPath: string,
  path: string,
  options: Conventions & { keep: string[]; keepEmptyRows?: boolean; out?: string },
): Promise<void> {
  checkOutputs([options.out], [modelPath, path]);
  const model = readModelFile(modelPath);
  const [schema, rules] = [{ features: model.features }, new Rules(options, model.dialect)];
  const table = await openFor(path, schema, rules, ALONE, options.keep);
  const kept = options.keep.map((name) => findColumn(table, name, "for --keep"));
  const names = outputNames(model.label);
  const clash = options.keep.find((name) => names.includes(name));
  if (clash) throw new InputError(`cannot keep column ${quote(clash)}: the predictions have a column of that name`);
  const source = await conform(table, schema, rules, ALONE);
  const skipped = source.emptyRow === undefined ? [] : [`${source.emptyRow}: ${EMPTY_ROW}`];
  for (const notice of [...source.notices, ...skipped]) console.error(`warning: ${printable(notice)}`);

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
        ...outputs(
          model.label,
          scores.map((each) => each[row]!),
        ),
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
