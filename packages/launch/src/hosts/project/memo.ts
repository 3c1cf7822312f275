/** Marking a project's files on the launcher's machine. A *memo* in the cache keeps the marks from one job to the next. */

import { lstatSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { KEPT_MS } from "./cache.js";
import { type Listing, listingOf, loadListing, markFile, type Marks, saveListing } from "./marks.js";
import type { Pace } from "./pace.js";
import { type Found, unreadable } from "./walk.js";

export async function markAll(found: ReadonlyMap<string, Found>, memo: string, pace: Pace): Promise<Listing> {
  const before = loadListing(memo);
  const marks: Marks = new Map();
  let hasNews = false;
  for (const [place, entry] of found) {
    if (pace.isDue) await pace.pause();
    const known = before?.marks.get(place);
    const isKnown = "mark" in entry ? known?.mark === entry.mark : known?.stamp === entry.stamp;
    hasNews ||= !isKnown;
    if (isKnown) marks.set(place, known!);
    else if ("mark" in entry) marks.set(place, entry);
    else {
      try {
        marks.set(place, await markFile(entry.source, lstatSync(entry.source), pace));
      } catch (error) {
        const { code, syscall } = error as NodeJS.ErrnoException;
        // A file that has gone since the walk is no part of the project.
        if (code !== "ENOENT") throw syscall ? unreadable(entry.source, error) : error;
      }
    }
  }
  if (!hasNews && marks.size === before?.marks.size) return before;
  const listing = listingOf(marks);
  remember(memo, listing);
  return listing;
}

function remember(memo: string, listing: Listing): void {
  try {
    mkdirSync(dirname(memo), { recursive: true, mode: 0o700 });
    saveListing(memo, listing);
    for (const file of readdirSync(dirname(memo)).map((name) => join(dirname(memo), name)))
      if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
  } catch {
    // The next job reads the files again.
  }
}
