/** Which folder is the project. */

import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { readIfThere } from "../../notes.js";
import { quietly } from "../quietly.js";

/**
 * The folder of the nearest `package.json`, or that of the workspace around it. Undefined if there is none. The home folder
 * counts only if it is `cwd`, as a stray `npm install` leaves a `package.json` there.
 */
export function projectAround(folder: string, cwd?: string): string | undefined {
  const home = quietly(() => realpathSync.native(homedir()));
  const mayBe = (each: string): boolean => each === cwd || (each !== home && each !== dirname(each));
  const nearest = candidatesFor(folder).find((each) => mayBe(each) && existsSync(join(each, "package.json")));
  if (nearest === undefined) return undefined;
  for (const each of upFrom(nearest)) {
    if (mayBe(each) && isWorkspace(each)) return each;
    // No member of a workspace lies in a dotted folder.
    if (basename(each).startsWith(".")) break;
  }
  return nearest;
}

/** An installed package needs the packages beside it, so the project that installed it comes first, and then the outermost package. */
function candidatesFor(folder: string): string[] {
  const [installer = folder] = folder.split(`${sep}node_modules${sep}`);
  const within = upFrom(folder).filter((each) => each.length >= installer.length);
  return [...within.reverse(), ...upFrom(installer)];
}

export function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

function isWorkspace(folder: string): boolean {
  const manifest = quietly(
    () => JSON.parse(readIfThere(join(folder, "package.json")).trim()) as { workspaces?: unknown },
  );
  return Boolean(manifest?.workspaces) || existsSync(join(folder, "pnpm-workspace.yaml"));
}
