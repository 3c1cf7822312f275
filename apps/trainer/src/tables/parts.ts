/** Files as one `Table`. The first names the columns; each of the others is opened only by a worker that reads it. */

import { open } from "node:fs/promises";
import { fileError, InputError } from "../errors";
import { quoteSome } from "../phrases";
import { openCsv } from "./csv";
import { divide } from "./divide";
import { type Listed, listFiles } from "./listing";
import type { Part } from "./part";
import { ALL_ROWS, type Batch, type Columns, type Table } from "./table";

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
  rawTimes: boolean,
): Promise<Part | undefined> {
  const magic = await readMagic(path).catch((error: unknown) => Promise.reject(fileError("read", path, error)));
  if (magic.toString("latin1") === "PAR1") return (await import("./parquet")).openParquet(path, size, rawTimes);
  const foreign = FOREIGN[magic.toString("hex")];
  if (foreign) throw new InputError(`${path} is ${foreign}`);
  return openCsv(path, size, magic, wanted);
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

export async function openFiles(path: string, wanted: readonly string[], rawTimes: boolean): Promise<Table> {
  const files = listFiles(path);
  let first: Part | undefined;
  while (files.length > 0 && !(first = await openPart(files[0]!, wanted, rawTimes))) files.shift();
  if (!first) throw new InputError(`${path} is empty`);
  const model = first;
  const names = namesIn(model, files[0]!);
  const columns: Columns = {
    path,
    names,
    mayUseDecimalComma: model.mayUseDecimalComma,
    holdsText: (column) => column < model.names.length && model.holdsText(column),
  };

  const opened = new Map<number, Part | undefined>();
  const partAt = async (index: number): Promise<Part | undefined> => {
    if (opened.has(index)) return opened.get(index);
    const part = index === 0 ? model : await openPart(files[index]!, model.names.filter(Boolean), rawTimes);
    return opened.set(index, part && align(part, files[index]!, model, names)).get(index);
  };
  const table: Table = {
    ...columns,
    async *batches(chosen) {
      let rows = 0;
      for (const index of files.keys()) {
        for await (const batch of (await partAt(index))?.batches(chosen, undefined, { rows, lines: 0 }) ?? []) {
          rows += batch.length;
          yield batch;
        }
      }
    },
    async divide(team) {
      if (team.world === 1 || (files.length === 1 && !model.divisible)) {
        return { ...columns, batches: table.batches.bind(table), share: team, start: 0, rows: undefined };
      }
      const sizes = files.map(({ size }) => size);
      return { ...columns, ...(await divide(sizes, partAt, team)), share: ALL_ROWS };
    },
  };
  return table;
}

/** A file's own columns, then those of its folders that it does not have itself. */
function namesIn(part: Part, { partition }: Listed): string[] {
  return [...part.names, ...partition.map(([name]) => name).filter((name) => !part.names.includes(name))];
}

/** The part, with its columns numbered as the table's are. */
function align(part: Part, file: Listed, first: Part, names: readonly string[]): Part {
  const own = namesIn(part, file);
  const folded = own.map((name) => name.toLowerCase());
  const places = names.map((name, i) =>
    own[i] === name ? i : own.includes(name) ? own.indexOf(name) : folded.indexOf(name.toLowerCase()),
  );
  if (part.format !== first.format) {
    throw new InputError(`${part.path} is ${part.format}, but ${first.path} is ${first.format}; parts must be alike`);
  }
  const taken = new Set(places);
  const [lacks, adds] = [names.filter((_, i) => places[i]! < 0), own.filter((_, i) => !taken.has(i))];
  if (lacks.length > 0 || adds.length > 0) {
    const fault = lacks.length > 0 ? `lacks ${quoteSome(lacks)}` : `also has ${quoteSome(adds)}`;
    throw new InputError(`${part.path} ${fault}; every part needs a header with the columns of ${first.path}`);
  }
  const width = part.names.length;
  if (places.every((place, column) => place === column && place < width)) return part;

  const constants = new Map(file.partition);
  const inFile = (column: number): boolean => places[column]! < width;
  const renumber = (batch: Batch): Batch => ({
    start: batch.start,
    length: batch.length,
    repeatedHeader: batch.repeatedHeader,
    quantity: (column) => (inFile(column) ? batch.quantity(places[column]!) : "number"),
    plain: (column, pick, points, out) =>
      inFile(column) ? batch.plain(places[column]!, pick, points, out) : (out.fill(NaN, 0, pick.count), 0),
    text: (row, column) => (inFile(column) ? batch.text(row, places[column]!) : constants.get(own[places[column]!]!)!),
    locate: (row, column) => (inFile(column) ? batch.locate(row, places[column]!) : `the folder of ${part.path}`),
  });
  return {
    ...part,
    async *batches(columns, range, before) {
      const chosen = columns.filter(inFile).map((column) => places[column]!);
      for await (const batch of part.batches(chosen, range, before)) yield renumber(batch);
    },
  };
}
