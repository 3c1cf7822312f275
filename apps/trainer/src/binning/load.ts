/** From tables to everything that boosting needs. */

import type { Feature } from "../columns/cells";
import { conform, openFor } from "../columns/convert";
import { type Dialect, Rules } from "../columns/dialect";
import { type ColumnNote, type DataRequest, discover } from "../columns/discover";
import { InputError } from "../errors";
import type { Label } from "../model/model";
import { draw, keyFor } from "../random";
import { checkReadable } from "../tables/parts";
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
  readonly dialect: Dialect;
  readonly notes: readonly ColumnNote[];
  readonly notices: readonly string[];
  readonly binnings: readonly Binning[];
  readonly train: Dataset;
  readonly valid: Dataset | undefined;
  /** On all workers together. */
  readonly rows: { readonly train: number; readonly valid: number };
}

export async function load(request: LoadRequest, bins: number, seed: number, team: Team): Promise<Data> {
  const { valid: validData, validFraction, weight } = request;
  // A missing validation file should not have to wait until the training file has been read.
  if (typeof validData === "string") await team.together(() => checkReadable(validData, [request.label]));
  const { source, features, label, dialect, samples, notes } = await discover(request, team);
  const notices = [...source.notices];
  const binnings = await cutBins(features, samples, bins, team);

  const key = keyFor("validation", seed);
  const datasets = await (validFraction === undefined
    ? readDatasets(source, binnings, team)
    : readDatasets(source, binnings, team, 2, (place) => +(draw(key, place) < validFraction)));
  if (validData !== undefined) {
    const rules = new Rules(request, dialect, { training: true });
    const table = await openFor(validData, { features, label }, rules, team, weight ? [weight] : []);
    const schema = { features, label, weight: weight && table.names.includes(weight) ? weight : undefined };
    const validSource = await conform(table, schema, rules, team);
    notices.push(...validSource.notices);
    datasets.push(...(await readDatasets(validSource, binnings, team)));
  }

  const [train, valid] = datasets as [Dataset, Dataset?];
  const weighty = (dataset?: Dataset): number => +(dataset?.weights?.some(Boolean) ?? Boolean(dataset?.rows));
  const totals = await team.sumIntegers(Float64Array.of(train.rows, valid?.rows ?? 0, weighty(train), weighty(valid)));
  await team.together(() => {
    const lacks = `has no rows${weight ? " with a weight above 0" : ""}`;
    if (!totals[2]) throw new InputError(`${nameOf(request.data)} ${lacks} to train on`);
    const held = validData === undefined ? `--valid-fraction ${validFraction}` : nameOf(validData);
    if (valid && !totals[3]) throw new InputError(`${held} ${lacks}`);
  });
  const rows = { train: totals[0]!, valid: totals[1]! };
  return { features, label, dialect, notes, notices, binnings, train, valid, rows };
}
