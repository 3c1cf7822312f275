/** What is known of a column's cells, and how workers' knowledge adds up to the same whoever saw which cell. */

import { LIMITS } from "../limits";
import { mix } from "../random";

export interface Example {
  readonly place: number;
  readonly where: string;
  readonly text: string;
}

export interface Tally {
  /** Cells that are not missing, by the set of readings that they fit: bit `i` stands for the question's reading `i`. */
  readonly fits: Map<number, { count: number; first: Example }>;
  /** The first cell that has two values, such as 1,234 or 01/02/2024. */
  twoWays: Example | undefined;
  /** The punctuation that its numbers have as text, and `stored` if some fraction came as a number. */
  readonly signs: Set<"." | "," | "stored">;
  readonly texts: Map<string, number>;
  /** When there are too many texts to keep, half are dropped by their hash. The rest still tell how many there are. */
  halvings: number;
  /** Whether `texts` accounts for every cell, but for those dropped. */
  complete: boolean;
}

export function survives(text: string, halvings: number): boolean {
  if (halvings === 0) return true;
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = mix(hash + text.charCodeAt(i));
  return Math.clz32(hash) >= halvings;
}

export function emptyTally(): Tally {
  return { fits: new Map(), twoWays: undefined, signs: new Set(), texts: new Map(), halvings: 0, complete: true };
}

export function mergeTallies(parts: readonly Tally[]): Tally {
  const all = emptyTally();
  for (const { fits, twoWays, signs, texts, halvings, complete } of parts) {
    for (const [mask, { count, first }] of fits) {
      const known = all.fits.get(mask);
      all.fits.set(mask, { count: count + (known?.count ?? 0), first: earliest([first, known?.first])! });
    }
    all.twoWays = earliest([all.twoWays, twoWays]);
    for (const sign of signs) all.signs.add(sign);
    for (const [text, count] of texts) all.texts.set(text, count + (all.texts.get(text) ?? 0));
    all.halvings = Math.max(all.halvings, halvings);
    all.complete &&= complete;
  }
  for (; ; all.halvings++) {
    for (const text of all.texts.keys()) if (!survives(text, all.halvings)) all.texts.delete(text);
    if (all.texts.size <= LIMITS.categories) return all;
  }
}

export function earliest(examples: readonly (Example | undefined)[]): Example | undefined {
  return examples.filter((each) => each !== undefined).sort((a, b) => a.place - b.place)[0];
}

export function filledCells({ fits }: Tally): number {
  return [...fits.values()].reduce((sum, { count }) => sum + count, 0);
}

/** Exact up to the limit on categories, and within about 1% past it. */
export function distinctTexts({ texts, halvings }: Tally): number {
  return texts.size * 2 ** halvings;
}
