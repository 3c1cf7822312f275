/** What the suites that lay out their own tables share. A cell is of the best runs, with the medians in brackets. */

import { Missing } from "./contenders.js";
import { median, rounded } from "./figures.js";

export interface Report {
  tables: string[];
  /** Every run's figures, for the JSON file. */
  rows: object[];
}

/** `folder` is where it may build a peer. With `only`, it measures just the rows whose names match. */
export type Comparison = (runs: number, folder: string, only?: RegExp) => Promise<Report>;

export interface Summary {
  best: number;
  median: number;
}

export function bestAndMedian(times: readonly number[]): Summary {
  return { best: Math.min(...times), median: median(times) };
}

export function ratioOf(above: Summary, below: Summary): Summary {
  return { best: above.best / below.best, median: above.median / below.median };
}

export function spell({ best, median }: Summary, decimals?: number): string {
  const text = (value: number): string => (decimals === undefined ? rounded(value) : value.toFixed(decimals));
  return `${text(best)} (${text(median)})`;
}

export function selected<Row>(rows: readonly Row[], nameOf: (row: Row) => string, only?: RegExp): Row[] {
  const matching = rows.filter((row) => only?.test(nameOf(row)) ?? true);
  if (matching.length === 0) throw new Missing(`--only matches none of ${rows.map(nameOf).join(", ")}`);
  return matching;
}
