/** What becomes of a column of text: categories, or nothing if it only names its rows. */

import { BINNED_CATEGORIES } from "../binning/dataset";
import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import { parseNumber } from "../tables/numbers";
import { toCategories } from "./categories";
import type { Feature } from "./cells";
import { distinctTexts, filledCells, type Tally } from "./tally";

/** How many categories of a column format 1 kept. */
const FIRST_CATEGORIES = 255;

/** An identifier has at least this share of different values, in enough cells that it is no chance. */
const IDENTIFIER = { share: 0.9, cells: 20 };

/** More different numbers than this, stored as strings, are unlikely to be meant as codes. */
const FEW_CODES = 20;

export interface Judgement {
  readonly feature: Feature | undefined;
  readonly readAs: string;
  readonly notice: string | undefined;
}

function nearlyAllNew(tally: Tally): boolean {
  const cells = filledCells(tally);
  return cells >= IDENTIFIER.cells && distinctTexts(tally) >= IDENTIFIER.share * cells;
}

function allNumbers({ texts }: Tally): boolean {
  return [...texts.keys()].every((text) => !Number.isNaN(parseNumber(text, "point")));
}

/** Whether a column of strings is all numbers, and too many of them to be categories or, for a label, classes. */
export function holdsMeasures(tally: Tally, isLabel: boolean): boolean {
  const tooMany = distinctTexts(tally) > (isLabel ? LIMITS.classes : LIMITS.categories);
  return (tooMany || nearlyAllNew(tally)) && allNumbers(tally);
}

/** `named` says that --categorical names the column. */
export function judgeText(path: string, name: string, tally: Tally, named: boolean, format: 1 | 2): Judgement {
  const subject = `${path}: column ${quote(name)}`;
  if (format > 1 && !named && nearlyAllNew(tally)) {
    const notice =
      `${subject} is left out, as nearly every value in it is new, like an identifier's; ` +
      `name it with --ignore, or with --categorical to keep it`;
    return { feature: undefined, readAs: "left out (an identifier)", notice };
  }
  if (tally.halvings > 0) {
    throw new InputError(
      `${subject} has more than ${figure(LIMITS.categories)} different texts, which is the limit for categories; ` +
        `if it is an identifier or prose, leave it out with --ignore`,
    );
  }
  const most = format === 1 ? FIRST_CATEGORIES : BINNED_CATEGORIES;
  const counts = [...toCategories(tally.texts, format === 1)];
  const kept = new Set(counts.toSorted((a, b) => b[1] - a[1]).slice(0, most));
  const categories = counts.filter((entry) => kept.has(entry)).map(([category]) => category);
  const rarest = counts.length > most ? `; the rarest ${counts.length - most} count as missing` : "";
  const notice =
    !named && counts.length > FEW_CODES && allNumbers(tally)
      ? `${subject} holds numbers as strings, so they are categories; store them as numbers if their order matters`
      : undefined;
  return { feature: { name, kind: "category", categories }, readAs: `category (${counts.length}${rarest})`, notice };
}
