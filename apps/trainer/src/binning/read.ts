/** The last pass over a table: this worker's rows, as bins. */

import type { Source } from "../columns/convert";
import { InputError } from "../errors";
import { pickShare, type Share } from "../tables/table";
import { binWriter, type Dataset, emptyDataset } from "./dataset";
import type { Binning } from "./edges";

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
  const datasets = sizes.map((rows) => emptyDataset(rows, binnings, source.weight !== undefined));
  const writeBins = binWriter(binnings);
  const filled = sizes.map(() => 0);
  let rows = 0;

  for await (const batch of source.table.batches(source.columns)) {
    if ((rows += batch.length) > source.rows) break;
    const pick = pickShare(batch, share);
    const [values, chosen] = [new Float64Array(pick.count), new Float64Array(pick.count)];
    const members = sizes.map((): number[] => []);
    for (let i = 0; i < pick.count; i++) members[partOf(batch.start + pick.first + i * pick.step)]!.push(i);
    const store = (write: (into: Dataset, at: number, part: Float64Array) => void): void =>
      members.forEach((list, part) => {
        for (let i = 0; i < list.length; i++) chosen[i] = values[list[i]!]!;
        write(datasets[part]!, filled[part]!, chosen.subarray(0, list.length));
      });

    for (let i = 0; i < pick.count; i++) values[i] = batch.start + pick.first + i * pick.step;
    store(({ places }, at, part) => places.set(part, at));
    source.label!(batch, pick, values);
    store(({ labels }, at, part) => labels.set(part, at));
    source.weight?.(batch, pick, values);
    if (source.weight) store(({ weights }, at, part) => weights!.set(part, at));
    source.features.forEach((convert, feature) => {
      convert(batch, pick, values);
      store((into, at, part) => writeBins(into, feature, at, part, part.length));
    });
    members.forEach((list, part) => (filled[part]! += list.length));
  }
  if (rows !== source.rows) throw new InputError(`${source.table.path} changed while it was being read`);
  return datasets;
}
