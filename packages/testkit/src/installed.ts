/** A project that has installed silvic, laid out as npm does it, from the built packages and with no registry. */

import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "./cleanup.js";

/** This file is one folder below its package, as source and as built. */
export const REPOSITORY = realpathSync(fileURLToPath(new URL("../../..", import.meta.url)));

/** Returns the path of its `silvic` command. */
export function installSilvic(project: string, name: "launch" | "silvic" = "launch"): string {
  writeFiles(project, { "package.json": '{ "type": "module" }\n' });
  copyPackage(join(REPOSITORY, "packages", name), join(project, "node_modules"));
  const command = join(project, "node_modules/.bin/silvic");
  mkdirSync(dirname(command));
  symlinkSync("../@silvic/launch/bin/silvic.js", command);
  return command;
}

function copyPackage(source: string, packages: string): void {
  const { name, dependencies = {} } = JSON.parse(readFileSync(join(source, "package.json"), "utf8")) as {
    name: string;
    dependencies?: object;
  };
  if (existsSync(join(packages, name))) return;
  const isNeeded = (path: string): boolean =>
    !/^\/(node_modules|src|test|\.turbo|dist\/types)$|\.(map|d\.ts)$/.test(path.slice(source.length));
  cpSync(source, join(packages, name), { recursive: true, filter: isNeeded });
  // pnpm puts a workspace's dependencies inside it, and another package's beside it.
  const beside = /^@?silvic\b/.test(name) ? join(source, "node_modules") : source.slice(0, -name.length);
  for (const dependency of Object.keys(dependencies)) copyPackage(realpathSync(join(beside, dependency)), packages);
}
