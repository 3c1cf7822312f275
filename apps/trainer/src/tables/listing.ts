/** The files of a table: one file, or the parts of a folder as Spark, Hive and DuckDB lay them out. */

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { fileError, InputError } from "../errors";
import { quote } from "../phrases";
import { tidy } from "./text";

export interface Listed {
  readonly path: string;
  /** Its path within the folder; empty if the table is this file. */
  readonly name: string;
  readonly size: number;
  /** Equal for two processes that see the very same file. */
  readonly stamp: string;
  /** The columns that its folders' names give it, such as `year=2024`. */
  readonly partition: readonly (readonly [name: string, text: string])[];
}

/** Such as `_SUCCESS` and `.part-0.crc`. As in Spark, `_year=2024` is not hidden: it names a column. */
export const isHidden = (name: string): boolean => /^(\.|_[^=]*$)/.test(name);

/** In order of name, by UTF-16 code units, so that no locale changes a model. */
export function listFiles(path: string, name = "", partition: Listed["partition"] = []): Listed[] {
  try {
    const status = statSync(path);
    if (status.isFile())
      return [{ path, name, size: status.size, stamp: `${status.ino} ${status.mtimeMs}`, partition }];
    if (!status.isDirectory()) throw new Error("a table is read twice, so it must be a file or a folder, not a pipe");
    const entries = readdirSync(path).sort();
    if (entries.includes("_delta_log")) {
      throw new Error("it is a Delta table, whose folder keeps deleted rows too; export it as Parquet");
    }
    return entries
      .filter((entry) => !isHidden(entry))
      .flatMap((entry) => {
        const inner = join(path, entry);
        const columns = statSync(inner).isDirectory() ? [...partition, partitionOf(path, entry)] : partition;
        return listFiles(inner, join(name, entry), columns);
      });
  } catch (error) {
    throw fileError("read", (error as NodeJS.ErrnoException).path ?? path, error);
  }
}

function partitionOf(path: string, folder: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
  if (name === undefined) {
    throw new InputError(`${path} has a folder ${quote(folder)}; a table's folders must be named like year=2024`);
  }
  return [tidy(unescape(name)), value === "__HIVE_DEFAULT_PARTITION__" ? "" : tidy(unescape(value!))];
}
