/** One object as a model's feature values, read as a CSV file of that one row would be. It runs in servers: keep it light. */

import { InputError } from "../errors";
import type { Model } from "../model/model";
import { quote } from "../phrases";
import { DAY_MS } from "../tables/dates";
import { NOT_A_VALUE, type Row, valueText } from "../tables/rows";
import { type Conventions, missingTexts, parseCell, readingsOf, toCategory } from "./cells";

/** Writes the row's value of each feature to `out`: NaN if it is missing, and a category as its code. */
export type RowReader = (row: Row, out: Float64Array) => void;

export function rowReader({ features }: Model, given: Partial<Conventions> = {}): RowReader {
  const conventions = { ...given, missing: given.missing ?? [] };
  const missing = missingTexts(conventions);
  const readers = features.map((feature) => {
    const codes = new Map(feature.kind === "category" ? feature.categories.map((each, code) => [each, code]) : []);
    return (value: unknown): number => {
      if (feature.kind === "number" && typeof value === "number") return value;
      if (feature.kind === "date" && value instanceof Date) return value.getTime() / DAY_MS;
      const text = valueText(value);
      if (text === undefined) throw new InputError(`${quote(feature.name)} ${NOT_A_VALUE}`);
      if (missing.has(text)) return NaN;
      if (feature.kind === "category") return codes.get(toCategory(text, typeof feature.categories[0])) ?? NaN;
      const values = readingsOf(feature.kind, conventions).map((reading) => parseCell(text, reading));
      const found = values.find((each) => each === each);
      if (found === undefined) throw new InputError(`${quote(feature.name)}: ${quote(text)} is not a ${feature.kind}`);
      return found;
    };
  });
  return (row, out) => {
    for (let i = 0; i < readers.length; i++) out[i] = readers[i]!(row[features[i]!.name]);
  };
}
