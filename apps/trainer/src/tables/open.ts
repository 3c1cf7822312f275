/** Opens a table, whatever holds it, and finds columns in it. */

import { InputError } from "../errors";
import { quote, quoteSome } from "../phrases";
import { LATEST_EDITION, type Opening } from "./edition";
import { parseNumber } from "./numbers";
import { openFiles } from "./parts";
import { openRows, type TableSource } from "./rows";
import { checkSame } from "./sameness";
import { ALONE, type Columns, type Portion, type Readers, type Table } from "./table";

/** `wanted` are names that the header should have. They tell it from a title, and match in any case if only one can. */
export async function openTable(
  source: TableSource,
  wanted: readonly string[],
  opening: Opening = { edition: LATEST_EDITION },
  team: Readers = ALONE,
): Promise<Table> {
  const table = await (typeof source === "string"
    ? openFiles(source, wanted, opening, team)
    : team.together(() => openRows(source, team)));
  const names = [...table.names];
  const [exact, present, folded] = [new Set(wanted), new Set(names), names.map((name) => name.toLowerCase())];
  for (const name of wanted) {
    if (present.has(name)) continue;
    const column = folded.indexOf(name.toLowerCase());
    if (column >= 0 && column === folded.lastIndexOf(folded[column]!) && !exact.has(names[column]!))
      names[column] = name;
  }
  return { ...table, names, divide: async () => ({ ...(await table.divide()), names }) };
}

/** Opens a table on every worker, and gives each its portion. `check` may refuse the columns before any row is read. */
export async function openPortion(
  source: TableSource,
  wanted: readonly string[],
  opening: Opening,
  team: Readers,
  check: (table: Columns) => void = () => {},
): Promise<Portion> {
  await checkSame(source, team);
  const table = await openTable(source, wanted, opening, team);
  await team.together(() => check(table));
  return table.divide();
}

/** `purpose` completes "there is no column X…": "for --label". */
export function findColumn({ path, names }: Columns, name: string, purpose: string): number {
  const column = name === "" ? -1 : names.indexOf(name);
  if (column < 0) {
    const all = `its columns are ${quoteSome(names.filter(Boolean))}`;
    throw new InputError(`${path} has no column ${quote(name)} ${purpose}; ${whyAbsent(names, name) ?? all}`);
  }
  const again = names.indexOf(name, column + 1);
  if (again >= 0) {
    throw new InputError(
      `${path}: columns ${column + 1} and ${again + 1} are both named ${quote(name)}; rename one of the columns`,
    );
  }
  return column;
}

function whyAbsent(names: readonly string[], name: string): string | undefined {
  const row = names.join(",").replaceAll('"', "");
  const separator = [" ", ":", "^", "~", "\x01"].find((each) => row.split(each).includes(name));
  if (separator && names.length === 1) {
    return (
      `its cells seem to be separated by ${separator === " " ? "spaces" : quote(separator)}, ` +
      `and the separator must be a comma, tab, semicolon or |${separator === " " ? " (in R, use write.csv)" : ""}`
    );
  }
  if (!names.some((each) => /[.,]/.test(each) && !Number.isNaN(parseNumber(each.replace(",", "."), "point")))) return;
  return `its first row (${quoteSome(names, 4)}) looks like data, and it needs a header that names its columns`;
}
