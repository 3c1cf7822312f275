/**
 * Notices a row of totals at the top or the bottom of a file. Spreadsheets often have one, and as a row of data it is so
 * far from the others that it spoils a model. It is known by its numbers, as its title may be in any language.
 */

import { quoteSome } from "../phrases";
import type { Batch, RowPick } from "../tables/table";
import type { Observer } from "./survey";

/**
 * A total is the sum of the column's other cells, within the `tolerance` that rounding needs. So that chance does not
 * give one, it sums at least `leastCells` that are not 0, and is `leastTimes` their mean size. And at least `leastShare`
 * of the row's numbers are totals: not all, as the others may be means.
 */
const TOTAL = { tolerance: 1e-3, leastCells: 5, leastTimes: 3, leastShare: 0.25 };

interface EndRow {
  readonly place: number;
  readonly where: string;
  readonly values: Float64Array;
}

/** What one worker saw of one file. Each array has an entry for each question of the survey. */
export interface FileSums {
  readonly first: EndRow;
  last: EndRow;
  readonly sums: Float64Array;
  /** The sums of the absolute values. */
  readonly sizes: Float64Array;
  readonly nonZeros: Float64Array;
}

export class Summer implements Observer {
  /** By path. */
  readonly files = new Map<string, FileSums>();
  private current: { file: FileSums; rows: number; isFirst: boolean } | undefined;

  constructor(private readonly questions: number) {}

  beginBatch(batch: Batch, { first, step, count }: RowPick): void {
    this.current = undefined;
    if (count === 0) return;
    const zeros = (): Float64Array => new Float64Array(this.questions);
    const end = (row: number): EndRow => ({ place: batch.start + row, where: batch.locate(row), values: zeros() });
    const [known, last] = [this.files.get(batch.path), end(first + (count - 1) * step)];
    const file = known ?? { first: end(first), last, sums: zeros(), sizes: zeros(), nonZeros: zeros() };
    file.last = last;
    this.files.set(batch.path, file);
    this.current = { file, rows: count, isFirst: !known };
  }

  observe(question: number, values: Float64Array): void {
    if (!this.current) return;
    const { file, rows, isFirst } = this.current;
    let [sum, size, nonZeros] = [0, 0, 0];
    for (let i = 0; i < rows; i++) {
      const value = values[i]! || 0;
      sum += value;
      size += Math.abs(value);
      nonZeros += +(value !== 0);
    }
    file.sums[question]! += sum;
    file.sizes[question]! += size;
    file.nonZeros[question]! += nonZeros;
    if (isFirst) file.first.values[question] = values[0]!;
    file.last.values[question] = values[rows - 1]!;
  }
}

/** A warning about the first row of totals, if there is any. `names` has a name for each question that holds numbers. */
export function warnOfTotals(
  workers: readonly ReadonlyMap<string, FileSums>[],
  names: readonly (string | undefined)[],
): string[] {
  const paths = new Set(workers.flatMap((files) => [...files.keys()]));
  const found = [...paths].flatMap((path) => {
    const seen = workers.flatMap((files) => files.get(path) ?? []);
    const ends = seen.flatMap(({ first, last }) => [first, last]).sort((a, b) => a.place - b.place);
    return [ends[0]!, ends.at(-1)!].flatMap(({ place, where, values }) => {
      const filled = [...names.keys()].filter((question) => names[question] && values[question]);
      const totals = filled.filter((question) => isTotal(values[question]!, question, seen));
      return totals.length > 0 && totals.length >= TOTAL.leastShare * filled.length ? { place, where, totals } : [];
    });
  });
  const [row] = found.sort((a, b) => a.place - b.place);
  if (!row) return [];
  const columns = quoteSome(
    row.totals.map((question) => names[question]!),
    3,
  );
  return [
    `${row.where}: this looks like a row of totals, as it holds the sum of the other rows in ${columns}; ` +
      `it is read as data, so remove it${found.length > 1 ? `, and ${found.length - 1} more like it` : ""}`,
  ];
}

function isTotal(value: number, question: number, seen: readonly FileSums[]): boolean {
  const all = (key: "sums" | "sizes" | "nonZeros"): number => seen.reduce((sum, each) => sum + each[key][question]!, 0);
  const [size, others] = [Math.abs(value), all("nonZeros") - 1];
  return (
    Math.abs(all("sums") - 2 * value) <= TOTAL.tolerance * size &&
    others >= TOTAL.leastCells &&
    size >= (TOTAL.leastTimes * (all("sizes") - size)) / others
  );
}
