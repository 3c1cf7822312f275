/** Works out what a training file holds: its features and their kinds, its label, and a sample to cut bins from. */

import { BINNED_CATEGORIES } from "../binning/dataset";
import { Sample } from "../binning/sample";
import { InputError } from "../errors";
import type { Label } from "../model/model";
import { quote } from "../phrases";
import { findColumn, openTable } from "../tables/open";
import type { TableSource } from "../tables/rows";
import type { Table } from "../tables/table";
import { type Category, type Conventions, type Feature, isDate, readingsOf, toCategories } from "./cells";
import { type Readers, type Source, toSource } from "./convert";
import { decideReadings, filledCells, mergeTallies } from "./decide";
import { decideLabel, type LabelRequest } from "./label";
import { type Question, survey, type Tally } from "./survey";

export interface DataRequest extends LabelRequest, Conventions {
  readonly data: TableSource;
  readonly weight?: string | undefined;
  readonly categorical: readonly string[];
  readonly ignore: readonly string[];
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
  /** This worker's sample of each feature; empty for a category. */
  readonly samples: readonly Float64Array[];
  readonly notes: readonly ColumnNote[];
}

const READ_AS = { point: "number", comma: "number, decimal comma", dmy: "date", mdy: "date, month first" };

export async function discover(request: DataRequest, team: Readers): Promise<Discovery> {
  const { table, questions } = await team.together(async () => {
    const { data, label, weight, categorical, ignore } = request;
    const table = await openTable(data, [label, ...(weight ? [weight] : []), ...categorical, ...ignore]);
    return { table, questions: ask(table, request) };
  });
  const nameOf = (column: number): string => table.names[column]!;
  const mustBeNumber = [request.weight, request.objective === "regression" ? request.label : undefined];

  // A second pass is needed only where a column of text has cells like numbers, or the sample was read the wrong way.
  for (;;) {
    const sample = new Sample(questions.length);
    const { rows, tallies: own } = await team.together(() => survey(table, questions, request, team, sample));
    const parts = await team.collect(own);
    const { tallies, readings } = await team.together(() => {
      if (rows === 0) throw new InputError(`${table.path} has a header but no rows`);
      const tallies = mergeTallies(table, questions, parts);
      const readings = decideReadings(table, questions, tallies, (column) => !mustBeNumber.includes(nameOf(column)));
      return { tallies, readings };
    });
    const settled = readings.every((reading, i) =>
      reading
        ? !tallies[i]!.twoWays || questions[i]!.readings.length === 1 || reading === "point"
        : tallies[i]!.complete,
    );
    if (!settled) {
      readings.forEach((reading, i) => (questions[i] = { ...questions[i]!, readings: reading ? [reading] : [] }));
      continue;
    }

    return team.together(() => {
      const label = decideLabel(table.path, request, tallies[0]!, !readings[0]);
      const features: Feature[] = [];
      const samples: Float64Array[] = [];
      const notes = table.names.map((name) => ({ name, readAs: "ignored", missing: 0 }));
      questions.forEach(({ column }, i) => {
        const [name, reading, tally] = [nameOf(column), readings[i], tallies[i]!];
        let readAs = name === label.name ? "label" : "weight";
        if (name !== label.name && name !== request.weight) {
          const feature: Feature = reading
            ? { name, kind: isDate(reading) ? "date" : "number" }
            : { name, kind: "category", categories: commonest(tally) };
          features.push(feature);
          samples.push(reading ? sample.take(i) : new Float64Array(0));
          readAs = reading ? READ_AS[reading] : describeCategories(toCategories(tally.texts).size);
        }
        notes[column] = { name, readAs, missing: rows - filledCells(tally) };
      });
      const byColumn = new Map(questions.map(({ column }, i) => [column, readings[i]]));
      const source = toSource(table, rows, { features, label, weight: request.weight }, byColumn, request);
      return { source, features, label, samples, notes };
    });
  }
}

/** The label's question comes first. */
function ask(table: Table, request: DataRequest): Question[] {
  const { label, weight, categorical, ignore, objective } = request;
  const labelColumn = findColumn(table, label, "for --label");
  if (weight !== undefined) findColumn(table, weight, "for --weight");
  for (const name of categorical) findColumn(table, name, "for --categorical");
  for (const name of ignore) if (!table.names.includes(name)) findColumn(table, name, "for --ignore");
  const twice = ignore.includes(label) || weight === label ? label : ignore.find((name) => name === weight);
  if (twice) throw new InputError(`column ${quote(twice)} can be only one of the label, the weight and ignored`);

  const numbers = readingsOf("number", request);
  const classes = objective === undefined ? categorical.includes(label) : objective !== "regression";
  const questions: Question[] = [{ column: labelColumn, readings: classes ? [] : numbers, distinct: true }];
  for (const name of table.names) {
    if (name === "" || name === label || ignore.includes(name)) continue;
    const any = categorical.includes(name) ? [] : [...numbers, ...readingsOf("date", request)];
    questions.push({ column: findColumn(table, name, "to learn from"), readings: name === weight ? numbers : any });
  }
  if (questions.length === (weight === undefined ? 1 : 2)) {
    throw new InputError(`${table.path} has no column to learn from, besides the label`);
  }
  return questions;
}

function commonest(tally: Tally): Category[] {
  const counts = [...toCategories(tally.texts)];
  const kept = new Set(counts.toSorted((a, b) => b[1] - a[1]).slice(0, BINNED_CATEGORIES));
  return counts.filter((entry) => kept.has(entry)).map(([category]) => category);
}

function describeCategories(count: number): string {
  const rarest = count > BINNED_CATEGORIES ? `; the rarest ${count - BINNED_CATEGORIES} count as missing` : "";
  return `category (${count}${rarest})`;
}
