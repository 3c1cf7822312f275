/** From all workers' tallies to how each column is read. Where the table does not settle it, this says where, and stops. */

import { InputError } from "../errors";
import { figure, quote } from "../phrases";
import type { Portion, Readers } from "../tables/table";
import { isTentative, parseCell, quantityOf, type Reading, twoWays } from "./cells";
import type { Rules } from "./dialect";
import { type Observer, type Question, survey, trustsPoints } from "./survey";
import { earliest, filledCells, mergeTallies, type Tally } from "./tally";

export interface Verdict {
  readonly rows: number;
  /** This worker's. */
  readonly ownRows: number;
  readonly tallies: readonly Tally[];
  /** Each question's reading, or nothing for text. */
  readonly readings: readonly (Reading | undefined)[];
  /** The readings that some column has to have. */
  readonly proven: readonly Reading[];
  readonly notices: readonly string[];
}

export const REPEATED_HEADER = "the header is repeated; this and any later repeats were skipped";

/** A column of so many different numbers, with at most a quarter as many different words, is one of numbers. */
const MEASURED = { numbers: 10, perWord: 4 };

/** Surveys a table on all workers. Only where `mayBeText` says so can a column turn out to be text. */
export async function examine(
  portion: Portion,
  questions: readonly Question[],
  rules: Rules,
  team: Readers,
  mayBeText: (column: number) => boolean,
  observer?: Observer,
): Promise<Verdict> {
  const own = await team.together(() => survey(portion, questions, rules, observer));
  const all = await team.collect(own);
  return team.together(() => {
    const rows = all.reduce((sum, each) => sum + each.rows, 0);
    if (rows !== (portion.rows ?? rows)) throw changed(portion);
    const tallies = questions.map((_, i) => mergeTallies(all.map((each) => each.tallies[i]!)));
    const possible = questions.map((each, i) => possibleReadings(each, tallies[i]!, mayBeText(each.column)));
    // A column that can be read only one way speaks for the table's other columns.
    const proven = [...new Set(possible.filter((readings) => readings.length === 1).flat())];
    const readings = possible.map((each, i) => choose(each, tallies[i]!, proven, trustsPoints(portion, rules), rules));
    const repeat = all.find((each) => each.repeatedHeader)?.repeatedHeader;
    const notices = repeat ? [`${repeat}: ${REPEATED_HEADER}`] : [];
    return { rows, ownRows: own.rows, tallies, readings, proven, notices };
  });
}

export function changed({ path }: Portion): InputError {
  return new InputError(`${path} changed while it was being read`);
}

function choose(
  readings: readonly Reading[],
  { twoWays: cell }: Tally,
  proven: readonly Reading[],
  points: boolean,
  rules: Rules,
): Reading | undefined {
  if (readings.length < 2 || !cell) return readings[0];
  const [likelier, ...others] = readings.filter((reading) => proven.includes(reading));
  if (likelier && others.length === 0) return likelier;
  const settled = rules.settle(readings, points && !cell.text.includes(","));
  if (settled) return settled;
  throw new InputError(`${cell.where}: ${quote(cell.text)} ${twoWays(readings[0]!)}`);
}

/** How many cells each reading fits, and which fits most. */
function rank(readings: readonly Reading[], { fits }: Tally): { counts: number[]; best: number } {
  const counts = readings.map((_, bit) =>
    [...fits].reduce((sum, [mask, { count }]) => sum + ((mask >> bit) & 1) * count, 0),
  );
  return { counts, best: counts.indexOf(Math.max(...counts)) };
}

function possibleReadings({ readings }: Question, tally: Tally, mayBeText: boolean): Reading[] {
  if (readings.length === 0) return [];
  const { counts, best } = rank(readings, tally);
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
  const { counts, best } = rank(readings, first);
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
  const { counts, best } = rank(readings, tally);
  const stray = earliest([...tally.fits].filter(([mask]) => !((mask >> best) & 1)).map(([, { first }]) => first))!;
  return new InputError(
    `${stray.where}: ${quote(stray.text)} is not a ${quantityOf(readings[best]!)}` +
      (counts[best]! > 0 ? ` like ${figure(counts[best]!)} of the column's ${figure(filledCells(tally))} values` : "") +
      `; correct it, or name it with --missing${mayBeText ? ", or name the column with --categorical" : ""}`,
  );
}
