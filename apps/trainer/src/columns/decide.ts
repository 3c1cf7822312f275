/** From all workers' tallies to how each column is read. Where the table does not settle it, this says where, and stops. */

import { InputError } from "../errors";
import { figure, quote } from "../phrases";
import type { Portion, Readers } from "../tables/table";
import { isTentative, parseCell, quantityOf, type Reading, twoWays } from "./cells";
import type { Rules } from "./dialect";
import { type Observer, type Question, survey } from "./survey";
import { earliest, filledCells, mergeTallies, type Tally } from "./tally";
import { Summer, warnOfTotals } from "./totals";

export interface Verdict {
  readonly rows: number;
  /** This worker's. */
  readonly ownRows: number;
  readonly tallies: readonly Tally[];
  /** Each question's reading, or nothing for text. */
  readonly readings: readonly (Reading | undefined)[];
  /** Each question's reading, if its own cells allow no other. */
  readonly proven: readonly (Reading | undefined)[];
  readonly notices: readonly string[];
  /** Where the first row of only empty cells was skipped, if any was. */
  readonly emptyRow: string | undefined;
}

export const REPEATED_HEADER = "the header is repeated; this line and any later repeats were skipped";

/** A column of so many different numbers, with at most a quarter as many different words, is one of numbers. */
const MEASURED = { numbers: 10, perWord: 4 };

/**
 * Surveys a table on all workers. Only where `mayBeText` says so can a column turn out to be text. A row of totals does
 * harm only where labels are learnt or measured, so it is looked for only in a table with a `label`.
 */
export async function examine(
  portion: Portion,
  questions: readonly Question[],
  rules: Rules,
  team: Readers,
  {
    mayBeText = () => false,
    label,
    observer,
  }: { mayBeText?: (column: number) => boolean; label: string | undefined; observer?: Observer },
): Promise<Verdict> {
  const summer = new Summer();
  const observers = [label === undefined ? [] : summer, observer ?? []].flat();
  const own = await team.together(() => survey(portion, questions, rules, observers));
  const all = await team.collect({ ...own, sums: summer.files });
  return team.together(() => {
    const rows = all.reduce((sum, each) => sum + each.rows, 0);
    if (rows !== (portion.rows ?? rows)) throw changed(portion);
    const tallies = questions.map((_, i) => mergeTallies(all.map((each) => each.tallies[i]!)));
    const possible = questions.map((each, i) => possibleReadings(each, tallies[i]!, mayBeText(each.column)));
    const proven = possible.map((readings) => (readings.length === 1 ? readings[0] : undefined));
    // A column that can be read only one way speaks for the table's other columns.
    const inTable = [...new Set(proven)].filter((reading) => reading !== undefined);
    const names = questions.map(({ column }) => portion.names[column]!);
    const repeat = all.find((each) => each.repeatedHeader)?.repeatedHeader;
    const notices = repeat ? [`${repeat}: ${REPEATED_HEADER}`] : [];
    const evidence = { mayUseDecimalComma: portion.mayUseDecimalComma, proven: inTable };
    const readings = possible.map((each, i) => {
      const cell = tallies[i]!.twoWays;
      if (each.length < 2 || !cell) return each[0];
      const settled = rules.settle(names[i]!, cell.text, each, evidence);
      if (!settled) throw new InputError(`${cell.where}: ${quote(cell.text)} ${twoWays(each[0]!)}`);
      if (settled.warning) notices.push(`${cell.where}: ${settled.warning}`);
      return settled.reading;
    });
    const numeric = readings.map((reading, i) => (reading && quantityOf(reading) === "number" ? names[i] : undefined));
    const sums = all.map((each) => each.sums);
    if (label !== undefined) notices.push(...warnOfTotals(sums, numeric, label));
    const emptyRow = all.find((each) => each.emptyRow)?.emptyRow;
    return { rows, ownRows: own.rows, tallies, readings, proven, notices, emptyRow };
  });
}

export function changed({ path }: Portion): InputError {
  return new InputError(`${path} changed while it was being read`);
}

/** How many cells each reading fits, and which fits most. */
function countFits(readings: readonly Reading[], { fits }: Tally): { counts: number[]; best: number } {
  const counts = readings.map((_, bit) =>
    [...fits].reduce((sum, [mask, { count }]) => sum + ((mask >> bit) & 1) * count, 0),
  );
  return { counts, best: counts.indexOf(Math.max(...counts)) };
}

function possibleReadings({ readings }: Question, tally: Tally, mayBeText: boolean): Reading[] {
  if (readings.length === 0) return [];
  const { counts, best } = countFits(readings, tally);
  const [most, quantity] = [counts[best]!, quantityOf(readings[best]!)];
  if (mayBeText && most === 0 && quantity !== "number") return [];
  if (most === filledCells(tally))
    return readings.filter((each, i) => counts[i] === most && quantityOf(each) === quantity);
  if (mayBeText && (2 * most < filledCells(tally) || isTentative(readings[best]!))) return [];
  throw strayCell(readings, tally, mayBeText);
}

/**
 * Refuses a column that came out as text only because placeholders such as "?" outnumber its numbers. `first` is its
 * tally under `readings`, and `texts` are all its texts.
 */
export function checkPlaceholders(readings: readonly Reading[], first: Tally, texts: Iterable<string>): void {
  const { counts, best } = countFits(readings, first);
  if (!counts[best]) return;
  const all = [...texts];
  const words = all.filter((text) => Number.isNaN(parseCell(text, readings[best]!)));
  if (isTentative(readings[best]!) && words.some((word) => /\d/.test(word))) return;
  const numbers = all.length - words.length;
  const onlyMarks = words.length === 1 && /^(\?+|-+|\.)$/.test(words[0]!) && numbers > 2;
  if (onlyMarks || numbers >= Math.max(MEASURED.numbers, MEASURED.perWord * words.length)) {
    throw strayCell(readings, first, true);
  }
}

function strayCell(readings: readonly Reading[], tally: Tally, mayBeText: boolean): InputError {
  const { counts, best } = countFits(readings, tally);
  const stray = earliest([...tally.fits].filter(([mask]) => !((mask >> best) & 1)).map(([, { first }]) => first))!;
  return new InputError(
    `${stray.where}: ${quote(stray.text)} is not a ${quantityOf(readings[best]!)}` +
      (counts[best]! > 0 ? ` like ${figure(counts[best]!)} of the column's ${figure(filledCells(tally))} values` : "") +
      `; ${/\d-$/.test(stray.text) ? "put the minus first" : "correct the cell"}, or list its text with --missing${mayBeText ? ", or name the column with --categorical" : ""}`,
  );
}
