/** Removing the copies that are no longer used. The files that ranks wrote in them stay. */

import { existsSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { KEPT_MS } from "../project/cache.js";
import { quietly } from "../quietly.js";
import { claim } from "./claim.js";
import { Copy, RECORD } from "./copy.js";

/** A build machine may make a project in a new folder for every job. */
const MOST_COPIES = 16;

/** `own` is the folder of this host's copies. The folders beside it belong to hosts that share the home folder. */
export async function prune(own: string, owner: string, inUse: string): Promise<void> {
  const foldersIn = (folder: string): string[] =>
    quietly(() => readdirSync(folder).map((name) => join(folder, name))) ?? [];
  for (const host of foldersIn(dirname(own))) {
    // Each claim changes its folder's time.
    const copies = foldersIn(host)
      .filter((folder) => folder !== inUse && existsSync(join(folder, RECORD)))
      .map((folder) => ({ folder, age: Date.now() - (quietly(() => statSync(folder).mtimeMs) ?? 0) }))
      .sort((a, b) => a.age - b.age);
    for (const [newer, { folder, age }] of copies.entries()) {
      if (age <= KEPT_MS && (host !== own || newer + 1 < MOST_COPIES)) continue;
      const release = quietly(() => claim(folder, owner));
      if (!release) continue;
      // What cannot be removed does the job no harm.
      await new Copy(folder).empty().catch(() => {});
      release();
      quietly(() => rmdirSync(folder));
    }
  }
}
