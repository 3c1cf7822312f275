/** Warnings about a column of text that may not be read as its writer meant. None of them changes how it is read. */

import { figure, quote, quoteSome } from "../phrases";
import { parseNumber } from "../tables/numbers";
import { plainSpelling } from "./categories";
import type { Category } from "./cells";

/** The different texts of a column, each with the number of cells that have it. */
type Texts = ReadonlyMap<string, number>;

/** CHF 12, USD12, R$ 12 or Rs. 12. Only the commonest codes count without a space, as TOP10 is not money. */
const CURRENCY = /(?<code>[A-Z]{3}) |USD|EUR|GBP|CHF|JPY|CNY|INR|[A-Z]{1,2}\p{Sc} ?|(?:Rs|Rp|[Kk]r)\.? ?/u;

/** kg, °C, m2, l/100km or the sign for inches. Any other digit makes a code, such as 2010H1. */
const UNIT = /["″]|[\p{L}°][\p{L}°²³. ]{0,11}(?:(?<=m|ft)[23])?(?:\/[\p{L}\d²³. ]{1,11})?/u;

/** A number with a currency before it, or with a unit or a minus after it. 12A is a seat or a flat, but 20C is a measure. */
const MEASURE = new RegExp(
  `^(?<currency>${CURRENCY.source})?(?<number>[-+−]?\\d(?:[\\d.,' ]*\\d)?)(?![ABDE]$) ?(?<ending>-|${UNIT.source})?$`,
  "u",
);

/**
 * Fewer than `leastTexts` different measures, such as "36 months" and "60 months", do well as categories. Texts with more
 * than `mostUnits` different endings are addresses or codes.
 */
const MEASURES = { leastTexts: 10, leastShare: 0.9, mostUnits: 3 };

/** Says that a column looks like numbers, if only a unit or a last minus keeps its cells from being read as such. */
export function looksLikeNumbers(texts: Texts): string | undefined {
  const currencies = new Set(Intl.supportedValuesOf("currency"));
  const measures = [...texts.keys()].sort().flatMap((text) => {
    const { currency = "", code, number = "", ending = "" } = MEASURE.exec(text)?.groups ?? {};
    const isNumber = parseNumber(number, "point") >= -Infinity || parseNumber(number, "comma") >= -Infinity;
    return isNumber && (!code || currencies.has(code)) ? { text, unit: currency + ending } : [];
  });
  const marked = measures.filter(({ unit }) => unit);
  const units = new Set(marked.map(({ unit }) => unit)).size;
  const enough = Math.max(MEASURES.leastTexts, MEASURES.leastShare * texts.size);
  if (units === 0 || units > MEASURES.mostUnits || measures.length < enough) return undefined;
  const { text, unit } = marked[0]!;
  const remedy = unit === "-" ? "put the minus first" : "remove the unit";
  return `looks like numbers, but a cell such as ${quote(text)} is text; ${remedy} to have it read as a number`;
}

/** Says that two categories or classes seem to be one value, such as 1 and 1.0. Joined exports often have both. */
export function spelledTwoWays(categories: readonly Category[]): string | undefined {
  const seen = new Map<string, Category>();
  for (const category of categories) {
    const plain = plainSpelling(String(category));
    const other = seen.get(plain);
    if (other !== undefined) {
      return `has both ${quote(other)} and ${quote(category)}, which count as different values; if they are one value, spell them alike`;
    }
    seen.set(plain, category);
  }
  return undefined;
}

/** Says that most cells of a column to be scored are not among the model's categories. */
export function mostlyUnknown(
  { name, categories }: { name: string; categories: readonly Category[] },
  texts: Texts,
  codeOf: (text: string) => number,
): string | undefined {
  const cells = (some: readonly string[]): number => some.reduce((sum, text) => sum + texts.get(text)!, 0);
  const all = [...texts.keys()].sort();
  const unknown = all.filter((text) => Number.isNaN(codeOf(text)));
  if (2 * cells(unknown) <= cells(all)) return undefined;
  return (
    `${figure(Math.round((100 * cells(unknown)) / cells(all)))}% of the values in column ${quote(name)} ` +
    `are not among the model's categories, and count as missing; ` +
    `the column has ${quoteSome(unknown, 3)}, and the model has ${quoteSome(categories, 3)}`
  );
}
