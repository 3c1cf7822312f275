/** Works out what a training table holds: its features and their kinds, its label, and a sample to cut bins from. */

import { Sample } from "../binning/sample";
import { InputError } from "../errors";
import type { Label } from "../model/model";
import { quote } from "../phrases";
import { findColumn, openPortion } from "../tables/open";
import type { TableSource } from "../tables/rows";
import type { Columns, Portion, Readers } from "../tables/table";
import { type Conventions, type Feature, quantityOf, type Reading } from "./cells";
import { type Source, toSource } from "./convert";
import { checkPlaceholders, examine, type Verdict } from "./decide";
import { type Dialect, Rules } from "./dialect";
import { decideLabel, type LabelRequest } from "./label";
import type { Question } from "./survey";
import { filledCells } from "./tally";
import { holdsMeasures, judgeText } from "./text-columns";

export interface DataRequest extends LabelRequest, Conventions {
  readonly data: TableSource;
  readonly weight?: string | undefined;
  readonly categorical: readonly string[];
  readonly ignore: readonly string[];
  /** 1 to read the table as the release did that wrote a checkpoint of format 1. */
  readonly rules?: 1 | 2 | undefined;
}

/** How a column was read, for the summary. */
export interface ColumnNote {
  readonly name: string;
  readonly readAs: string;
  readonly missing: number;
}

export interface Discovery {
  readonly source: Source;
  readonly features: readonly Feature[];
  readonly label: Label;
  readonly dialect: Dialect;
  /** This worker's sample of each feature; empty for a category. */
  readonly samples: readonly Float64Array[];
  readonly notes: readonly ColumnNote[];
}

const READ_AS: Record<Reading, string> = {
  point: "number",
  comma: "number, decimal comma",
  dmy: "date",
  mdy: "date, month first",
  month: "date",
  weekday: "date",
  time: "time",
};

export async function discover(request: DataRequest, team: Readers): Promise<Discovery> {
  const { data, weight, categorical, ignore, missing, notMissing, decimal, dateOrder } = request;
  const told: Dialect = { rules: request.rules ?? 2, missing, notMissing, decimal, dateOrder, shown: [] };
  const rules = new Rules(request, told);
  const wanted = [request.label, ...(weight ? [weight] : []), ...categorical, ...ignore];
  let questions: Question[] = [];
  const table = await openPortion(data, wanted, rules.format, team, (each) => (questions = ask(each, request, rules)));
  const { verdict, proven, sample } = await settle(table, questions, request, rules, team);
  const { rows, tallies, readings } = verdict;

  return team.together(() => {
    const label = decideLabel(table.path, request, tallies[0]!, rows, !readings[0], rules.format);
    const features: Feature[] = [];
    const samples: Float64Array[] = [];
    const notices = [...verdict.notices];
    const notes = table.names.map((name) => ({ name, readAs: "ignored", missing: 0 }));
    questions.forEach(({ column }, i) => {
      const [name, reading, tally] = [table.names[column]!, readings[i], tallies[i]!];
      let readAs = name === label.name ? "label" : "weight";
      if (name !== label.name && name !== weight) {
        const found = reading
          ? { feature: { name, kind: quantityOf(reading) }, readAs: READ_AS[reading], notice: undefined }
          : judgeText(table.path, name, tally, categorical.includes(name), rules.format);
        if (found.feature) {
          features.push(found.feature);
          samples.push(reading ? sample.take(i) : new Float64Array(0));
        }
        if (found.notice) notices.push(found.notice);
        readAs = found.readAs;
      }
      notes[column] = { name, readAs, missing: rows - filledCells(tally) };
    });
    if (features.length === 0) throw new InputError(`no column is left to learn from: ${notices.at(-1)}`);
    const source = toSource(table, questions, { ...verdict, notices }, { features, label, weight }, rules);
    // A point is what any table is taken to have, so its proof would only hide the doubt about another's 1,234.
    const shown = (["comma", "dmy", "mdy"] as const).filter((each) => proven.includes(each));
    const agreed = shown.includes("dmy") && shown.includes("mdy") ? shown.slice(0, -2) : shown;
    return { source, features, label, dialect: { ...told, shown: agreed }, samples, notes };
  });
}

