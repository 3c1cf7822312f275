/**
 * A run's finished rounds, with what identifies its data and parameters. Nothing else is needed to go on: scores are
 * rebuilt from the trees, and sampling has no state. Nothing in it depends on the number of workers.
 */

import { existsSync } from "node:fs";
import type { Band, Dataset } from "../binning/dataset";
import type { Data } from "../binning/load";
import { InputError } from "../errors";
import { flagOf, PARAMETERS, type LearningParameters } from "../growing/parameters";
import { mix } from "../random";
import type { Edition } from "../tables/edition";
import type { Team } from "../team";
import { checkVersion, digest, readWhole, writeWhole } from "./files";
import type { Round } from "./model";
import { readTree, writeTree } from "./tree-text";

const VERSION = 2;

export interface Checkpoint {
  /** A run keeps the edition that it was begun under, because the edition decides how its table is read. */
  readonly edition: Edition;
  readonly parameters: LearningParameters;
  /** The data's fingerprint. */
  readonly data: string;
  readonly rounds: readonly Round[];
}

/** A file with no `rules` has the edition of its format's number. */
type Stored = Omit<Checkpoint, "edition" | "rounds"> & {
  rules?: Edition;
  rounds: (Omit<Round, "trees"> & { trees: string[] })[];
};

export function saveCheckpoint(path: string, { edition, parameters, data, rounds }: Checkpoint): void {
  const stored: Stored = {
    ...(edition > VERSION && { rules: edition }),
    parameters,
    data,
    rounds: rounds.map((each) => ({ ...each, trees: each.trees.map(writeTree) })),
  };
  const body = JSON.stringify(stored);
  writeWhole(path, `silvic-train checkpoint ${Math.min(edition, VERSION)}\n${digest(body)}\n${body}\n`);
}

/** Nothing if there is no such file. Refuses one made with other parameters. */
export function loadCheckpoint(path: string, parameters: LearningParameters): Checkpoint | undefined {
  if (!existsSync(path)) return undefined;
  const [title = "", checksum, body = ""] = readWhole(path, "checkpoint").split("\n");
  const version = /^silvic-train checkpoint (\d+)$/.exec(title)?.[1];
  if (!version) throw new InputError(`${path} is not a checkpoint; give --checkpoint another path`);
  checkVersion(path, "checkpoint", Number(version), VERSION);
  if (checksum !== digest(body))
    throw new InputError(`${path} is damaged: its checksum is wrong; delete it to start again`);

  const stored = JSON.parse(body) as Stored;
  for (const name of Object.keys(PARAMETERS) as (keyof LearningParameters)[]) {
    const was = stored.parameters[name] ?? PARAMETERS[name].fallback;
    if (was === parameters[name]) continue;
    throw new InputError(
      `${path} was made with ${flagOf(name)} ${was}, not ${parameters[name]}; give the same value, or another checkpoint`,
    );
  }
  const rounds = stored.rounds.map((each) => ({ ...each, trees: each.trees.map((text) => readTree(text, Infinity)) }));
  return { ...stored, edition: stored.rules ?? (version === "1" ? 1 : 2), rounds };
}

/** Identifies the data as boosting sees it, so the same rows in another file format are the same data. */
export async function fingerprint({ features, label, binnings, train, valid }: Data, team: Team): Promise<string> {
  const sums = await team.sumIntegers(Float64Array.of(...hashRows(train), ...(valid ? hashRows(valid) : [])));
  return digest(JSON.stringify([features, label, binnings.map(({ edges }) => edges), [...sums]]));
}

/** The sums of the two halves of each row's hash. They are exact, so it does not matter which worker has which row. */
function hashRows({ places, bands, labels, weights }: Dataset): [number, number] {
  const hashes = places.map(mix);
  const asBand = (values: Float64Array): Band => ({ words: new Int32Array(values.buffer), stride: 2 });
  for (const { words, stride } of [...bands, asBand(labels), ...(weights ? [asBand(weights)] : [])]) {
    for (let row = 0, at = 0; row < hashes.length; row++) {
      for (let word = 0; word < stride; word++) hashes[row] = mix(hashes[row]! + words[at++]!);
    }
  }
  return [hashes.reduce((sum, hash) => sum + (hash & 0xffff), 0), hashes.reduce((sum, hash) => sum + (hash >>> 16), 0)];
}
