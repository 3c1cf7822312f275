/** From files to everything that boosting needs. */

import type { Feature } from "../columns/cells";
import { conform, namesOf } from "../columns/convert";
import { type ColumnNote, type DataRequest, discover } from "../columns/discover";
import { InputError } from "../errors";
import type { Label } from "../model/model";
import { draw, keyFor } from "../random";
import { openTable } from "../tables/open";
import { nameOf, type TableSource } from "../tables/rows";
import type { Team } from "../team";
import type { Dataset } from "./dataset";
import { type Binning, cutBins } from "./edges";
import { readDatasets } from "./read";

export interface LoadRequest extends DataRequest {
  readonly valid?: TableSource | undefined;
  readonly validFraction?: number | undefined;
}

export interface Data {
  readonly features: readonly Feature[];
  readonly label: Label;
  readonly notes: readonly ColumnNote[];
  readonly binnings: readonly Binning[];
  readonly train: Dataset;
  readonly valid: Dataset | undefined;
  /** On all workers together. */
  readonly rows: { readonly train: number; readonly valid: number };
}

export async function load(request: LoadRequest, bins: number, seed: number, team: Team): Promise<Data> {
  const { valid: validPath, validFraction, weight } = request;
  // A missing validation file should not have to wait until the training file has been read.
  if (validPath !== undefined) await team.together(() => openTable(validPath, [request.label]));
  const { source, features, label, samples, notes } = await discover(request, team);
  const binnings = await cutBins(features, samples, bins, team);

  const key = keyFor("validation", seed);
  const datasets = await team.together(() =>
    validFraction === undefined
      ? readDatasets(source, binnings, team)
      : readDatasets(source, binnings, team, 2, (place) => +(draw(key, place) < validFraction)),
  );
  if (validPath !== undefined) {
    const table = await team.together(() => openTable(validPath, namesOf({ features, label, weight })));
    const schema = { features, label, weight: weight && table.names.includes(weight) ? weight : undefined };
    const validSource = await conform(table, schema, request, team);
    datasets.push(...(await team.together(() => readDatasets(validSource, binnings, team))));
  }

  const [train, valid] = datasets as [Dataset, Dataset?];
  const weighty = (dataset?: Dataset): number => +(dataset?.weights?.some(Boolean) ?? Boolean(dataset?.rows));
  const totals = await team.sumIntegers(Float64Array.of(train.rows, valid?.rows ?? 0, weighty(train), weighty(valid)));
  await team.together(() => {
    const lacks = `has no rows${weight ? " with a weight above 0" : ""}`;
    if (!totals[2]) throw new InputError(`${nameOf(request.data)} ${lacks} to train on`);
    if (valid && !totals[3])
      throw new InputError(
        `${validPath === undefined ? `--valid-fraction ${validFraction}` : nameOf(validPath)} ${lacks}`,
      );
  });
  return { features, label, notes, binnings, train, valid, rows: { train: totals[0]!, valid: totals[1]! } };
}
