/** What a cell's text means: a number, date or time under some reading, or a category. */

import { type DateOrder, parseDate, parseMonth, parseTime, parseWeekdayDate } from "../tables/dates";
import { type DecimalMark, parseNumber } from "../tables/numbers";
import type { Quantity } from "../tables/table";

export type Reading = DecimalMark | DateOrder | "month" | "weekday" | "time";

/** A value of a categorical column, or a class of the label. */
export type Category = string | number | boolean;

/** What the user may say about a table, where the table itself does not settle it. */
export interface Conventions {
  readonly missing: readonly string[];
  readonly notMissing?: readonly string[] | undefined;
  readonly decimal?: DecimalMark | undefined;
  readonly dateOrder?: DateOrder | undefined;
}

export type Feature =
  | { readonly name: string; readonly kind: Quantity }
  | { readonly name: string; readonly kind: "category"; readonly categories: readonly Category[] };

export function quantityOf(reading: Reading): Quantity {
  return reading === "point" || reading === "comma" ? "number" : reading === "time" ? "time" : "date";
}

/** Codes can look like these (a season, 2010-11; a ratio, 16:10), so it takes more than a majority to choose one. */
export function isTentative(reading: Reading): boolean {
  return reading === "month" || reading === "weekday" || reading === "time";
}

export function parseCell(text: string, reading: Reading): number {
  if (reading === "point" || reading === "comma") return parseNumber(text, reading);
  if (reading === "dmy" || reading === "mdy") return parseDate(text, reading);
  return reading === "month" ? parseMonth(text) : reading === "time" ? parseTime(text) : parseWeekdayDate(text);
}

/** The end of the message about a cell that two readings give different values. */
export function twoWays(reading: Reading): string {
  return quantityOf(reading) === "date"
    ? "may have the day or the month first; say which with --date-order dmy or --date-order mdy"
    : "may have a decimal mark or a thousands mark; say --decimal point or --decimal comma";
}
