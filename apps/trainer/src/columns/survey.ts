/**
 * The first pass over a table: for each column, how many of this worker's cells fit which readings, with examples to
 * quote. Nothing is decided here, as a worker sees only its portion.
 */

import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure } from "../phrases";
import { type Batch, type Columns, locateCell, type RowPick, pickShare, type Portion } from "../tables/table";
import { parseCell, quantityOf, type Reading } from "./cells";
import type { Rules } from "./dialect";
import { emptyTally, type Example, survives, type Tally } from "./tally";

export interface Question {
  readonly column: number;
  /** The readings to try, the likeliest first. With none, every cell is text. */
  readonly readings: readonly Reading[];
  /** Whether to count distinct cells even if they are numbers, as for a label, which may name classes. */
  readonly distinct?: boolean;
}

/** What one worker found. */
export interface Findings {
  readonly rows: number;
  readonly tallies: Tally[];
  readonly repeatedHeader: string | undefined;
  readonly emptyRow: string | undefined;
}

/** Takes a batch's own cells as numbers, each by the first reading that it fits. */
export interface Observer {
  beginBatch(batch: Batch, pick: RowPick): void;
  observe(question: number, values: Float64Array): void;
}

/** Distinct numbers worth remembering: enough for the most classes, in a few spellings. */
const REMEMBERED = 4 * LIMITS.classes;

export async function survey(
  portion: Portion,
  questions: readonly Question[],
  rules: Rules,
  observers: readonly Observer[],
): Promise<Findings> {
  const surveyors = questions.map((question) => new Surveyor(portion, question, rules));
  let values = new Float64Array(0);
  let rows = 0;
  let repeatedHeader: string | undefined;
  let emptyRow: string | undefined;
  for await (const batch of portion.batches(questions.map(({ column }) => column))) {
    if ((portion.rows ?? batch.start + batch.length) > LIMITS.rows) {
      throw new InputError(`${portion.path} has more than the limit of ${figure(LIMITS.rows)} rows`);
    }
    const pick = pickShare(batch, portion.share);
    rows += pick.count;
    repeatedHeader ??= batch.repeatedHeader;
    emptyRow ??= batch.emptyRow;
    if (values.length < pick.count) values = new Float64Array(batch.length);
    for (const each of observers) each.beginBatch(batch, pick);
    surveyors.forEach((surveyor, question) => {
      surveyor.look(batch, pick, values);
      if (questions[question]!.readings.length > 0) for (const each of observers) each.observe(question, values);
    });
  }
  return {
    rows,
    tallies: surveyors.map((surveyor) => surveyor.finish()),
    repeatedHeader,
    emptyRow,
  };
}

/** Whether a cell with a decimal point can be taken at once, with no thought of a thousands mark. */
function trustsPoints(table: Columns, rules: Rules): boolean {
  return !table.mayUseDecimalComma && !rules.expectsCommas;
}

interface Seen {
  count: number;
  readonly value: number;
  readonly fit: { count: number };
}

class Surveyor {
  private readonly tally = emptyTally();
  private readonly seen = new Map<string, Seen>();
  /** How many of those seen fit no reading. */
  private words = 0;

  constructor(
    private readonly table: Columns,
    private readonly question: Question,
    private readonly rules: Rules,
  ) {}

  look(batch: Batch, pick: RowPick, values: Float64Array): void {
    const { column, readings, distinct } = this.question;
    const { rules } = this;
    const quantity = batch.quantity(column);
    const fitting = maskOf(readings, (reading) => quantityOf(reading) === quantity);
    const fast = fitting !== 0 && !(distinct && this.tally.complete) && !rules.spellsNumbers;
    const withPoint = fitting & maskOf(readings, (reading) => reading === "point");
    const points = withPoint !== 0 && (trustsPoints(this.table, rules) || !readings.includes("comma"));
    const { signs } = this.tally;
    let pointed = fitting !== 0 ? batch.plain(column, pick, fast && points, values) : 0;
    if (fitting !== 0 && pointed === 0 && !signs.has("stored") && hasFraction(values, pick.count)) signs.add("stored");
    if (!fast) values.fill(NaN, 0, pick.count);

    let plain = 0;
    const sentinels = quantity === "number" ? rules.missingNumbersIn(this.table, column) : [];
    for (let i = 0, row = pick.first; i < pick.count; i++, row += pick.step) {
      if (values[i] !== values[i]) values[i] = this.see(batch, row);
      else if (sentinels.length === 0 || !sentinels.includes(values[i]!)) plain++;
      else {
        values[i] = NaN;
        if (pointed > 0 && batch.text(row, column).includes(".")) pointed--;
      }
    }
    if (plain === 0) return;
    if (pointed > 0) signs.add(".");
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
    const text = batch.text(row, this.question.column);
    const known = this.seen.get(text) ?? this.meet(text, batch, row);
    if (!known) return NaN;
    known.count++;
    known.fit.count++;
    return known.value;
  }

  /** Nothing if the text means missing. */
  private meet(text: string, batch: Batch, row: number): Seen | undefined {
    const { tally, rules, seen } = this;
    const { readings } = this.question;
    if (rules.isMissing(text)) return undefined;
    let [mask, value, ambiguous] = [0, NaN, false];
    for (let bit = 0; bit < readings.length; bit++) {
      const read = parseCell(text, readings[bit]!);
      if (read !== read) continue;
      if (mask === 0) value = read;
      ambiguous ||= read !== value;
      mask |= 1 << bit;
    }
    if (ambiguous) tally.twoWays ??= this.example(batch, row);
    else if (rules.missingNumbers.includes(value) && quantityOf(readings[31 - Math.clz32(mask)]!) === "number") return;

    const known = { count: 0, value, fit: this.fit(mask, batch, row) };
    if (mask !== 0) {
      if (text.includes(".")) tally.signs.add(".");
      if (text.includes(",")) tally.signs.add(",");
      if (seen.size - this.words < REMEMBERED) seen.set(text, known);
      else tally.complete = false;
    } else if (survives(text, tally.halvings)) {
      seen.set(text, known);
      for (this.words++; this.words > LIMITS.categories;) this.halve();
    }
    return known;
  }

  private halve(): void {
    const halvings = ++this.tally.halvings;
    for (const [text, { value }] of this.seen) {
      if (value === value || survives(text, halvings)) continue;
      this.seen.delete(text);
      this.words--;
    }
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

function hasFraction(values: Float64Array, count: number): boolean {
  for (let i = 0; i < count; i++) if (Math.floor(values[i]!) < values[i]!) return true;
  return false;
}

function maskOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.reduce((mask, item, bit) => (test(item) ? mask | (1 << bit) : mask), 0);
}