/** Another pass is needed only where a column of text has cells like numbers, or the sample was read the wrong way. */
async function settle(
  table: Portion,
  asked: readonly Question[],
  { weight, objective, label, categorical }: DataRequest,
  rules: Rules,
  team: Readers,
): Promise<{ verdict: Verdict; proven: readonly Reading[]; sample: Sample }> {
  const mustBeNumber = [weight, objective === "regression" ? label : undefined];
  const mayBeText = (column: number): boolean => !mustBeNumber.includes(table.names[column]);
  let first: Verdict | undefined;
  const retried = new Set<number>();
  for (let questions = asked; ;) {
    const sample = new Sample(questions.length, table.rows);
    const verdict = await examine(table, questions, rules, team, mayBeText, sample);
    const { tallies, proven } = (first ??= verdict);
    let settled = true;
    questions = questions.map((question, i) => {
      const [reading, tally, { column }] = [verdict.readings[i], verdict.tallies[i]!, question];
      // Strings are text; but a million different strings of digits are measures that were stored as strings.
      const strings = !reading && table.holdsText(column) && !categorical.includes(table.names[column]!);
      if (strings && tally.complete && rules.format > 1 && !retried.has(i) && holdsMeasures(tally, i === 0)) {
        retried.add(i);
        settled = false;
        return { ...question, readings: rules.readingsOf("number") };
      }
      settled &&= reading ? !tally.twoWays || question.readings.length === 1 || reading === "point" : tally.complete;
      return { ...question, readings: reading ? [reading] : [] };
    });
    if (!settled) continue;
    await team.together(() => {
      if (verdict.rows === 0) throw new InputError(`${table.path} has a header but no rows`);
      asked.forEach(({ readings }, i) => {
        if (verdict.readings[i] || rules.format === 1) return;
        checkPlaceholders(readings, tallies[i]!, verdict.tallies[i]!.texts.keys());
      });
    });
    return { verdict, proven, sample };
  }
}

/** The label's question comes first. */
function ask(table: Columns, request: DataRequest, rules: Rules): Question[] {
  const { label, weight, categorical, ignore, objective } = request;
  const labelColumn = findColumn(table, label, "for --label");
  if (weight !== undefined) findColumn(table, weight, "for --weight");
  for (const name of categorical) findColumn(table, name, "for --categorical");
  for (const name of ignore) if (!table.names.includes(name)) findColumn(table, name, "for --ignore");
  const twice = ignore.includes(label) || weight === label ? label : ignore.find((name) => name === weight);
  if (twice) throw new InputError(`column ${quote(twice)} can be only one of the label, the weight and ignored`);

  const [numbers, any] = [rules.readingsOf("number"), rules.allReadings()];
  const notNumbers = any.filter((reading) => quantityOf(reading) !== "number");
  const isText = (column: number): boolean => rules.format > 1 && table.holdsText(column);
  const classes =
    objective === undefined ? categorical.includes(label) || isText(labelColumn) : objective !== "regression";
  const questions: Question[] = [{ column: labelColumn, readings: classes ? [] : numbers, distinct: true }];
  for (const name of table.names) {
    if (name === "" || name === label || ignore.includes(name)) continue;
    const column = findColumn(table, name, "to learn from");
    const readings = name === weight ? numbers : categorical.includes(name) ? [] : isText(column) ? notNumbers : any;
    questions.push({ column, readings });
  }
  if (questions.length === (weight === undefined ? 1 : 2)) {
    throw new InputError(`${table.path} has no column to learn from, besides the label`);
  }
  return questions;
}
