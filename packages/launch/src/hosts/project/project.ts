/** The project as it was when the job began. Every host gets exactly this, also one that comes back hours later. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { LaunchError } from "../../error.js";
import { nameSome } from "../../phrases.js";
import { quietly } from "../quietly.js";
import { cacheFolder, KEPT_MS, plainName } from "./cache.js";
import { checkLimits } from "./limit.js";
import { digestsOf, loadMarks, markFile, type Marks, saveMarks } from "./marks.js";
import { Pace } from "./pace.js";
import { projectAround, upFrom } from "./root.js";
import { type Found, placeOf, unreadable, Walk } from "./walk.js";

export interface Project {
  root: string;
  /** What the user should know of things that stay at home. */
  remarks: string[];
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

/** The project is that of the working directory. If `program` belongs to another, that one goes along too. */
export async function readProject(cwd: string, program: string | undefined, signal: AbortSignal): Promise<Project> {
  const pace = new Pace(signal);
  const [folder, file] = [realpathSync.native(cwd), program && realpathSync.native(program)];
  const programs = file && projectAround(dirname(file));
  const around = projectAround(folder) ?? programs;
  const root = around ?? folder;
  const walk = new Walk(root, pace);
  const { found } = walk;
  if (around) await walk.add(root);
  if (file) {
    const place = placeOf(root, file);
    if (!found.has(place) && (!around || place.startsWith("linked"))) await walk.add(programs ?? file);
    const why = "it is in a dotted folder, or in .silvicignore; a line such as !.output there sends a dotted folder";
    if (!found.has(place)) throw new LaunchError("config", `${program} would not be copied to the hosts, as ${why}`);
  }
  const start = placeOf(root, folder);
  walk.addFolder(start);
  checkLimits(root, found);

  const id = createHash("sha256").update(`${hostname()}\0${root}`).digest("hex").slice(0, 8);
  const name = `${plainName(basename(root))}-${id}`;
  const marks = await markAll(found, cacheFolder("marks", name), pace);
  const alone = `${root} has no package.json, and is in no project below your home folder, so ${file ? "only the program" : "nothing"} is copied`;
  return {
    root,
    remarks: around ? remarksOn(root, walk) : [alone],
    name,
    start,
    marks,
    digests: digestsOf(marks),
    sourceOf: (place) => (found.get(place) as { source: string }).source,
    placeOf(path) {
      const place = quietly(() => placeOf(root, realpathSync.native(path)));
      return place !== undefined && marks.has(place) ? place : undefined;
    },
  };
}

function remarksOn(root: string, { found, links }: Walk): string[] {
  const broken = [...links].filter(([, target]) => !found.has(target)).map(([link]) => link);
  const packages = upFrom(root)
    .map((folder) => join(folder, "node_modules"))
    .find(existsSync);
  return [
    ...(broken.length > 0
      ? [`what these links lead to is dotted or in .silvicignore, and stays here: ${nameSome(broken)}`]
      : []),
    ...(packages && dirname(packages) !== root
      ? [`${packages} stays here, as it is outside the project in ${root}`]
      : []),
  ];
}

/** `memo` is the file that keeps the marks from one job to the next. */
async function markAll(found: ReadonlyMap<string, Found>, memo: string, pace: Pace): Promise<Marks> {
  const before = loadMarks(memo);
  const marks: Marks = new Map();
  let hasNews = false;
  for (const [place, entry] of found) {
    if (pace.isDue) await pace.pause();
    if ("mark" in entry) marks.set(place, entry);
    else {
      try {
        marks.set(place, await markFile(entry.source, entry.stats, before?.get(place), pace));
      } catch (error) {
        const { code, syscall } = error as NodeJS.ErrnoException;
        // A file that has gone since the walk is no part of the project.
        if (code !== "ENOENT") throw syscall ? unreadable(entry.source, error) : error;
      }
      hasNews ||= marks.get(place) !== before?.get(place);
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
