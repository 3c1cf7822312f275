/** The second pass over a file: this worker's rows, as bins of a byte a cell. */

import type { Source } from "../columns/convert";
import { InputError } from "../errors";
import { pickShare, type Share } from "../tables/table";
import { type Binning, binOf, padEdges } from "./edges";

/** Features are stored row by row in bands of this many, so that one cache miss fetches a row's bins for all of them. */
export const BAND = 32;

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

/** Reads this worker's rows into `parts` datasets; `partOf` says in which one a place in the file belongs. */
export async function readDatasets(
  source: Source,
  binnings: readonly Binning[],
  share: Share,
  parts = 1,
  partOf: (place: number) => number = () => 0,
): Promise<Dataset[]> {
  const sizes = new Array<number>(parts).fill(0);
  for (let place = share.rank; place < source.rows; place += share.world) sizes[partOf(place)]!++;
  const datasets = sizes.map((rows) => ({
    rows,
    bands: Array.from({ length: Math.ceil(binnings.length / BAND) }, (_, band) => {
      const stride = 2 * Math.ceil(Math.min(BAND, binnings.length - band * BAND) / 8);
      return { words: new Int32Array(stride * rows), stride };
    }),
    places: new Int32Array(rows),
    labels: new Float64Array(rows),
    weights: source.weight && new Float64Array(rows),
  }));
  const edges = binnings.map((binning) => binning.edges && padEdges(binning.edges));
  const filled = sizes.map(() => 0);
  let values = new Float64Array(0);
  let rows = 0;

  for await (const batch of source.table.batches(source.columns)) {
    if ((rows += batch.length) > source.rows) break;
    const pick = pickShare(batch, share);
    if (values.length < pick.count) values = new Float64Array(batch.length);
    const members = sizes.map((): number[] => []);
    for (let i = 0; i < pick.count; i++) members[partOf(batch.start + pick.first + i * pick.step)]!.push(i);
    const store = (target: (dataset: Dataset) => Float64Array | Int32Array): void =>
      members.forEach((list, part) => {
        const into = target(datasets[part]!);
        for (let i = 0, at = filled[part]!; i < list.length; i++) into[at + i] = values[list[i]!]!;
      });

    for (let i = 0; i < pick.count; i++) values[i] = batch.start + pick.first + i * pick.step;
    store(({ places }) => places);
    source.label!(batch, pick, values);
    store(({ labels }) => labels);
    source.weight?.(batch, pick, values);
    if (source.weight) store(({ weights }) => weights!);
    source.features.forEach((convert, feature) => {
      convert(batch, pick, values);
      members.forEach((list, part) => {
        const band = datasets[part]!.bands[Math.floor(feature / BAND)]!;
        storeBins(band, filled[part]!, feature, list, values, edges[feature], binnings[feature]!.missing);
      });
    });
    members.forEach((list, part) => (filled[part]! += list.length));
  }
  if (rows !== source.rows) throw new InputError(`${source.table.path} changed while it was being read`);
  return datasets;
}

function storeBins(
  { words, stride }: Band,
  firstRow: number,
  feature: number,
  members: readonly number[],
  values: Float64Array,
  edges: Float64Array | undefined,
  missing: number,
): void {
  const shift = (feature & 3) * 8;
  for (let i = 0, word = stride * firstRow + ((feature % BAND) >> 2); i < members.length; i++, word += stride) {
    const value = values[members[i]!]!;
    words[word]! |= (value !== value ? missing : edges ? binOf(edges, value) : value) << shift;
  }
}
