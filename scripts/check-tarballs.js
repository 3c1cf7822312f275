/** Packs the built packages and checks each tarball: its contents, then publint and arethetypeswrong. */

import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { packArguments, published, root, tarballOf } from "./workspace.js";

const REQUIRED = ["package.json", "README.md", "LICENSE"];
const OPTIONAL = /^(CHANGELOG\.md|(bin|dist)\/[\w-]+\.c?js|dist\/types\/[\w/-]+\.d\.c?ts|prebuilds\/[\w-]+\.node)$/;

async function complaintsOf(tool, ...args) {
  try {
    await promisify(execFile)(join(root, "scripts/node_modules/.bin", tool), args);
    return [];
  } catch (error) {
    return [`${tool} failed:\n${error.stdout}${error.stderr}`];
  }
}

async function problemsOf(one, tarball) {
  const listing = execFileSync("tar", ["-tzf", tarball], { encoding: "utf8" });
  const files = listing
    .replace(/^package\//gm, "")
    .trim()
    .split("\n");
  const complaints = await Promise.all([
    complaintsOf("publint", "run", tarball, "--strict"),
    complaintsOf(
      "attw",
      tarball,
      "--no-definitely-typed",
      "--profile",
      "require" in one.manifest.exports["."] ? "strict" : "esm-only",
    ),
  ]);
  return [
    ...REQUIRED.filter((file) => !files.includes(file)).map((file) => `${file} is missing`),
    ...files.filter((file) => !REQUIRED.includes(file) && !OPTIONAL.test(file)).map((file) => `${file} is not needed`),
    ...complaints.flat(),
  ];
}

const folder = mkdtempSync(join(tmpdir(), "silvic-tarballs-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
execFileSync("pnpm", packArguments(folder), { cwd: root });
for (const one of published) {
  const problems = await problemsOf(one, tarballOf(one, folder));
  console.log(`${one.manifest.name}: ${problems.length ? problems.join("\n") : "the tarball is sound"}`);
  if (problems.length) process.exitCode = 1;
}
