/** The project as it was when the job began. Every host gets exactly this, also one that comes back hours later. */

import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { LaunchError } from "../../error.js";
import { nameSome } from "../../phrases.js";
import { quietly } from "../quietly.js";
import { cacheFolder, plainName } from "./cache.js";
import { checkLimits } from "./limit.js";
import type { Listing } from "./marks.js";
import { markAll } from "./memo.js";
import { Pace } from "./pace.js";
import { projectAround, upFrom } from "./root.js";
import { placeOf, Walk } from "./walk.js";

export interface Project extends Listing {
  root: string;
  /** What the user should know of things that stay at home. */
  remarks: string[];
  /** The place in which ranks start. */
  start: string;
  /** The real path of the file at a place. */
  sourceOf(place: string): string;
  /** Where a path of this machine is in the copy, if it travels. */
  placeOf(path: string): string | undefined;
}

/** A project's name is known at once, so hosts can look at their copies while its files are read. */
export interface NamedProject {
  /** Of its copies. It differs between machines and between folders. */
  name: string;
  read: Promise<Project>;
}

/** The project is that of the working directory. If `program` belongs to another, that one goes along too. */
export function findProject(cwd: string, program: string | undefined, signal: AbortSignal): NamedProject {
  const [folder, file] = [realpathSync.native(cwd), program && realpathSync.native(program)];
  const programs = file && projectAround(dirname(file), folder);
  const around = projectAround(folder, folder) ?? programs;
  const root = around ?? folder;
  const id = createHash("sha256").update(`${hostname()}\0${root}`).digest("hex").slice(0, 8);
  const name = `${plainName(basename(root))}-${id}`;
  return { name, read: readProject({ root, around, folder, file, programs }, name, new Pace(signal)) };
}

interface Whereabouts {
  root: string;
  /** The same as `root`, unless there is no `package.json`. */
  around: string | undefined;
  /** The working directory, the program, and the program's own project. */
  folder: string;
  file: string | undefined;
  programs: string | undefined;
}

async function readProject(
  { root, around, folder, file, programs }: Whereabouts,
  name: string,
  pace: Pace,
): Promise<Project> {
  // The caller begins its logins first.
  await pace.pause();
  const walk = new Walk(root, pace);
  const { found } = walk;
  if (around) await walk.add(root);
  if (file) {
    const place = placeOf(root, file);
    if (!found.has(place) && (!around || place.startsWith("linked"))) await walk.add(programs ?? file);
    const why =
      "it is in a folder whose name starts with a dot, or is listed in .silvicignore; to copy such a folder, add a line such as !.output to .silvicignore";
    if (!found.has(place)) throw new LaunchError("config", `${file} would not be copied to the hosts, as ${why}`);
  }
  const start = placeOf(root, folder);
  walk.addFolder(start);
  checkLimits(root, found);

  const { marks, digests } = await markAll(found, cacheFolder("marks", name), pace);
  const alone = `${root} has no package.json, and is in no project below your home folder, so ${file ? "only the program" : "nothing"} is copied`;
  return {
    root,
    remarks: around ? remarksOn(root, walk) : [alone],
    start,
    marks,
    digests,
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
      ? [
          `the targets of these symbolic links are not copied, as their names start with a dot or are in .silvicignore: ${nameSome(broken)}`,
        ]
      : []),
    ...(packages && dirname(packages) !== root
      ? [`${packages} is not copied, as it is outside the project in ${root}`]
      : []),
  ];
}
