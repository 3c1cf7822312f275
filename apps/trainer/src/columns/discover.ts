/** Works out what a training table holds: its features and their kinds, its label, and a sample to cut bins from. */

import { Sample } from "../binning/sample";
import { InputError } from "../errors";
import type { Label } from "../model/model";
import { quote } from "../phrases";
import { type Edition, LATEST_EDITION } from "../tables/edition";
import { findColumn, openPortion } from "../tables/open";
import type { TableSource } from "../tables/rows";
import type { Columns, Portion, Readers } from "../tables/table";
import { type Conventions, type Feature, quantityOf, type Reading } from "./cells";
import { type ReadyTable, toReadyTable } from "./convert";
import { checkPlaceholders, examine, type Verdict } from "./decide";
import { type Dialect, Rules } from "./dialect";
import { decideLabel, type LabelRequest } from "./label";
import { findMarks } from "./marks";
import type { Question } from "./survey";
import { filledCells } from "./tally";
import { holdsMeasures, judgeText } from "./text-columns";
import { looksLikeNumbers, spelledTwoWays } from "./text-warnings";

export interface DataRequest extends LabelRequest, Conventions {
  readonly data: TableSource;
  readonly weight?: string | undefined;
  readonly categorical: readonly string[];
  readonly ignore: readonly string[];
  /** The edition of the checkpoint that the run resumes from. By default, the latest. */
  readonly edition?: Edition | undefined;
}

/** How a column of the training table was read. */
export interface ColumnNote {
  /** The column's name; empty if it has none. */
  readonly name: string;
  /** Words for a person, such as "number", "date", "category (12)", "label" or "ignored". */
  readonly readAs: string;
  /** How many of the column's cells are missing. */
  readonly missing: number;
}

export interface Discovery {
  readonly source: ReadyTable;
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
  const told: Dialect = {
    rules: request.edition ?? LATEST_EDITION,
    missing,
    notMissing,
    decimal,
    dateOrder,
    shown: [],
  };
  const rules = new Rules(request, told, { training: true });
  const wanted = [request.label, ...(weight ? [weight] : []), ...categorical, ...ignore];
  let questions: Question[] = [];
  const table = await openPortion(data, wanted, rules, team, (each) => (questions = ask(each, request, rules)));
  const { verdict, proven, sample } = await examineFully(table, questions, request, rules, team);
  const { rows, tallies, readings } = verdict;

  return team.together(() => {
    const label = decideLabel(table.path, request, tallies[0]!, rows, !readings[0], rules.edition);
    const features: Feature[] = [];
    const samples: Float64Array[] = [];
    const numeric = !readings[0] && questions[0]!.readings.length > 0 && looksLikeNumbers(tallies[0]!.texts);
    const doubts = [numeric, spelledTwoWays(label.classes ?? [])].filter(Boolean);
    const notices = [
      ...verdict.notices,
      ...doubts.map((each) => `${table.path}: the label ${quote(label.name)} ${each}`),
    ];
    const notes = table.names.map((name) => ({ name, readAs: "ignored", missing: 0 }));
    questions.forEach(({ column }, i) => {
      const [name, reading, tally] = [table.names[column]!, readings[i], tallies[i]!];
      let readAs = name === label.name ? "label" : "weight";
      if (name !== label.name && name !== weight) {
        const found = reading
          ? { feature: { name, kind: quantityOf(reading) }, readAs: READ_AS[reading], notices: [] }
          : judgeText(table.path, name, tally, categorical.includes(name), rules.edition);
        if (found.feature) {
          features.push(found.feature);
          samples.push(reading ? sample.take(i) : new Float64Array(0));
        }
        notices.push(...found.notices);
        readAs = found.readAs;
      }
      notes[column] = { name, readAs, missing: rows - filledCells(tally) };
    });
    if (features.length === 0) throw new InputError(`no column is left to learn from: ${notices.at(-1)}`);
    const source = toReadyTable(table, questions, { ...verdict, notices }, { features, label, weight }, rules);
    // A point is what any table is taken to have, so its proof would only hide the doubt about another's 1,234.
    const shown = (["comma", "dmy", "mdy"] as const).filter((each) => proven.includes(each));
    const agreed = shown.includes("dmy") && shown.includes("mdy") ? shown.slice(0, -2) : shown;
    const names = questions.map(({ column }) => table.names[column]!);
    const marks = rules.edition >= 3 ? findMarks(names, verdict) : undefined;
    return { source, features, label, dialect: { ...told, shown: agreed, marks }, samples, notes };
  });
}

/** Another pass is needed only where a column of text has cells like numbers, or the sample was read the wrong way. */
async function examineFully(
  table: Portion,
  asked: readonly Question[],
  { weight, objective, label, categorical }: DataRequest,
  rules: Rules,
  team: Readers,
): Promise<{ verdict: Verdict; proven: Verdict["proven"]; sample: Sample }> {
  const mustBeNumber = [weight, objective === "regression" ? label : undefined];
  const mayBeText = (column: number): boolean => !mustBeNumber.includes(table.names[column]);
  let first: Verdict | undefined;
  const retried = new Set<number>();
  for (let questions = asked; ;) {
    const sample = new Sample(questions.length, table.rows);
    const verdict = await examine(table, questions, rules, team, { mayBeText, label, observer: sample });
    const { tallies, proven } = (first ??= verdict);
    let settled = true;
    questions = questions.map((question, i) => {
      const [reading, tally, { column }] = [verdict.readings[i], verdict.tallies[i]!, question];
      // Strings are text; but a million different strings of digits are measures that were stored as strings.
      const strings = !reading && table.storedAs[column] === "text" && !categorical.includes(table.names[column]!);
      if (strings && tally.complete && rules.edition > 1 && !retried.has(i) && holdsMeasures(tally, i === 0)) {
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
        if (verdict.readings[i] || rules.edition === 1) return;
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
  if (twice)
    throw new InputError(
      `column ${quote(twice)} is named by two of --label, --weight and --ignore; it can have only one role`,
    );

  const [numbers, any] = [rules.readingsOf("number"), rules.allReadings()];
  const notNumbers = any.filter((reading) => quantityOf(reading) !== "number");
  const isText = (column: number): boolean => rules.edition > 1 && table.storedAs[column] === "text";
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
