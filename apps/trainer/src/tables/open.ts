/** Opens a table by what its first bytes say, whatever its name, and finds columns in it. */

import { open, stat } from "node:fs/promises";
import { fileError, InputError } from "../errors";
import { quote, quoteSome } from "../phrases";
import { openCsv } from "./csv";
import { openRows, type TableSource } from "./rows";
import type { Table } from "./table";

/** `wanted` are names that the header should have. They tell it from a title, and match in any case if only one can. */
export async function openTable(source: TableSource, wanted: readonly string[]): Promise<Table> {
  const table = typeof source === "string" ? await openByFormat(source, wanted) : openRows(source);
  const names = [...table.names];
  const [exact, folded] = [new Set(wanted), names.map((name) => name.toLowerCase())];
  for (const name of wanted) {
    if (names.includes(name)) continue;
    const column = folded.indexOf(name.toLowerCase());
    if (column >= 0 && column === folded.lastIndexOf(folded[column]!) && !exact.has(names[column]!))
      names[column] = name;
  }
  return { ...table, names };
}

async function openByFormat(path: string, wanted: readonly string[]): Promise<Table> {
  const magic = await readMagic(path).catch((error: unknown) => {
    throw fileError("read", path, error);
  });
  if (magic === "PAR1") return (await import("./parquet")).openParquet(path);
  if (magic === "PK\x03\x04" || magic === "\xd0\xcf\x11\xe0") {
    throw new InputError(`${path} is a workbook or a zip archive; save or unpack it as CSV`);
  }
  return openCsv(path, magic.startsWith("\x1f\x8b"), wanted);
}

async function readMagic(path: string): Promise<string> {
  const status = await stat(path);
  if (!status.isFile()) {
    throw new Error(status.isDirectory() ? "it is a folder" : "it is read twice, so it must be a file, not a pipe");
  }
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4), 0, 4, 0);
    return buffer.toString("latin1", 0, bytesRead);
  } finally {
    await file.close();
  }
}

/** `purpose` completes "there is no column X…": "for --label". */
export function findColumn({ path, names }: Table, name: string, purpose: string): number {
  const column = name === "" ? -1 : names.indexOf(name);
  if (column < 0) {
    throw new InputError(
      `${path} has no column ${quote(name)} ${purpose}; its columns are ${quoteSome(names.filter(Boolean))}`,
    );
  }
  const again = names.indexOf(name, column + 1);
  if (again >= 0) {
    throw new InputError(`${path}: columns ${column + 1} and ${again + 1} are both named ${quote(name)}; rename one`);
  }
  return column;
}
