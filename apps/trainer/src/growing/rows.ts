/**
 * Sets of rows. A table is cut into blocks, and a set lists its rows block by block, ascending, each by its offset in its
 * block. That takes two bytes a row, and keeps the work on a block within the cache.
 */

/** A feature's bins for a block fit the L1 cache. */
export const BLOCK = 2 ** 15;

/** Rows that are summed at a go: enough that copying them costs little, and few enough to stay in cache. */
export const TILE = 1024;

export interface Rows {
  readonly length: number;
  /** Block `b`'s offsets are those from `spans[2 * b]` up to `spans[2 * b + 1]`. Sets may share the array. */
  readonly offsets: Uint16Array;
  readonly spans: Int32Array;
}

/** The rows of a table of `rows` that `isTaken`, and the others. */
export function divideRows(rows: number, isTaken: (row: number) => boolean): [Rows, Rows] {
  const offsets = new Uint16Array(rows);
  const taken = { length: 0, offsets, spans: new Int32Array(2 * Math.ceil(rows / BLOCK)) };
  const others = { length: 0, offsets, spans: taken.spans.slice() };
  for (let start = 0, span = 0; start < rows; start += BLOCK, span += 2) {
    const end = Math.min(start + BLOCK, rows);
    let [middle, last] = [start, end - 1];
    for (let row = start; row < end; row++) {
      const step = +isTaken(row);
      offsets[middle] = offsets[last] = row - start;
      middle += step;
      last += step - 1;
    }
    offsets.subarray(middle, end).reverse();
    taken.spans.set([start, middle], span);
    others.spans.set([middle, end], span);
    taken.length += middle - start;
    others.length += end - middle;
  }
  return [taken, others];
}

export function allRows(rows: number): Rows {
  const offsets = new Uint16Array(rows);
  for (let row = 0; row < rows; row++) offsets[row] = row & (BLOCK - 1);
  const ends = (_: unknown, i: number): number => Math.min(((i + 1) >> 1) * BLOCK, rows);
  return { length: rows, offsets, spans: Int32Array.from({ length: 2 * Math.ceil(rows / BLOCK) }, ends) };
}

/** Where `forEachTile` leaves row numbers. Loops take four at a go, so more numbers, all of real rows, follow the last. */
export const tileRows = new Int32Array(TILE + 4);

const expand = (() => {
  const rows = tileRows;
  return (offsets: Uint16Array, from: number, count: number, base: number, at: number): void => {
    let i = 0;
    for (const end = (count - 3) | 0; i < end; i = (i + 4) | 0) {
      const source = (from + i) | 0;
      const a = offsets[source]!;
      const b = offsets[(source + 1) | 0]!;
      const c = offsets[(source + 2) | 0]!;
      const d = offsets[(source + 3) | 0]!;
      const target = (at + i) & (TILE - 1);
      rows[target] = base | a;
      rows[target + 1] = base | b;
      rows[target + 2] = base | c;
      rows[target + 3] = base | d;
    }
    for (; i < count; i++) rows[at + i] = base | offsets[from + i]!;
  };
})();

/**
 * Calls `visit` for each tile of `rows`, with its length and the number of rows before it. A tile with no gaps, as
 * in the root or after a split on what the file is sorted by, goes to `visitRun` if there is one, and is not listed.
 */
export function forEachTile(
  { length, offsets, spans }: Rows,
  visit: (count: number, before: number) => void,
  visitRun?: (count: number, firstRow: number) => void,
): void {
  let [count, before] = [0, 0];
  for (let span = 0; span < spans.length; span += 2) {
    for (let from = spans[span]!, to = spans[span + 1]!; from < to;) {
      const taken = Math.min(to - from, TILE - count);
      const [base, first] = [(span >> 1) * BLOCK, offsets[from]!];
      const isTile = taken === TILE || before + taken === length;
      if (visitRun && isTile && count === 0 && offsets[from + taken - 1]! - first === taken - 1) {
        visitRun(taken, base + first);
        before += taken;
        from += taken;
        continue;
      }
      expand(offsets, from, taken, base, count);
      from += taken;
      if ((count += taken) < TILE) continue;
      visit(TILE, before);
      before += TILE;
      count = 0;
    }
  }
  tileRows.fill(0, count, count + 3);
  if (count > 0) visit(count, before);
}

export function listRows(rows: Rows): Int32Array {
  const list = new Int32Array(rows.length);
  forEachTile(rows, (count, before) => list.set(tileRows.subarray(0, count), before));
  return list;
}

export function everyRow(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}
