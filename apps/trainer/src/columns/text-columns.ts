/** What becomes of a column of text: categories, or nothing if it only names its rows. */

import { BINNED_CATEGORIES } from "../binning/dataset";
import { InputError } from "../errors";
import { LIMITS } from "../limits";
import { figure, quote } from "../phrases";
import type { Edition } from "../tables/edition";
import { parseNumber } from "../tables/numbers";
import { toCategories } from "./categories";
import type { Feature } from "./cells";
import { distinctTexts, filledCells, type Tally } from "./tally";
import { looksLikeNumbers, spelledTwoWays } from "./text-warnings";

/** How many categories of a column edition 1 kept. */
const FIRST_CATEGORIES = 255;

/** An identifier has at least this share of different values, in enough cells that it is no chance. */
const IDENTIFIER = { share: 0.9, cells: 20 };

/** More different numbers than this, stored as strings, are unlikely to be meant as codes. */
const FEW_CODES = 20;

export interface Judgement {
  readonly feature: Feature | undefined;
  readonly readAs: string;
  readonly notices: readonly string[];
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
export function judgeText(path: string, name: string, tally: Tally, named: boolean, edition: Edition): Judgement {
  const subject = `${path}: column ${quote(name)}`;
  const numeric = named ? undefined : looksLikeNumbers(tally.texts);
  if (edition > 1 && !named && nearlyAllNew(tally)) {
    const notice = numeric
      ? `${subject} is left out: it ${numeric}`
      : `${subject} is left out, because nearly every row has a value of its own, as with an identifier; ` +
        `name the column with --ignore to silence this warning, or with --categorical to keep it`;
    return {
      feature: undefined,
      readAs: `left out (${numeric ? "numbers as text" : "an identifier"})`,
      notices: [notice],
    };
  }
  if (tally.halvings > 0) {
    throw new InputError(
      `${subject} has more than ${figure(LIMITS.categories)} different texts, which is the limit for categories; ` +
        (numeric ? `it ${numeric}` : `if it is an identifier or prose, leave it out with --ignore`),
    );
  }
  const most = edition === 1 ? FIRST_CATEGORIES : BINNED_CATEGORIES;
  const counts = [...toCategories(tally.texts, edition === 1)];
  const kept = new Set(counts.toSorted((a, b) => b[1] - a[1]).slice(0, most));
  const categories = counts.filter((entry) => kept.has(entry)).map(([category]) => category);
  const rarest = counts.length > most ? `; the rarest ${counts.length - most} count as missing` : "";
  const strings =
    !named && counts.length > FEW_CODES && allNumbers(tally)
      ? "holds numbers as strings, so they are categories; store them as numbers if their order matters"
      : undefined;
  const notices = [strings ?? numeric, spelledTwoWays(categories)].flatMap((each) =>
    each ? `${subject} ${each}` : [],
  );
  return { feature: { name, kind: "category", categories }, readAs: `category (${counts.length}${rarest})`, notices };
}
