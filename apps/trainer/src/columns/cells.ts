/** What a cell's text means: missing, a number or date under some reading, or a category. */

import { type DateOrder, parseDate } from "../tables/dates";
import { type DecimalMark, parseNumber } from "../tables/numbers";

export type Reading = DecimalMark | DateOrder;
export type Category = string | number | boolean;

/** What the user may say about a file, where the file itself does not settle it. */
export interface Conventions {
  readonly missing: readonly string[];
  readonly decimal?: DecimalMark | undefined;
  readonly dateOrder?: DateOrder | undefined;
}

export type Feature =
  | { readonly name: string; readonly kind: "number" | "date" }
  | { readonly name: string; readonly kind: "category"; readonly categories: readonly Category[] };

const MISSING = ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NaT", "NULL", "null", "\\N"];

export function missingTexts(conventions: Conventions): Set<string> {
  return new Set([...MISSING, ...conventions.missing]);
}

export function readingsOf(kind: "number" | "date", { decimal, dateOrder }: Conventions): Reading[] {
  if (kind === "number") return decimal ? [decimal] : ["point", "comma"];
  return dateOrder ? [dateOrder] : ["dmy", "mdy"];
}

export function isDate(reading: Reading): reading is DateOrder {
  return reading === "dmy" || reading === "mdy";
}

export function parseCell(text: string, reading: Reading): number {
  return isDate(reading) ? parseDate(text, reading) : parseNumber(text, reading);
}

/** A text as a category of a column whose categories are of `type`: 1.0 and 1 are one, as are TRUE and true. */
export function toCategory(text: string, type: string): Category {
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.length === 4;
  if (type !== "number" || !/^[-+]?\d{1,15}([.,]\d{1,15})?$/.test(text)) return text;
  return Number(text.replace(",", ".")) + 0;
}

/** Counts of texts as counts of categories, in the categories' order. */
export function toCategories(texts: ReadonlyMap<string, number>): Map<Category, number> {
  const all = [...texts.keys()];
  const type = ["boolean", "number"].find((each) => all.every((text) => typeof toCategory(text, each) === each));
  const counts = new Map<Category, number>();
  for (const [text, count] of texts) {
    const category = toCategory(text, type ?? "string");
    counts.set(category, (counts.get(category) ?? 0) + count);
  }
  return new Map([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}
