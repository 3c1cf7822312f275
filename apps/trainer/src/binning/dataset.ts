/** How a worker's rows are stored: as bins of a byte a cell, or of two for a feature with many categories. */

import { type Binning, binOf, padEdges } from "./edges";

/** Features are stored row by row in bands of this many, so that one cache miss fetches a row's bins for all of them. */
export const BAND = 32;

/** The most categories of a feature that get a bin. Each adds 16 bytes to every histogram, and a bit to a split on it. */
export const BINNED_CATEGORIES = 4096;

/** Four bins to a word, and `stride` words, an even number, to a row. */
export interface Band {
  readonly words: Int32Array;
  readonly stride: number;
}

/** The most bins that a feature of one byte a cell can have, besides the one for missing values. */
const BYTE_BINS = 255;

/** A feature with more categories has a second byte. These follow the features in the bands; this says where, by feature. */
export function highBytes(binnings: readonly Binning[]): Map<number, number> {
  const wide = [...binnings.keys()].filter((feature) => binnings[feature]!.missing > BYTE_BINS);
  return new Map(wide.map((feature, i) => [feature, binnings.length + i]));
}

/** The byte of each row that is `column`th in the bands. */
export function byteReader(bands: readonly Band[], column: number): (row: number) => number {
  const { words, stride } = bands[Math.floor(column / BAND)]!;
  const [word, shift] = [(column % BAND) >> 2, (column & 3) << 3];
  return (row) => (words[row * stride + word]! >> shift) & 255;
}

export interface Dataset {
  /** This worker's rows. */
  readonly rows: number;
  readonly bands: readonly Band[];
  readonly places: Int32Array;
  readonly labels: Float64Array;
  readonly weights: Float64Array | undefined;
}

export function emptyDataset(rows: number, binnings: readonly Binning[], weighted: boolean): Dataset {
  const columns = binnings.length + highBytes(binnings).size;
  return {
    rows,
    bands: Array.from({ length: Math.ceil(columns / BAND) }, (_, band) => {
      const stride = 2 * Math.ceil(Math.min(BAND, columns - band * BAND) / 8);
      return { words: new Int32Array(stride * rows), stride };
    }),
    places: new Int32Array(rows),
    labels: new Float64Array(rows),
    weights: weighted ? new Float64Array(rows) : undefined,
  };
}

/** Stores the bins of one feature's first `count` values, in the rows from `firstRow` on. */
export type BinWriter = (into: Dataset, feature: number, firstRow: number, values: Float64Array, count: number) => void;

export function binWriter(binnings: readonly Binning[]): BinWriter {
  const padded = binnings.map(({ edges }) => edges && padEdges(edges));
  const high = highBytes(binnings);
  return ({ bands }, feature, firstRow, values, count) => {
    const [edges, missing] = [padded[feature], binnings[feature]!.missing];
    const write = (column: number, lowestBit: number): void => {
      const { words, stride } = bands[Math.floor(column / BAND)]!;
      const shift = (column & 3) * 8;
      for (let i = 0, word = stride * firstRow + ((column % BAND) >> 2); i < count; i++, word += stride) {
        const value = values[i]!;
        words[word]! |=
          (((value !== value ? missing : edges ? binOf(edges, value) : value) >> lowestBit) & 255) << shift;
      }
    };
    write(feature, 0);
    if (high.has(feature)) write(high.get(feature)!, 8);
  };
}
