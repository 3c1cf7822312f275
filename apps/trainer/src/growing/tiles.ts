/**
 * How this folder's inner loops are made fast. V8 checks an array's kind, address and length anew on each turn of a
 * loop, unless the array is a constant of a closure that is made once; then it compiles them in. So each kernel is such
 * a closure, with small arrays of its own, and rows are copied in and out a tile at a time.
 */

/** Rows in a tile: enough that copying costs little, and few enough to stay in cache. A multiple of four. */
export const TILE = 1024;

/** Two views of one length, one element apart, so that a pair takes one index and one bounds check. */
export function twins<A extends Int32Array | Float64Array>(pairs: A): [A, A] {
  return [pairs.subarray(0, -1) as A, pairs.subarray(1) as A];
}

/** Copies the next tile of `rows`, and returns its length. Loops take four at a go, so it is padded with row 0. */
export function loadRows(tile: Int32Array, rows: Int32Array, from: number): number {
  const part = rows.subarray(from, from + TILE);
  tile.set(part);
  for (let i = part.length; i % 4 !== 0; i++) tile[i] = 0;
  return part.length;
}
