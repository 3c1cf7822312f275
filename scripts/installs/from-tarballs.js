/** Installing one package from its tarball, with install scripts off and no compiler. Needs a build. */

import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { packArguments, published, root, tarballOf } from "../workspace.js";
import { emptyFolder, Project } from "./project.js";

const tarballs = emptyFolder();
execFileSync("pnpm", packArguments(tarballs), { cwd: root });

/** A PATH with only Node and npm. */
export const bare = { PATH: emptyFolder() };
for (const program of ["node", "npm"]) {
  symlinkSync(execFileSync("which", [program], { encoding: "utf8" }).trim(), join(bare.PATH, program));
}

/** Overrides stand in for a registry: they say where each sibling is, and npm decides which are needed. */
export async function installAlone(name) {
  const all = Object.fromEntries(published.map((one) => [one.manifest.name, `file:${tarballOf(one, tarballs)}`]));
  const { [name]: wanted, ...overrides } = all;
  const project = new Project({ overrides });
  await project.install(["--ignore-scripts", wanted], bare);
  return project;
}
