/** Which folder is the project. */

import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { readIfThere } from "../../notes.js";

/** The folder of the nearest `package.json`, or that of the workspace around it. Undefined if there is none. */
export function projectAround(folder: string): string | undefined {
  // An installed package needs the packages beside it, so it belongs to the project that installed it, if there is one.
  const [outside, inside] = folder.split(`${sep}node_modules${sep}`);
  const installed =
    inside === undefined
      ? []
      : upFrom(folder)
          .filter((each) => each.startsWith(outside!))
          .reverse();
  const nearest = [...installed, ...upFrom(outside!)].find((each) => existsSync(join(each, "package.json")));
  return nearest && (upFrom(nearest).find(isWorkspace) ?? nearest);
}

function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

function isWorkspace(folder: string): boolean {
  const manifest = readIfThere(join(folder, "package.json"));
  return existsSync(join(folder, "pnpm-workspace.yaml")) || /"workspaces"\s*:\s*[[{]/.test(manifest);
}
