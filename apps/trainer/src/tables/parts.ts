/** Files as one `Table`. The workers share the opening of the parts, and tell each other the columns that they find. */

import { readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { sep } from "node:path";
import { fileError, InputError } from "../errors";
import { openCsv } from "./csv";
import { divide } from "./divide";
import { LATEST_EDITION, type Opening } from "./edition";
import { type Listed, listFiles } from "./listing";
import type { Part } from "./part";
import { align, checkPresent, joinColumns, outline, type Outline } from "./part-columns";
import { ALL_ROWS, type Readers, type Table } from "./table";

const FOREIGN: Record<string, string> = {
  "504b0304": "a workbook or a zip archive; save or unpack it as CSV",
  d0cf11e0: "a workbook or a zip archive; save or unpack it as CSV",
  "28b52ffd": "compressed with zstd; unpack it, or use gzip",
  fd377a58: "compressed with xz; unpack it, or use gzip",
  "425a6839": "compressed with bzip2; unpack it, or use gzip",
};

/** Nothing for a blank file, as Spark leaves one for a part that has no rows. */
async function openPart(
  { path, size }: Listed,
  wanted: readonly string[],
  { edition, keepEmptyRows }: Opening,
): Promise<Part | undefined> {
  const magic = await readMagic(path).catch((error: unknown) => Promise.reject(fileError("read", path, error)));
  if (magic.toString("latin1") === "PAR1") return (await import("./parquet")).openParquet(path, size, edition);
  const foreign = FOREIGN[magic.toString("hex")];
  if (foreign) throw new InputError(`${path} is ${foreign}`);
  return openCsv(path, size, magic, wanted, keepEmptyRows);
}

async function readMagic(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4), 0, 4, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** The first part that is not blank, and the files from that part on. */
async function openFirst(path: string, wanted: readonly string[], opening: Opening): Promise<[Part, Listed[]]> {
  const all = listFiles(path);
  // Before edition 3, a folder such as `_year=2024` was skipped, and the files beside it were the whole table.
  const beside = all.filter(({ name }) => !name.split(sep).some((each) => each.startsWith("_")));
  const files = opening.edition < 3 && beside.length > 0 ? beside : all;
  if (files.length === 0 && statSync(path).isDirectory() && readdirSync(path).length > 0) {
    throw new InputError(`${path} has no file to read; names that start with "." or "_" are skipped`);
  }
  for (const [index, file] of files.entries()) {
    const part = await openPart(file, wanted, opening);
    if (part) return [part, files.slice(index)];
  }
  throw new InputError(`${path} is empty`);
}

/** Fails if the table's first part cannot be opened. */
export async function checkReadable(path: string, wanted: readonly string[]): Promise<void> {
  await openFirst(path, wanted, { edition: LATEST_EDITION });
}

export async function openFiles(
  path: string,
  wanted: readonly string[],
  opening: Opening,
  team: Readers,
): Promise<Table> {
  const [first, files] = await team.together(() => openFirst(path, wanted, opening));
  const opened = new Map<number, Part | undefined>([[0, first]]);
  const openAt = async (index: number): Promise<Part | undefined> => {
    if (!opened.has(index)) opened.set(index, await openPart(files[index]!, first.names.filter(Boolean), opening));
    return opened.get(index);
  };
  const own = await team.together(async () => {
    const edge = (rank: number): number => Math.floor((files.length * rank) / team.world);
    const found: Outline[] = [];
    for (let index = edge(team.rank); index < edge(team.rank + 1); index++) {
      const part = await openAt(index);
      if (part) found.push(outline(part, files[index]!));
    }
    return found;
  });
  const outlines = (await team.collect(own)).flat();
  const columns = await team.together(() => joinColumns(path, outlines, opening.edition));

  const partAt = async (index: number): Promise<Part | undefined> => {
    const part = await openAt(index);
    return part && align(part, files[index]!, columns.names);
  };
  const checked =
    (batches: Table["batches"]): Table["batches"] =>
    (chosen) => {
      checkPresent(chosen, outlines, columns.names);
      return batches(chosen);
    };
  const batches = checked(async function* (chosen) {
    let rows = 0;
    for (const index of files.keys()) {
      for await (const batch of (await partAt(index))?.batches(chosen, undefined, { rows, lines: 0 }) ?? []) {
        rows += batch.length;
        yield batch;
      }
    }
  });
  return {
    ...columns,
    batches,
    async divide() {
      if (team.world === 1 || (files.length === 1 && !first.divisible)) {
        return { ...columns, batches, share: team, start: 0, rows: undefined };
      }
      const sizes = files.map(({ size }) => size);
      const portion = await divide(sizes, partAt, team);
      return { ...columns, ...portion, batches: checked(portion.batches), share: ALL_ROWS };
    },
  };
}
