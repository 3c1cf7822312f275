/** One object as a model's feature values, read as a CSV file of that one row would be. Servers run it: keep it light. */

import { InputError } from "../errors";
import type { Model } from "../model/model";
import { quote, quoteSome } from "../phrases";
import { DAY_MS } from "../tables/dates";
import { shortestDecimal } from "../tables/float32";
import { NOT_A_VALUE, type Row, valueText } from "../tables/rows";
import type { Quantity } from "../tables/table";
import { tidy } from "../tables/text";
import { coder } from "./categories";
import { type Category, type Conventions, parseCell, twoWays } from "./cells";
import { Rules } from "./dialect";
import { mostlyUnknown } from "./text-warnings";

/** Writes the row's value of each feature to `out`: NaN if it is missing, and a category as its code. */
export type RowReader = (row: Row, out: Float64Array) => void;

type ValueReader = (value: unknown) => number;

export function rowReader({ features, dialect }: Model, flags: Partial<Conventions> = {}): RowReader {
  const rules = new Rules(flags, dialect);
  const names = features.map(({ name }) => name);
  const readers = features.map((each) =>
    each.kind === "category"
      ? readCategory(each.name, each.categories, rules)
      : readQuantity(each.name, each.kind, rules),
  );
  const taken = new Set(names);
  return (row, out) => {
    for (let i = 0; i < readers.length; i++) out[i] = readers[i]!(valueOf(row, names[i]!, taken));
  };
}

/** Refuses rows of which none has some feature's key, as `predict` refuses a file without its column. */
export function checkColumns({ features }: Model, rows: readonly Row[]): void {
  const [first] = rows;
  if (!first) return;
  for (const { name } of features) {
    if (name in first) continue;
    const taken = new Set(features.map((each) => each.name));
    if (rows.some((row) => findKey(row, name, taken) !== undefined)) continue;
    const keys = quoteSome(Object.keys(first));
    throw new InputError(
      `no row has the key ${quote(name)} that the model needs (give null for a missing value); the first row has ${keys}`,
    );
  }
}

/** The warnings that the `predict` command would print for a file of these rows. */
export function warningsFor({ features, dialect }: Model, rows: readonly Row[]): string[] {
  const rules = new Rules({}, dialect);
  const taken = new Set(features.map(({ name }) => name));
  return features.flatMap((feature) => {
    if (feature.kind !== "category") {
      if (!dialect.guessed) return [];
      let first: string | undefined;
      const read = readQuantity(feature.name, feature.kind, rules, (warning) => (first ??= warning));
      for (const row of rows) read(valueOf(row, feature.name, taken));
      return first ?? [];
    }
    const [texts, codeOf] = [new Map<string, number>(), coder(feature.categories, rules)];
    for (const row of rows) {
      const text = categoryText(feature.name, valueOf(row, feature.name, taken), codeOf, rules);
      if (!rules.isMissing(text)) texts.set(text, (texts.get(text) ?? 0) + 1);
    }
    return mostlyUnknown(feature, texts, codeOf) ?? [];
  });
}

function valueOf(row: Row, name: string, taken: ReadonlySet<string>): unknown {
  const value: unknown = row[name];
  // A column may be called "constructor", which every object inherits.
  if (value !== undefined && (typeof value !== "function" || Object.hasOwn(row, name))) return value;
  const key = findKey(row, name, taken);
  return key === undefined ? undefined : row[key];
}

/** As with a header, a name matches in any case if only one key can. */
function findKey(row: Row, name: string, taken: ReadonlySet<string>): string | undefined {
  if (Object.hasOwn(row, name)) return name;
  const folded = name.toLowerCase();
  const keys = Object.keys(row).filter((key) => !taken.has(key) && tidy(key).toLowerCase() === folded);
  return keys.length === 1 ? keys[0] : undefined;
}

function textOf(name: string, value: unknown): string {
  const text = valueText(value);
  if (text === undefined) throw new InputError(`column ${quote(name)}: the value ${NOT_A_VALUE}`);
  return text;
}

/** A Float32Array gives 0.1 as 0.10000000149011612. Unless that is a category itself, it stands for its shortest decimal. */
function categoryText(name: string, value: unknown, codeOf: (text: string) => number, rules: Rules): string {
  const text = textOf(name, value);
  const isWidened = typeof value === "number" && value % 1 !== 0 && Math.fround(value) === value;
  return isWidened && rules.edition >= 3 && Number.isNaN(codeOf(text)) ? String(shortestDecimal(value)) : text;
}

function readCategory(name: string, categories: readonly Category[], rules: Rules): ValueReader {
  const codeOf = coder(categories, rules);
  const read = (value: unknown): number => {
    const text = categoryText(name, value, codeOf, rules);
    return rules.isMissing(text) ? NaN : codeOf(text);
  };
  const known = new Map<unknown, number>(categories.map((category) => [category, read(category)]));
  return (value) => known.get(value) ?? read(value);
}

function readQuantity(name: string, quantity: Quantity, rules: Rules, warn?: (warning: string) => void): ValueReader {
  const readings = rules.readingsOf(quantity);
  const sentinels = quantity === "number" ? rules.missingNumbers : [];
  const read = (value: unknown): number => {
    if (typeof value === "number" && quantity === "number" && !rules.spellsNumbers) return value;
    if (value instanceof Date && quantity === "date") return value.getTime() / DAY_MS;
    const text = textOf(name, value);
    if (rules.isMissing(text)) return NaN;
    if (typeof value === "number" && quantity === "number") return value;
    const values = readings.map((reading) => parseCell(text, reading));
    const found = values.find((each) => each === each);
    if (found === undefined) throw new InputError(`column ${quote(name)}: ${quote(text)} is not a ${quantity}`);
    if (!values.some((each) => each < found || each > found)) return found;
    const settled = rules.settle(name, text, readings);
    if (!settled) throw new InputError(`column ${quote(name)}: ${quote(text)} ${twoWays(readings[0]!)}`);
    if (settled.warning) warn?.(`column ${quote(name)}: ${settled.warning}`);
    return values[readings.indexOf(settled.reading)]!;
  };
  if (sentinels.length === 0) return read;
  return (value) => {
    const number = read(value);
    return sentinels.includes(number) ? NaN : number;
  };
}
