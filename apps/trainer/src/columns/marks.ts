/** Which decimal mark each column of numbers had in training. A table with decimal commas may have points in some columns. */

import type { Tree } from "../model/model";
import { quote } from "../phrases";
import { type DecimalMark, parseNumber } from "../tables/numbers";
import type { Feature } from "./cells";
import type { Verdict } from "./decide";

/** `stored` is for fractions that came as numbers and not as text, from code or from Parquet. */
export type ColumnMark = DecimalMark | "stored";

export type Marks = readonly (readonly [column: string, mark: ColumnMark])[];

/** The marks of a training table, if it had decimal commas. A column of whole numbers is taken to have commas too. */
export function findMarks(names: readonly string[], { readings, tallies }: Verdict): Marks | undefined {
  let hasCommas = false;
  const marks = readings.flatMap((reading, i): Marks => {
    if (reading !== "point" && reading !== "comma") return [];
    const { signs } = tallies[i]!;
    if (signs.size === 0) return [[names[i]!, "comma"]];
    if (signs.has("stored") && !signs.has(",")) return [[names[i]!, "stored"]];
    hasCommas ||= reading === "comma";
    return [[names[i]!, reading]];
  });
  return hasCommas ? marks : undefined;
}

/** An older model knows only that some column had commas. 7.500 is likely 7500 where its trees split in the thousands. */
export function guessMarks(features: readonly Feature[], trees: readonly Tree[]): Marks {
  const isLarge = (threshold: number): boolean => Number.isFinite(threshold) && Math.abs(threshold) >= 1000;
  const nodes = trees.flatMap((tree) => tree.nodes);
  const large = new Set(nodes.flatMap(({ feature, threshold }) => (isLarge(threshold) ? feature : [])));
  return features.filter((_, at) => large.has(at)).map(({ name }) => [name, "comma"]);
}

/** The warning about a cell whose value rests on that guess. */
export function warnOfGuess(text: string, mark: DecimalMark): string {
  return (
    `${quote(text)} was read as ${parseNumber(text, mark)}, which is a guess, because a model from an earlier release ` +
    `does not record which columns had decimal commas; give --decimal point or --decimal comma, ` +
    `pass a number instead of a string, or train the model again`
  );
}
