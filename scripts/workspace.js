/** The workspace's packages, as the packaging scripts see them. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export const packages = ["packages", "apps"]
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => ({ name, folder: join(root, parent, name) })))
  .filter(({ folder }) => existsSync(join(folder, "package.json")))
  .map((found) => ({ ...found, manifest: readManifest(found.folder) }));

export const published = packages.filter(({ manifest }) => !manifest.private);

/** Those that have code of their own: `silvic` only names what they export. */
export const layers = published.filter(({ name }) => name !== "silvic");

/** The layers that have a build for `require`. */
export const libraries = layers.filter(({ manifest }) => manifest.exports["."].require);

/** The arguments that make pnpm pack every published package, as built, into `folder`. */
export function packArguments(folder) {
  // By folder, as the root is named `silvic` too.
  return [...published.map((one) => `--filter=./${relative(root, one.folder)}`), "pack", "--pack-destination", folder];
}

/** Where that leaves a package's tarball. */
export function tarballOf({ manifest }, folder) {
  return join(folder, `${manifest.name.replace("@silvic/", "silvic-")}-${manifest.version}.tgz`);
}
