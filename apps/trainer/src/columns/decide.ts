/** From all workers' tallies to how each column is read. Where the file does not settle it, this says where, and stops. */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import type { Table } from "../tables/table";
import { isDate, type Reading } from "./cells";
import { type Example, type Question, type Tally, tooManyTexts } from "./survey";

/** One tally for each question, from each worker's. */
export function mergeTallies(table: Table, questions: readonly Question[], byWorker: readonly Tally[][]): Tally[] {
  return questions.map(({ column }, i) =>
    mergeColumn(
      table,
      column,
      byWorker.map((tallies) => tallies[i]!),
    ),
  );
}

function mergeColumn(table: Table, column: number, parts: readonly Tally[]): Tally {
  const all: Tally = { fits: new Map(), twoWays: undefined, texts: new Map(), complete: true };
  for (const { fits, twoWays, texts, complete } of parts) {
    for (const [mask, { count, first }] of fits) {
      const known = all.fits.get(mask);
      all.fits.set(mask, { count: count + (known?.count ?? 0), first: earliest([first, known?.first])! });
    }
    all.twoWays = earliest([all.twoWays, twoWays]);
    for (const [text, count] of texts) all.texts.set(text, count + (all.texts.get(text) ?? 0));
    all.complete &&= complete;
  }
  if (all.fits.has(0) && all.texts.size > LIMITS.categories) throw tooManyTexts(table, column);
  return all;
}

function earliest(examples: readonly (Example | undefined)[]): Example | undefined {
  return examples.filter((each) => each !== undefined).sort((a, b) => a.place - b.place)[0];
}

export function filledCells({ fits }: Tally): number {
  return [...fits.values()].reduce((sum, { count }) => sum + count, 0);
}

/** Each column's reading, or nothing for text. Only where `mayBeText` says so can a column turn out to be text. */
export function decideReadings(
  table: Table,
  questions: readonly Question[],
  tallies: readonly Tally[],
  mayBeText: (column: number) => boolean,
): (Reading | undefined)[] {
  const possible = questions.map((question, i) => possibleReadings(question, tallies[i]!, mayBeText(question.column)));
  // A column that can be read only one way speaks for the file's other columns.
  const proven = new Set(possible.filter((readings) => readings.length === 1).flat());
  return possible.map((readings, i) => {
    const { twoWays } = tallies[i]!;
    if (readings.length < 2 || !twoWays) return readings[0];
    const [likelier, ...others] = readings.filter((reading) => proven.has(reading));
    if (likelier && others.length === 0) return likelier;
    const cell = `${twoWays.where}: ${quote(twoWays.text)}`;
    if (isDate(readings[0]!)) {
      throw new InputError(`${cell} may have the day or the month first; say which with --date-order dmy or mdy`);
    }
    if (!table.mayUseDecimalComma && !twoWays.text.includes(",")) return "point";
    throw new InputError(`${cell} may have a decimal mark or a thousands mark; say --decimal point or --decimal comma`);
  });
}

function possibleReadings({ readings }: Question, tally: Tally, mayBeText: boolean): Reading[] {
  if (readings.length === 0) return [];
  const filled = filledCells(tally);
  const fits = [...tally.fits];
  const counts = readings.map((_, bit) =>
    fits.reduce((sum, [mask, { count }]) => sum + ((mask >> bit) & 1) * count, 0),
  );
  const most = Math.max(...counts);
  const best = counts.indexOf(most);
  const dates = isDate(readings[best]!);
  if (most === filled) return readings.filter((reading, bit) => counts[bit] === most && isDate(reading) === dates);
  if (mayBeText && 2 * most < filled) return [];
  const stray = earliest(fits.filter(([mask]) => !((mask >> best) & 1)).map(([, { first }]) => first))!;
  throw new InputError(
    `${stray.where}: ${quote(stray.text)} is not ${dates ? "a date" : "a number"}` +
      (most > 0 ? ` like ${figure(most)} of the column's ${figure(filled)} values` : "") +
      `; correct it, or name it with --missing${mayBeText ? ", or name the column with --categorical" : ""}`,
  );
}
