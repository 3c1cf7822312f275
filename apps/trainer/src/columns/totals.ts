/**
 * Notices a row of totals in a file. Spreadsheets often have one, and as a row of data it is so far from the others that
 * it spoils a model. It is known by its numbers, as its title may be in any language: a total is its column's largest cell.
 */

import { quoteSome } from "../phrases";
import type { Batch, RowPick } from "../tables/table";
import type { Observer } from "./survey";

/**
 * A total is the sum of the column's other cells, within the `tolerance` that rounding needs. So that chance does not
 * give one, it sums at least `leastCells` that are not 0, and is `leastTimes` their mean size. And the row has a total
 * in the label, or in `leastShare` of the columns of numbers: not in all, as the others may hold means.
 */
const TOTAL = { tolerance: 1e-3, leastCells: 5, leastTimes: 3, leastShare: 0.25 };

/** What one worker saw of one column of one file. */
interface ColumnSums {
  sum: number;
  /** The sum of the absolute values. */
  size: number;
  cells: number;
  nonZeros: number;
  /** The first cell that is farthest from 0, and the place and the location of its row. */
  largest: number;
  place: number;
  where: string;
}

/** By question of the survey. A column with no number has no entry. */
export type FileSums = (ColumnSums | undefined)[];

export class Summer implements Observer {
  /** By path. */
  readonly files = new Map<string, FileSums>();
  private current: { file: FileSums; batch: Batch; pick: RowPick } | undefined;

  beginBatch(batch: Batch, pick: RowPick): void {
    if (!this.files.has(batch.path)) this.files.set(batch.path, []);
    this.current = { file: this.files.get(batch.path)!, batch, pick };
  }

  observe(question: number, values: Float64Array): void {
    const { file, batch, pick } = this.current!;
    const known = file[question] ?? { sum: 0, size: 0, cells: 0, nonZeros: 0, largest: 0, place: 0, where: "" };
    let { sum, size, cells, nonZeros, largest, place, where } = known;
    let row = -1;
    for (let i = 0; i < pick.count; i++) {
      const value = values[i]!;
      if (value !== value) continue;
      sum += value;
      size += Math.abs(value);
      cells++;
      nonZeros += +(value !== 0);
      if (Math.abs(value) <= Math.abs(largest)) continue;
      largest = value;
      row = pick.first + i * pick.step;
    }
    if (row >= 0) [place, where] = [batch.start + row, batch.locate(row)];
    if (cells > 0) file[question] = { sum, size, cells, nonZeros, largest, place, where };
  }
}

/** A warning about the first row of totals, if there is any. `names` has a name for each question that holds numbers. */
export function warnOfTotals(
  workers: readonly ReadonlyMap<string, FileSums>[],
  names: readonly (string | undefined)[],
  label: string,
): string[] {
  const rows = new Map<number, { where: string; totals: string[] }>();
  for (const path of new Set(workers.flatMap((files) => [...files.keys()]))) {
    names.forEach((name, question) => {
      const total = name && findTotal(workers.flatMap((files) => files.get(path)?.[question] ?? []));
      if (total)
        rows.set(total.place, { where: total.where, totals: [...(rows.get(total.place)?.totals ?? []), name] });
    });
  }
  const least = TOTAL.leastShare * names.filter(Boolean).length;
  const found = [...rows].filter(([, { totals }]) => totals.includes(label) || totals.length >= least);
  const row = found.sort(([a], [b]) => a - b)[0]?.[1];
  if (!row) return [];
  return [
    `${row.where}: this looks like a row of totals, as it holds the sum of the other rows in ${quoteSome(row.totals, 3)}; ` +
      `it is read as data, so if it is one, remove it${found.length > 1 ? `, and ${found.length - 1} more like it` : ""}`,
  ];
}

/** The entry of the worker that saw the column's total, if the column has one. One other cell may be the mean. */
function findTotal(seen: readonly ColumnSums[]): ColumnSums | undefined {
  const [top] = seen.toSorted((a, b) => Math.abs(b.largest) - Math.abs(a.largest) || a.place - b.place);
  if (!top) return undefined;
  const all = (key: "sum" | "size" | "cells" | "nonZeros"): number => seen.reduce((sum, each) => sum + each[key], 0);
  const [size, others] = [Math.abs(top.largest), all("nonZeros") - 1];
  const [excess, mean] = [all("sum") - 2 * top.largest, top.largest / (all("cells") - 2)];
  const isTotal =
    Math.min(Math.abs(excess), Math.abs(excess - mean)) <= TOTAL.tolerance * size &&
    others >= TOTAL.leastCells &&
    size >= (TOTAL.leastTimes * (all("size") - size)) / others;
  return isTotal ? top : undefined;
}
