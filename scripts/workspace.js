/** The workspace's packages, as the packaging scripts see them. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export const packages = ["packages", "apps"]
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => ({ name, folder: join(root, parent, name) })))
  .filter(({ folder }) => existsSync(join(folder, "package.json")))
  .map((found) => ({ ...found, manifest: readManifest(found.folder) }));

export const published = packages.filter(({ manifest }) => !manifest.private);

/** Those that can be required as well as imported. */
export const libraries = published.filter(({ manifest }) => manifest.exports["."].require);

/** The arguments that make pnpm pack every published package, as built, into `folder`. */
export function packArguments(folder) {
  return [...published.map(({ manifest }) => `--filter=${manifest.name}`), "pack", "--pack-destination", folder];
}

/** Where that leaves a package's tarball. */
export function tarballOf({ name, manifest }, folder) {
  return join(folder, `silvic-${name}-${manifest.version}.tgz`);
}
