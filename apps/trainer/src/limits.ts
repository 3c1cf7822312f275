/** What the trainer refuses. Each limit is checked before the memory that it guards is taken. */

export const LIMITS = {
  /** Bytes in one record of a text file. Far past any real row, so it usually means a quote left open. */
  lineBytes: 4 * 2 ** 20,
  columns: 10_000,
  /** Each class costs a tree a round, and 16 bytes a row. */
  classes: 1_000,
  /** Distinct texts in one column. More than this is an identifier or prose, not a category. */
  categories: 65_536,
  /** Keeps the index of every word of bins within 31 bits. */
  rows: 250_000_000,
  /** Well under the longest string that Node can hold. */
  modelBytes: 500 * 2 ** 20,
  workers: 256,
} as const;
