/** The middle of some measurements, which a few disturbed ones do not move. */

/** Of an even number, the upper of the two; of none, NaN. */
export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? NaN;
}
