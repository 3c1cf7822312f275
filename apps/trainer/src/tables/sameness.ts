/** Checks that all workers have the same table. Under a launcher, one path may lead each host to a file of its own. */

import { createHash } from "node:crypto";
import { InputError } from "../errors";
import { readRange } from "./bytes";
import { type Listed, listFiles } from "./listing";
import { nameOf, type Row, type TableSource, valueText } from "./rows";
import type { Readers } from "./table";

/** Of an array, only this many rows, evenly spaced, are compared. */
const ROWS_COMPARED = 10_000;

const hash = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export async function checkSame(source: TableSource, team: Readers): Promise<void> {
  if (team.world === 1) return;
  const compare = async (own: string): Promise<void> => {
    const all = await team.collect(own);
    await team.together(() => {
      if (new Set(all).size === 1) return;
      const sides = [...new Set(all)].map((each) =>
        listRanks(all.flatMap((its, rank) => (its === each ? [rank] : []))),
      );
      const unreadable = all.findIndex((each) => each.includes(" "));
      throw new InputError(
        `${nameOf(source)} is not the same on every rank: it differs between ${sides.join(", and ")}` +
          (unreadable < 0 ? "; give every rank the same data" : `; on rank ${unreadable}, ${all[unreadable]}`),
      );
    });
  };
  if (typeof source !== "string") return compare(hashRows(source));

  let files: Listed[] = [];
  try {
    files = listFiles(source);
  } catch (error) {
    // If all fail alike, opening the table will say so.
    return compare((error as Error).message);
  }
  await compare(hash(files.map(({ name, size }) => [name, size])));
  // Workers that share a disk see the same inodes. Only copies have to be read whole.
  if (new Set(await team.collect(hash(files.map(({ stamp }) => stamp)))).size === 1) return;
  await compare(await team.together(() => hashFiles(files)));
}

async function hashFiles(files: readonly Listed[]): Promise<string> {
  const sum = createHash("sha256");
  for (const { path, size } of files)
    for await (const chunk of readRange(path, { from: 0, to: size })) sum.update(chunk);
  return sum.digest("hex");
}

function hashRows(rows: readonly Row[]): string {
  const step = Math.ceil(rows.length / ROWS_COMPARED);
  const sum = createHash("sha256").update(String(rows.length));
  for (let i = 0; i < rows.length; i += step) {
    sum.update(JSON.stringify(Object.entries(rows[i] ?? {}).map(([key, value]) => [key, valueText(value)])));
  }
  return sum.digest("hex");
}

function listRanks(ranks: readonly number[]): string {
  return ranks.length === 1 ? `rank ${ranks[0]}` : `ranks ${ranks.slice(0, -1).join(", ")} and ${ranks.at(-1)}`;
}
