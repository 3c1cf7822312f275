/**
 * Texts as categories. A code keeps its spelling: 1.10 is not 1.1, nor is 01 1. But pandas saves 1 as 1.0 once a column
 * has a gap, and a spreadsheet true as TRUE, so those are one category unless the training table has both.
 */

import type { Category } from "./cells";
import type { Rules } from "./dialect";

/** A text as a category of `type`, or else itself. `byValue` takes all spellings of a number as one. */
export function toCategory(text: string, type: string, byValue: boolean): Category {
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.length === 4;
  if (type !== "number" || !/^[-+]?\d{1,15}([.,]\d{1,15})?$/.test(text)) return text;
  const pointed = text.replace(",", ".");
  const value = Number(pointed) + 0;
  return byValue || pointed.replace(/\.0+$/, "") === String(value) ? value : text;
}

/** Counts of texts as counts of categories, in the categories' order. */
export function toCategories(texts: ReadonlyMap<string, number>, byValue: boolean): Map<Category, number> {
  const all = [...texts.keys()];
  const fits = (type: string): boolean => all.every((text) => typeof toCategory(text, type, byValue) === type);
  const countAs = (type: string): Map<Category, number> => {
    const counts = new Map<Category, number>();
    for (const [text, count] of texts) {
      const category = toCategory(text, type, byValue);
      counts.set(category, (counts.get(category) ?? 0) + count);
    }
    return counts;
  };
  const type = ["boolean", "number"].find(fits) ?? "string";
  let counts = countAs(type);
  if (type === "number" && !byValue && counts.size < texts.size) counts = countAs("string");
  return new Map([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

const withoutZeros = (text: string): string => text.replace(/^(-?\d+)[.,]0+$/, "$1");

/** The one spelling of 1, 1.0 and true, and of their like. */
export function plainSpelling(text: string): string {
  return /^true$/i.test(text) ? "1" : /^false$/i.test(text) ? "0" : withoutZeros(text);
}

/** Finds a text's code, which is its index in `categories`; NaN if it has none. */
function finder(categories: readonly Category[], byValue: boolean, matchesFlags: boolean): (text: string) => number {
  const codes = new Map(categories.map((category, code) => [category, code]));
  const type = typeof categories[0];
  const spellings = categories.map((category) => plainSpelling(String(category)));
  // A flag that two categories spell, such as 1 and true, matches only its own spelling.
  const spelledOnce = ["0", "1"].filter((flag) => spellings.filter((each) => each === flag).length === 1);
  const flags = new Map(matchesFlags ? spelledOnce.map((flag) => [flag, spellings.indexOf(flag)]) : []);
  const respell = (text: string): Category =>
    type === "string" && !byValue ? withoutZeros(text) : toCategory(text, type, byValue);
  return (text) => codes.get(text) ?? codes.get(respell(text)) ?? flags.get(plainSpelling(text)) ?? NaN;
}

/** Finds the code of a feature's cell. */
export function coder(categories: readonly Category[], { edition, matchesFlags }: Rules): (text: string) => number {
  return finder(categories, edition === 1, matchesFlags);
}

/** Finds a label's class. A number that no class spells is taken by its value, as no row may be without a class. */
export function classCoder(classes: readonly Category[]): (text: string) => number {
  return finder(classes, typeof classes[0] === "number", true);
}
