/**
 * The last pass over a table: rows as bins. Whoever reads a row, the worker of rank `place % world` keeps it, so that
 * every leaf is spread evenly over the workers even when the table is sorted.
 */

import type { ReadyTable } from "../columns/convert";
import { changed } from "../columns/decide";
import { pickShare, type Readers } from "../tables/table";
import { binWriter, type Dataset, emptyDataset } from "./dataset";
import type { Binning } from "./edges";

export interface Dealers extends Readers {
  /** Sends `arrays[r]` to rank `r`, and returns what each rank sent here. */
  deal<A extends Int32Array | Float64Array>(arrays: readonly A[]): Promise<A[]>;
}

/** Reads this worker's rows into `sets` datasets; `setOf` says in which one a place in the table belongs. */
export async function readDatasets(
  source: ReadyTable,
  binnings: readonly Binning[],
  team: Dealers,
  sets = 1,
  setOf: (place: number) => number = () => 0,
): Promise<Dataset[]> {
  // Workers that all read the whole table pick their own rows from it, and have none to hand over.
  const world = source.table.share.world === team.world ? 1 : team.world;
  const pileOf = sets * world > 1 ? (place: number): number => setOf(place) * world + (place % world) : undefined;
  const piles = await team.together(() => readPiles(source, binnings, sets * world, pileOf));
  if (world === 1) return piles;
  const datasets: Dataset[] = [];
  while (piles.length > 0) datasets.push(await deal(piles.splice(0, world), binnings, team));
  return datasets;
}

async function readPiles(
  source: ReadyTable,
  binnings: readonly Binning[],
  count: number,
  pileOf: ((place: number) => number) | undefined,
): Promise<Dataset[]> {
  const { table, ownRows } = source;
  const sizes = new Int32Array(count);
  if (!pileOf) sizes[0] = ownRows;
  else for (let i = 0; i < ownRows; i++) sizes[pileOf(table.start + table.share.rank + i * table.share.world)]!++;
  const piles = Array.from(sizes, (rows) => emptyDataset(rows, binnings, source.weight !== undefined));
  const writeBins = binWriter(binnings);
  const filled = new Int32Array(count);
  let [values, sorted, targets] = [new Float64Array(0), new Float64Array(0), new Int32Array(0)];
  let rows = 0;

  for await (const batch of table.batches(source.columns)) {
    const pick = pickShare(batch, table.share);
    if ((rows += pick.count) > ownRows) break;
    if (values.length < pick.count) {
      const room = 2 * pick.count;
      [values, sorted, targets] = [new Float64Array(room), new Float64Array(room), new Int32Array(room)];
    }
    for (let i = 0; i < pick.count; i++) values[i] = batch.start + pick.first + i * pick.step;
    const ends = pileOf ? sortByPile(values, pick.count, count, pileOf, targets) : Int32Array.of(pick.count);
    const slices = piles.map((_, pile) => (pileOf ? sorted : values).subarray(ends[pile - 1] ?? 0, ends[pile]));
    const store = (write: (into: Dataset, at: number, slice: Float64Array) => void): void => {
      if (pileOf) scatter(values, pick.count, targets, sorted);
      for (let pile = 0; pile < count; pile++) write(piles[pile]!, filled[pile]!, slices[pile]!);
    };

    store(({ places }, at, slice) => places.set(slice, at));
    source.label!(batch, pick, values);
    store(({ labels }, at, slice) => labels.set(slice, at));
    source.weight?.(batch, pick, values);
    if (source.weight) store(({ weights }, at, slice) => weights!.set(slice, at));
    source.features.forEach((convert, feature) => {
      convert(batch, pick, values);
      store((into, at, slice) => writeBins(into, feature, at, slice, slice.length));
    });
    slices.forEach((slice, pile) => (filled[pile]! += slice.length));
  }
  if (rows !== ownRows) throw changed(table);
  return piles;
}

/** A counting sort: writes where each of the `rows` places goes to `targets`, and returns where each pile ends. */
function sortByPile(
  places: Float64Array,
  rows: number,
  piles: number,
  pileOf: (place: number) => number,
  targets: Int32Array,
): Int32Array {
  const next = new Int32Array(piles + 1);
  for (let i = 0; i < rows; i++) next[(targets[i] = pileOf(places[i]! | 0)) + 1]!++;
  for (let pile = 1; pile < piles; pile++) next[pile]! += next[pile - 1]!;
  for (let i = 0; i < rows; i++) targets[i] = next[targets[i]!]!++;
  return next;
}

function scatter(values: Float64Array, count: number, targets: Int32Array, out: Float64Array): void {
  for (let i = 0; i < count; i++) out[targets[i]!] = values[i]!;
}

/** Hands pile `r` to rank `r`. Ranks read in the table's order, so what they send, joined, is in that order too. */
async function deal(piles: readonly Dataset[], binnings: readonly Binning[], team: Dealers): Promise<Dataset> {
  const sizes = await team.collect(piles.map(({ rows }) => rows));
  const rows = sizes.reduce((sum, each) => sum + each[team.rank]!, 0);
  const own = emptyDataset(rows, binnings, piles[0]!.weights !== undefined);
  const arraysOf = ({ bands, places, labels, weights }: Dataset): (Int32Array | Float64Array)[] => [
    ...bands.map(({ words }) => words),
    places,
    labels,
    ...(weights ? [weights] : []),
  ];
  const outgoing = piles.map(arraysOf);
  for (const [index, into] of arraysOf(own).entries()) {
    // What stays here is copied once, not twice.
    const kept = outgoing[team.rank]![index]!;
    const received = await team.deal(
      outgoing.map((arrays) => (arrays[index] === kept ? kept.subarray(0, 0) : arrays[index]!)),
    );
    received.with(team.rank, kept).reduce((at, part) => (into.set(part, at), at + part.length), 0);
  }
  return own;
}
