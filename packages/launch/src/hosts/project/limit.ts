/** Refusing a project that is too large to copy, before any of it is read. */

import { posix } from "node:path";
import { LaunchError } from "../../error.js";
import { nameSize } from "../../phrases.js";
import { type Found, MOST_ENTRIES } from "./walk.js";

/** Room for heavy native packages. Anything larger is most likely data, or a folder that was not meant. */
const MOST_BYTES = 2e9;

const NAMED_FOLDERS = 3;

/** A folder is named by the one inside it, if that holds this share of it. */
const NEARLY_ALL = 0.8;

export function checkLimits(root: string, found: ReadonlyMap<string, Found>): void {
  const bytesOf = (entry: Found): number => ("size" in entry ? entry.size : 0);
  let bytes = 0;
  for (const entry of found.values()) bytes += bytesOf(entry);
  if (bytes <= MOST_BYTES && found.size <= MOST_ENTRIES) return;

  const isHeavy = bytes > MOST_BYTES;
  const nameWeight = isHeavy ? nameSize : (count: number): string => `${count} files`;
  const parts = largest(found, isHeavy ? bytesOf : () => 1).map(([name, weight]) => `${name} (${nameWeight(weight)})`);
  const excess = isHeavy
    ? `${nameSize(bytes)}, and the limit for copying is ${nameSize(MOST_BYTES)}`
    : `more than ${MOST_ENTRIES} files, which is the limit for copying`;
  const advice = "List what the hosts do not need in .silvicignore, or give --no-copy if they share a file system";
  throw new LaunchError(
    "config",
    `the project in ${root} has ${excess}. Its largest parts are ${parts.join(", ")}. ${advice}`,
  );
}

function largest(found: ReadonlyMap<string, Found>, weigh: (entry: Found) => number): [string, number][] {
  const weights = new Map<string, number>();
  for (const [place, entry] of found) {
    const weight = weigh(entry);
    for (let at = place; at !== "."; at = posix.dirname(at)) weights.set(at, (weights.get(at) ?? 0) + weight);
  }
  const heaviest = [...weights].filter(([, weight]) => weight > 0).sort((a, b) => b[1] - a[1]);
  const inside = (...folders: string[]): [string, number][] =>
    heaviest.filter(([place]) => folders.includes(posix.dirname(place)));
  function narrowed([place, weight]: [string, number]): [string, number] {
    const [child] = inside(place);
    if (child && child[1] >= NEARLY_ALL * weight) return narrowed(child);
    return [place.replace(/^project\/|^linked/, ""), weight];
  }
  return inside("project", "linked").slice(0, NAMED_FOLDERS).map(narrowed);
}
