/** Converts a column's cells to numbers, once it is known how to read them. Missing cells become NaN. */

import { InputError } from "../errors";
import type { Label } from "../model/model";
import { quote, quoteSome } from "../phrases";
import { findColumn, openPortion } from "../tables/open";
import type { TableSource } from "../tables/rows";
import { type Batch, type Columns, locateCell, type RowPick, type Portion, type Readers } from "../tables/table";
import { MISSING_TEXTS } from "../tables/text";
import { classCoder, coder } from "./categories";
import { type Feature, parseCell, quantityOf, type Reading } from "./cells";
import { examine, type Verdict } from "./decide";
import type { Rules } from "./dialect";
import type { Question } from "./survey";
import { mostlyUnknown } from "./text-warnings";

export type Converter = (batch: Batch, pick: RowPick, out: Float64Array) => void;

/** What a table must have. Scoring needs no label, and weights are optional. */
export interface Schema {
  readonly features: readonly Feature[];
  readonly label?: Label | undefined;
  readonly weight?: string | undefined;
}

/** A worker's portion of a table whose columns have been found and understood. */
export interface ReadyTable {
  readonly table: Portion;
  /** On all workers, and on this one. */
  readonly rows: number;
  readonly ownRows: number;
  readonly columns: readonly number[];
  readonly features: readonly Converter[];
  readonly label: Converter | undefined;
  readonly weight: Converter | undefined;
  /** Warnings for the user. */
  readonly notices: readonly string[];
  readonly emptyRow: Verdict["emptyRow"];
}

/** LightGBM keeps labels and weights in 32-bit floats; within their range, no square or sum here overflows. */
const LARGEST_TARGET = 1e38;

export function namesOf({ features, label, weight }: Schema): string[] {
  return [...features.map(({ name }) => name), ...(label ? [label.name] : []), ...(weight ? [weight] : [])];
}

/** Opens a table that must have the columns of a model, matched by name. `extra` are names that it may also have. */
export function openFor(
  source: TableSource,
  schema: Schema,
  rules: Rules,
  team: Readers,
  extra: readonly string[] = [],
): Promise<Portion> {
  const needed = namesOf(schema);
  const check = (table: Columns): void => needed.forEach((name) => findColumn(table, name, "that the model needs"));
  return openPortion(source, [...needed, ...extra], rules, team, check);
}

/** Checks a table's cells against the columns of a model. */
export async function conform(table: Portion, schema: Schema, rules: Rules, team: Readers): Promise<ReadyTable> {
  const { features, label, weight } = schema;
  const targets = [label?.classes ? undefined : label?.name, weight].filter((name) => name !== undefined);
  const questions = await team.together(() =>
    [...features, ...targets.map((name) => ({ name, kind: "number" as const }))].map(({ name, kind }): Question => ({
      column: findColumn(table, name, "that the model needs"),
      readings: kind === "category" ? [] : rules.readingsOf(kind),
    })),
  );
  const verdict = await examine(table, questions, rules, team, { label: label?.name });
  const notices = features
    .flatMap((feature, i) => [
      feature.kind === "category" &&
        mostlyUnknown(feature, verdict.tallies[i]!.texts, coder(feature.categories, rules)),
      table.storedAs[questions[i]!.column] === "float32" && unmatchedFloat(feature, rules),
    ])
    .flatMap((warning) => (warning ? `${table.path}: ${warning}` : []));
  return toReadyTable(table, questions, { ...verdict, notices: [...verdict.notices, ...notices] }, schema, rules);
}

/** Before edition 3, the float32 0.1 was read as 0.10000000149011612, and a model of that time may rely on it. */
function unmatchedFloat(feature: Feature, rules: Rules): string | undefined {
  const sought = feature.kind === "category" ? feature.categories : rules.missingNumbers;
  const unmatched = sought.find((each) => typeof each === "number" && Math.fround(each) !== each);
  if (rules.edition >= 3 || unmatched === undefined) return undefined;
  return (
    `column ${quote(feature.name)} holds float32 values, which a model from an earlier release cannot match with ` +
    `${unmatched}; train the model again`
  );
}

export function toReadyTable(
  table: Portion,
  questions: readonly Question[],
  { rows, ownRows, readings, notices, emptyRow }: Verdict,
  { features, label, weight }: Schema,
  rules: Rules,
): ReadyTable {
  const columnOf = new Map(table.names.map((name, column) => [name, column]));
  const readingOf = new Map(questions.map(({ column }, i) => [column, readings[i]]));
  const converter = (name: string, codeOf?: (text: string) => number): Converter => {
    const column = columnOf.get(name)!;
    if (codeOf) return byText(column, (text) => (rules.isMissing(text) ? NaN : codeOf(text)));
    return byReading(table, column, readingOf.get(column)!, rules);
  };
  /** Every row needs a label and a weight. */
  const required = (role: string, name: string, least: number, classes?: Label["classes"]): Converter => {
    const [convert, column] = [converter(name, classes && classCoder(classes)), columnOf.get(name)!];
    return (batch, pick, out) => {
      convert(batch, pick, out);
      for (let i = 0; i < pick.count; i++) {
        if (out[i]! >= least && out[i]! <= LARGEST_TARGET) continue;
        const row = pick.first + i * pick.step;
        const text = batch.text(row, column);
        const range = classes ? `one of ${quoteSome(classes)}` : `between ${least} and ${LARGEST_TARGET}`;
        const missing = rules.isMissing(text) || rules.missingNumbers.includes(Number(text));
        const fault = missing ? whyMissing(text, classes !== undefined) : `${quote(text)} is not ${range}`;
        throw new InputError(`${locateCell(table, batch, row, column)}: the ${role} ${fault}`, batch.start + row);
      }
    };
  };
  return {
    table,
    rows,
    ownRows,
    columns: namesOf({ features, label, weight }).map((name) => columnOf.get(name)!),
    features: features.map((each) =>
      converter(each.name, each.kind === "category" ? coder(each.categories, rules) : undefined),
    ),
    label: label && required("label", label.name, -LARGEST_TARGET, label.classes),
    weight: weight === undefined ? undefined : required("weight", weight, 0),
    notices,
    emptyRow,
  };
}

function whyMissing(text: string, mayBeClass: boolean): string {
  const fault = `${text === "" ? "is" : `${quote(text)} counts as`} missing; fill it in or remove the row`;
  const keepable = mayBeClass && text !== "" && MISSING_TEXTS.includes(text);
  return keepable ? `${fault}, or keep it as text with --not-missing ${quote(text)}` : fault;
}

function byReading(table: Columns, column: number, reading: Reading, rules: Rules): Converter {
  const quantity = quantityOf(reading);
  const sentinels = quantity === "number" ? rules.missingNumbersIn(table, column) : [];
  const slow = byText(column, (text) => (rules.isMissing(text) ? NaN : parseCell(text, reading)), true);
  return (batch, pick, out) => {
    if (batch.quantity(column) === quantity && !rules.spellsNumbers)
      batch.plain(column, pick, reading === "point", out);
    else out.fill(NaN, 0, pick.count);
    slow(batch, pick, out);
    for (const sentinel of sentinels) for (let i = 0; i < pick.count; i++) if (out[i] === sentinel) out[i] = NaN;
  };
}

/** Enough for the categories that a model keeps. */
const REMEMBERED = 8192;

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
