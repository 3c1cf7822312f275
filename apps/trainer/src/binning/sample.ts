/**
 * The rows from which bins are cut. A row is in the sample if the draw for its place is under a rate, which halves as
 * the table proves longer. It ends at the same rate on every worker, so together they hold the same sample however many
 * they are.
 */

import type { Observer } from "../columns/survey";
import { draw, keyFor } from "../random";
import type { Batch, RowPick } from "../tables/table";

/** Hundreds of rows a bin, and for a wide file as many as fit in about 128 MB among all workers. */
const MOST = { rows: 250_000, cells: 16_000_000 };

const KEY = keyFor("bins");

export class Sample implements Observer {
  private rate = 1;
  private draws: number[] = [];
  private chosen: number[] = [];
  private readonly columns: (number[] | undefined)[] = [];
  private readonly size: number;

  /** `rows` are those of the whole table, which a worker must know unless it passes over them all. */
  constructor(columns: number, rows = 0) {
    this.size = Math.min(MOST.rows, MOST.cells / columns);
    while (rows * this.rate > this.size) this.rate /= 2;
  }

  beginBatch(batch: Batch, { first, step, count }: RowPick): void {
    while ((batch.start + batch.length) * this.rate > this.size) {
      this.rate /= 2;
      const stays = (_: number, i: number): boolean => this.draws[i]! < this.rate;
      this.columns.forEach((values, column) => (this.columns[column] = values?.filter(stays)));
      this.draws = this.draws.filter(stays);
    }
    this.chosen = [];
    for (let i = 0; i < count; i++) {
      const drawn = draw(KEY, batch.start + first + i * step);
      if (drawn >= this.rate) continue;
      this.chosen.push(i);
      this.draws.push(drawn);
    }
  }

  observe(column: number, values: Float64Array): void {
    const kept = (this.columns[column] ??= []);
    for (const i of this.chosen) kept.push(values[i]!);
  }

  take(column: number): Float64Array {
    const values = new Float64Array(this.columns[column] ?? []);
    this.columns[column] = undefined;
    return values;
  }
}
