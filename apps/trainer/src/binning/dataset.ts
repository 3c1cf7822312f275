/** How a worker's rows are stored: as bins of a byte a cell. */

import { type Binning, binOf, padEdges } from "./edges";

/** Features are stored row by row in bands of this many, so that one cache miss fetches a row's bins for all of them. */
export const BAND = 32;

/** The most categories of a feature that get a bin. A bin is a byte, and one of its values means missing. */
export const BINNED_CATEGORIES = 255;

/** Four bins to a word, and `stride` words, an even number, to a row. */
export interface Band {
  readonly words: Int32Array;
  readonly stride: number;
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
  return {
    rows,
    bands: Array.from({ length: Math.ceil(binnings.length / BAND) }, (_, band) => {
      const stride = 2 * Math.ceil(Math.min(BAND, binnings.length - band * BAND) / 8);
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
  return ({ bands }, feature, firstRow, values, count) => {
    const { words, stride } = bands[Math.floor(feature / BAND)]!;
    const [edges, missing, shift] = [padded[feature], binnings[feature]!.missing, (feature & 3) * 8];
    for (let i = 0, word = stride * firstRow + ((feature % BAND) >> 2); i < count; i++, word += stride) {
      const value = values[i]!;
      words[word]! |= (value !== value ? missing : edges ? binOf(edges, value) : value) << shift;
    }
  };
}
