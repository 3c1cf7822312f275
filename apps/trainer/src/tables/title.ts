/**
 * Tells a title from data. In a file with no header, a row may happen to hold the label's name (a class called "spam"),
 * and would pass for the header, with all the rows above it as its title.
 */

import { parseDate } from "./dates";
import { parseNumber } from "./numbers";
import { MISSING_TEXTS } from "./text";

/** So many rows that fit the columns are data, even if none of their texts recurs. */
const LONGEST_TITLE = 4;

/** A word where the rows below have numbers, a cell like theirs, or a word that none of them has. */
type Likeness = "clash" | "alike" | "new";

const isFilled = (cell: string | undefined): cell is string => cell !== undefined && !MISSING_TEXTS.includes(cell);

function isNumeric(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, "point")) || !Number.isNaN(parseNumber(cell, "comma")) || isDate(cell);
}

const isDate = (cell: string): boolean =>
  !Number.isNaN(parseDate(cell, "dmy")) || !Number.isNaN(parseDate(cell, "mdy"));

/** The first row that looks like data, of the header (row `header`, with `names`) and those above it. */
export function findDataAtTop(names: readonly string[], header: number, read: () => string[][]): number | undefined {
  // Columns may be named by their index, or by years.
  const numbers = names.filter(isNumeric);
  const counting = numbers.every((name, i) => /^\d+$/.test(name) && Number(name) === Number(numbers[0]) + i);
  if (header === 0 && counting) return undefined;

  const rows = read();
  const below = rows.slice(header + 1).filter((row) => row[0] !== names[0] || row.at(-1) !== names.at(-1));
  const columns = names.map((_, column) => {
    const cells = below.map((row) => row[column]).filter(isFilled);
    return { texts: new Set(cells), numeric: 2 * cells.filter(isNumeric).length > cells.length };
  });
  const compare = (row: readonly string[]): Likeness[] =>
    columns.flatMap(({ texts, numeric }, column) => {
      const cell = row[column];
      if (!isFilled(cell)) return [];
      return numeric ? (isNumeric(cell) ? "alike" : "clash") : texts.has(cell) ? "alike" : "new";
    });

  const own = compare(names);
  const fitting = rows
    .slice(0, header)
    .map((row, index) => ({ index, cells: compare(row) }))
    .filter(({ cells }) => 2 * cells.length > names.length && !cells.includes("clash"));
  if (fitting.length > LONGEST_TITLE) return fitting[0]!.index;
  // Above what is plainly a header, "Year,2024" is a title.
  const data = fitting.find(
    ({ cells }) => cells.includes("alike") && !(own.includes("clash") && cells.includes("new")),
  );
  if (data) return data.index;
  const recurs = names.some((name, column) => !columns[column]!.numeric && columns[column]!.texts.has(name));
  return !counting && recurs && !own.includes("clash") ? header : undefined;
}
