/** The columns of a folder's table, from those of its parts. Parts may order their columns differently, or lack some. */

import { InputError } from "../errors";
import { quoteSome } from "../phrases";
import type { Edition } from "./edition";
import type { Listed } from "./listing";
import type { Part } from "./part";
import type { Batch, Columns } from "./table";

/** What a part says of itself before any row is read. It is plain data, so that workers can tell each other. */
export type Outline = Columns & Pick<Part, "format">;

/** A file's own columns come first, then those of its folders that it does not have itself. */
export function outline(part: Part, { partition }: Listed): Outline {
  const { path, format, mayUseDecimalComma, storedAs } = part;
  const names = [...part.names, ...partition.map(([name]) => name).filter((name) => !part.names.includes(name))];
  return { path, format, mayUseDecimalComma, storedAs, names };
}

/** For each of the table's `names`, its position among a part's `own` names, or -1. */
function positionsIn(own: readonly string[], names: readonly string[]): number[] {
  const exact = new Set(names);
  const folded = own.map((name) => (exact.has(name) ? undefined : name.toLowerCase()));
  return names.map((name, i) =>
    own[i] === name ? i : own.includes(name) ? own.indexOf(name) : folded.indexOf(name.toLowerCase()),
  );
}

/** The table has every column that some part has. A column is text if any part stores strings in it. */
export function joinColumns(path: string, parts: readonly Outline[], edition: Edition): Columns {
  const first = parts[0]!;
  const [names, storedAs] = [[...first.names], [...first.storedAs]];
  for (const part of parts.slice(1)) {
    if (part.format !== first.format) {
      const formats = `${part.path} is ${part.format}, but ${first.path} is ${first.format}`;
      throw new InputError(`${formats}; the parts of a table must have one format`);
    }
    const taken = new Set(positionsIn(part.names, names));
    if (!part.names.some((name, position) => name && taken.has(position))) {
      throw new InputError(`${part.path} has none of the columns of ${first.path}; every part needs a header`);
    }
    names.push(...part.names.filter((name, position) => name && !taken.has(position)));
    if (edition < 3) continue;
    positionsIn(part.names, names).forEach((position, column) => {
      if (storedAs[column] !== "text") storedAs[column] = part.storedAs[position] ?? storedAs[column];
    });
  }
  return { path, names, storedAs, mayUseDecimalComma: first.mayUseDecimalComma };
}

/** Refuses to read columns that some part lacks. */
export function checkPresent(used: readonly number[], parts: readonly Outline[], names: readonly string[]): void {
  for (const { path, names: own } of parts) {
    const positions = positionsIn(own, names);
    const lacking = used.filter((column) => positions[column]! < 0).map((column) => names[column]!);
    if (lacking.length === 0) continue;
    throw new InputError(
      `${path} lacks ${quoteSome(lacking)}, which another part has; ` +
        `every part needs the columns that are used (train leaves a column out with --ignore)`,
    );
  }
}

/** The part, with its columns numbered as the table's are. */
export function align(part: Part, file: Listed, names: readonly string[]): Part {
  const own = outline(part, file).names;
  const positions = positionsIn(own, names);
  const inFile = (column: number): boolean => positions[column]! < part.names.length;
  if (positions.every((position, column) => position === column && inFile(column))) return part;

  const constants = new Map(file.partition);
  const renumber = (batch: Batch): Batch => ({
    path: batch.path,
    start: batch.start,
    length: batch.length,
    repeatedHeader: batch.repeatedHeader,
    emptyRow: batch.emptyRow,
    quantity: (column) => (inFile(column) ? batch.quantity(positions[column]!) : "number"),
    plain: (column, pick, points, out) =>
      inFile(column) ? batch.plain(positions[column]!, pick, points, out) : (out.fill(NaN, 0, pick.count), 0),
    text: (row, column) =>
      inFile(column) ? batch.text(row, positions[column]!) : constants.get(own[positions[column]!]!)!,
    locate(row, column) {
      if (column === undefined) return batch.locate(row);
      return inFile(column) ? batch.locate(row, positions[column]) : `the folder of ${part.path}`;
    },
  });
  return {
    ...part,
    async *batches(columns, range, before) {
      const chosen = columns.filter(inFile).map((column) => positions[column]!);
      for await (const batch of part.batches(chosen, range, before)) yield renumber(batch);
    },
  };
}
