/**
 * The first pass over a file: for each column, how many of this worker's cells fit which readings, with examples to
 * quote. Nothing is decided here, as a worker sees only its share.
 */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import { type Batch, locateCell, type Pick, pickShare, type Share, type Table } from "../tables/table";
import { type Conventions, isDate, missingTexts, parseCell, type Reading } from "./cells";

export interface Question {
  readonly column: number;
  /** The readings to try, the likeliest first. With none, every cell is text. */
  readonly readings: readonly Reading[];
  /** Whether to count distinct cells even if they are numbers, as for a label, which may name classes. */
  readonly distinct?: boolean;
}

export interface Example {
  readonly place: number;
  readonly where: string;
  readonly text: string;
}

export interface Tally {
  /** Cells that are not missing, by the set of readings that they fit: bit `i` stands for the question's reading `i`. */
  readonly fits: Map<number, { count: number; first: Example }>;
  /** The first cell that has two values, such as 1,234 or 01/02/2024. */
  twoWays: Example | undefined;
  readonly texts: Map<string, number>;
  /** Whether `texts` accounts for every cell. */
  complete: boolean;
}

/** Takes a batch's own cells as numbers, each by the first reading that it fits. */
export interface Observer {
  beginBatch(batch: Batch, pick: Pick): void;
  observe(question: number, values: Float64Array): void;
}

/** Distinct numbers worth remembering: enough for the most classes, in a few spellings. */
const REMEMBERED = 4 * LIMITS.classes;

export async function survey(
  table: Table,
  questions: readonly Question[],
  conventions: Conventions,
  share: Share,
  observer?: Observer,
): Promise<{ rows: number; tallies: Tally[] }> {
  const missing = missingTexts(conventions);
  const surveyors = questions.map((question) => new Surveyor(table, question, missing));
  let values = new Float64Array(0);
  let rows = 0;
  for await (const batch of table.batches(questions.map(({ column }) => column))) {
    rows += batch.length;
    if (rows > LIMITS.rows)
      throw new InputError(`${table.path} has more than the limit of ${figure(LIMITS.rows)} rows`);
    const pick = pickShare(batch, share);
    if (values.length < pick.count) values = new Float64Array(batch.length);
    observer?.beginBatch(batch, pick);
    surveyors.forEach((surveyor, question) => {
      surveyor.look(batch, pick, values);
      if (questions[question]!.readings.length > 0) observer?.observe(question, values);
    });
  }
  return { rows, tallies: surveyors.map((surveyor) => surveyor.finish()) };
}

export function tooManyTexts(table: Table, column: number): InputError {
  return new InputError(
    `${table.path}: column ${quote(table.names[column]!)} has more than ${figure(LIMITS.categories)} different ` +
      `texts, which is the limit for categories; if it is an identifier or prose, leave it out with --ignore`,
  );
}

class Surveyor {
  private readonly tally: Tally = { fits: new Map(), twoWays: undefined, texts: new Map(), complete: true };
  private readonly seen = new Map<string, { count: number; value: number; fit: { count: number } }>();
  private words = 0;

  constructor(
    private readonly table: Table,
    private readonly question: Question,
    private readonly missing: ReadonlySet<string>,
  ) {}

  look(batch: Batch, pick: Pick, values: Float64Array): void {
    const { column, readings, distinct } = this.question;
    const dates = this.table.holdsDates(column);
    const fitting = maskOf(readings, (reading) => isDate(reading) === dates);
    const fast = fitting !== 0 && !(distinct && this.tally.complete) && !hidesNumbers(this.missing);
    const withPoint = fitting & maskOf(readings, (reading) => reading === "point");
    const points = withPoint !== 0 && (!this.table.mayUseDecimalComma || !readings.includes("comma"));
    const pointed = fast ? batch.plain(column, pick, points, values) : 0;
    if (!fast) values.fill(NaN, 0, pick.count);

    let plain = 0;
    for (let i = 0; i < pick.count; i++) {
      if (values[i] === values[i]) plain++;
      else values[i] = this.see(batch, pick.first + i * pick.step);
    }
    if (plain === 0) return;
    this.tally.complete = false;
    // Plain cells are counted in bulk, and searched only for the first example of their sort.
    const count = (mask: number, cells: number, sort: RegExp): void => {
      if (cells === 0) return;
      let i = 0;
      const row = (): number => pick.first + i * pick.step;
      while (!this.tally.fits.has(mask) && i < pick.count - 1 && !sort.test(batch.text(row(), column))) i++;
      this.fit(mask, batch, row()).count += cells;
    };
    count(withPoint, pointed, /^[-+]?\d*\.\d*$/);
    count(fitting, plain - pointed, /^[-+]?\d+$/);
  }

  finish(): Tally {
    if (this.tally.complete) for (const [text, { count }] of this.seen) this.tally.texts.set(text, count);
    return this.tally;
  }

  private see(batch: Batch, row: number): number {
    const { column, readings } = this.question;
    const text = batch.text(row, column);
    let known = this.seen.get(text);
    if (!known) {
      if (this.missing.has(text)) return NaN;
      const values = readings.map((reading) => parseCell(text, reading));
      const mask = maskOf(values, (value) => !Number.isNaN(value));
      const value = values.find((each) => !Number.isNaN(each)) ?? NaN;
      if (values.some((other) => other < value || other > value)) this.tally.twoWays ??= this.example(batch, row);
      known = { count: 0, value, fit: this.fit(mask, batch, row) };
      if (mask === 0 && ++this.words > LIMITS.categories) throw tooManyTexts(this.table, column);
      if (mask === 0 || this.seen.size - this.words < REMEMBERED) this.seen.set(text, known);
      else this.tally.complete = false;
    }
    known.count++;
    known.fit.count++;
    return known.value;
  }

  private fit(mask: number, batch: Batch, row: number): { count: number } {
    const { fits } = this.tally;
    if (!fits.has(mask)) fits.set(mask, { count: 0, first: this.example(batch, row) });
    return fits.get(mask)!;
  }

  private example(batch: Batch, row: number): Example {
    const { column } = this.question;
    return {
      place: batch.start + row,
      where: locateCell(this.table, batch, row, column),
      text: batch.text(row, column),
    };
  }
}

function maskOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.reduce((mask, item, bit) => (test(item) ? mask | (1 << bit) : mask), 0);
}

/** With `--missing -999`, even a plain number has to be looked at as text. */
export function hidesNumbers(missing: ReadonlySet<string>): boolean {
  for (const text of missing) if (text !== "" && !Number.isNaN(Number(text))) return true;
  return false;
}
