/** The project as it was when the job began. Every host gets exactly this, also one that comes back hours later. */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { LaunchError } from "../../error.js";
import { cacheFolder, KEPT_MS, plainName } from "./cache.js";
import { checkLimits } from "./limit.js";
import { digestsOf, loadMarks, markFile, type Marks, saveMarks } from "./marks.js";
import { Pace } from "./pace.js";
import { projectAround } from "./root.js";
import { type Found, placeOf, unreadable, Walk } from "./walk.js";

export interface Project {
  root: string;
  /** Without a `package.json`, only the program's own file travels. */
  hasManifest: boolean;
  /** Of its copies. It differs between machines and between folders. */
  name: string;
  /** The place in which ranks start. */
  start: string;
  marks: Marks;
  digests: string[];
  /** The real path of the file at a place. */
  sourceOf(place: string): string;
  /** Where a path of this machine is in the copy, if it travels. */
  placeOf(path: string): string | undefined;
}

/** The project is that of the working directory, unless `program` is a file that does not belong to it. */
export async function readProject(cwd: string, program: string | undefined, signal: AbortSignal): Promise<Project> {
  const pace = new Pace(signal);
  const [folder, file] = [realpathSync.native(cwd), program && realpathSync.native(program)];
  let around = projectAround(folder);
  let walk = await walkOf(around, pace);
  if (file && !(around && (walk!.found.has(placeOf(around, file)) || placeOf(around, file).startsWith("project")))) {
    around = projectAround(dirname(file));
    walk = await walkOf(around, pace);
  }
  const root = around ?? folder;
  walk ??= new Walk(root, pace);
  if (file && !around) await walk.add(file);
  const { found } = walk;
  if (file && !found.has(placeOf(root, file)))
    throw new LaunchError(
      "config",
      `${program} would not be copied to the hosts, as it is in a dotted folder or in .silvicignore`,
    );
  const start = placeOf(root, folder).startsWith("project") ? placeOf(root, folder) : "project";
  walk.addFolder(start);
  checkLimits(root, found);

  const id = createHash("sha256").update(`${hostname()}\0${root}`).digest("hex").slice(0, 8);
  const name = `${plainName(basename(root))}-${id}`;
  const marks = await markAll(found, cacheFolder("marks", name), pace);
  return {
    ...{ root, hasManifest: around !== undefined, name, start, marks, digests: digestsOf(marks) },
    sourceOf: (place) => (found.get(place) as { source: string }).source,
    placeOf(path) {
      try {
        const place = placeOf(root, realpathSync.native(path));
        return marks.has(place) ? place : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

async function walkOf(root: string | undefined, pace: Pace): Promise<Walk | undefined> {
  if (root === undefined) return undefined;
  const walk = new Walk(root, pace);
  await walk.add(root);
  return walk;
}

/** `memo` is the file that keeps the marks from one job to the next. */
async function markAll(found: ReadonlyMap<string, Found>, memo: string, pace: Pace): Promise<Marks> {
  const [before, marks]: [Marks, Marks] = [loadMarks(memo), new Map()];
  let hasNews = false;
  for (const [place, entry] of found) {
    if (pace.isDue) await pace.pause();
    if ("mark" in entry) marks.set(place, entry);
    else {
      try {
        marks.set(place, await markFile(entry.source, entry.stats, before.get(place), pace));
      } catch (error) {
        const { code, syscall } = error as NodeJS.ErrnoException;
        // A file that has gone since the walk is no part of the project.
        if (code !== "ENOENT") throw syscall ? unreadable(entry.source, error) : error;
      }
      hasNews ||= marks.get(place) !== before.get(place);
    }
  }
  if (hasNews) remember(memo, marks);
  return marks;
}

function remember(memo: string, marks: Marks): void {
  try {
    mkdirSync(dirname(memo), { recursive: true, mode: 0o700 });
    saveMarks(memo, marks);
    for (const file of readdirSync(dirname(memo)).map((name) => join(dirname(memo), name)))
      if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
  } catch {
    // The next job reads the files again.
  }
}
