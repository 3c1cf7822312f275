/** Converts a column's cells to numbers, once it is known how to read them. Missing cells become NaN. */

import { InputError } from "../errors";
import type { Label } from "../model/model";
import { quote, quoteSome } from "../phrases";
import { findColumn } from "../tables/open";
import { type Batch, locateCell, type Pick, type Share, type Table } from "../tables/table";
import { type Category, type Conventions, type Feature, isDate, missingTexts, parseCell } from "./cells";
import { type Reading, readingsOf, toCategory } from "./cells";
import { decideReadings, mergeTallies } from "./decide";
import { hidesNumbers, type Question, survey } from "./survey";

export type Converter = (batch: Batch, pick: Pick, out: Float64Array) => void;

/** What a file must have. Scoring needs no label, and weights are optional. */
export interface Schema {
  readonly features: readonly Feature[];
  readonly label?: Label | undefined;
  readonly weight?: string | undefined;
}

/** A file whose columns have been found and understood. */
export interface Source {
  readonly table: Table;
  readonly rows: number;
  readonly columns: readonly number[];
  readonly features: readonly Converter[];
  readonly label: Converter | undefined;
  readonly weight: Converter | undefined;
}

/** The workers that read a file between them. */
export interface Readers extends Share {
  together<T>(step: () => T | Promise<T>): Promise<T>;
  collect<T>(value: T): Promise<T[]>;
}

export const ALONE: Readers = { rank: 0, world: 1, together: async (step) => step(), collect: async (own) => [own] };

/** LightGBM keeps labels and weights in 32-bit floats; within their range, no square or sum here overflows. */
const LARGEST_TARGET = 1e38;

export function namesOf({ features, label, weight }: Schema): string[] {
  return [...features.map(({ name }) => name), ...(label ? [label.name] : []), ...(weight ? [weight] : [])];
}

/** Checks a file against the columns of a model, matching them by name. */
export async function conform(table: Table, schema: Schema, conventions: Conventions, team: Readers): Promise<Source> {
  const kinds = new Map(schema.features.map(({ name, kind }) => [name, kind]));
  if (schema.label?.classes) kinds.set(schema.label.name, "category");
  const questions: Question[] = [];
  const own = await team.together(() => {
    for (const name of namesOf(schema)) {
      const column = findColumn(table, name, "that the model needs");
      const kind = kinds.get(name) ?? "number";
      if (kind !== "category") questions.push({ column, readings: readingsOf(kind, conventions) });
    }
    return survey(table, questions, conventions, team);
  });
  const parts = await team.collect(own.tallies);
  const readings = await team.together(() => {
    const tallies = mergeTallies(table, questions, parts);
    return decideReadings(table, questions, tallies, () => false);
  });
  return toSource(
    table,
    own.rows,
    schema,
    new Map(questions.map(({ column }, i) => [column, readings[i]])),
    conventions,
  );
}

export function toSource(
  table: Table,
  rows: number,
  schema: Schema,
  readings: ReadonlyMap<number, Reading | undefined>,
  conventions: Conventions,
): Source {
  const missing = missingTexts(conventions);
  const converter = (name: string, categories?: readonly Category[]): Converter => {
    const column = table.names.indexOf(name);
    if (categories) return byText(column, codeOf(categories, missing));
    const reading = readings.get(column)!;
    const slow = byText(column, (text) => (missing.has(text) ? NaN : parseCell(text, reading)), true);
    const fast = isDate(reading) === table.holdsDates(column) && !hidesNumbers(missing);
    return (batch, pick, out) => {
      if (fast) batch.plain(column, pick, reading === "point", out);
      else out.fill(NaN, 0, pick.count);
      slow(batch, pick, out);
    };
  };
  /** Every row needs a label and a weight. */
  const required = (role: string, name: string, least: number, classes?: readonly Category[]): Converter => {
    const [convert, column] = [converter(name, classes), table.names.indexOf(name)];
    return (batch, pick, out) => {
      convert(batch, pick, out);
      for (let i = 0; i < pick.count; i++) {
        if (out[i]! >= least && out[i]! <= LARGEST_TARGET) continue;
        const row = pick.first + i * pick.step;
        const text = batch.text(row, column);
        const range = classes ? `one of ${quoteSome(classes)}` : `between ${least} and ${LARGEST_TARGET}`;
        const fault = missing.has(text) ? "is missing; fill it in or remove the row" : `${quote(text)} is not ${range}`;
        throw new InputError(`${locateCell(table, batch, row, column)}: the ${role} ${fault}`, batch.start + row);
      }
    };
  };
  const { features, label, weight } = schema;
  return {
    table,
    rows,
    columns: namesOf(schema).map((name) => table.names.indexOf(name)),
    features: features.map((each) => converter(each.name, each.kind === "category" ? each.categories : undefined)),
    label: label && required("label", label.name, -LARGEST_TARGET, label.classes),
    weight: weight === undefined ? undefined : required("weight", weight, 0),
  };
}

function codeOf(categories: readonly Category[], missing: ReadonlySet<string>): (text: string) => number {
  const codes = new Map(categories.map((category, code) => [category, code]));
  const type = typeof categories[0];
  return (text) => (missing.has(text) ? NaN : (codes.get(toCategory(text, type)) ?? NaN));
}

const REMEMBERED = 4096;

function byText(column: number, convert: (text: string) => number, gapsOnly = false): Converter {
  const known = new Map<string, number>();
  return (batch, { first, step, count }, out) => {
    for (let i = 0; i < count; i++) {
      if (gapsOnly && out[i] === out[i]) continue;
      const text = batch.text(first + i * step, column);
      let value = known.get(text);
      if (value === undefined) {
        value = convert(text);
        if (known.size < REMEMBERED) known.set(text, value);
      }
      out[i] = value;
    }
  };
}
