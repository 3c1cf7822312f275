/** Takes each of the rules out of the checkout in turn, builds, and checks that a test fails. */

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../workspace.js";
import { RULES } from "./rules.js";

const node = (...words) => spawnSync(process.execPath, words, { cwd: root, encoding: "utf8" });
const builds = () =>
  node("scripts/turbo.js", "build", "--filter=@silvic/testkit...", "--filter=@silvic/trainer...").status === 0;

function failsWithout([, path, code, replacement, tests]) {
  const file = join(root, "packages", path);
  const source = readFileSync(file, "utf8");
  if (source.split(code).length !== 2) throw new Error(`${path} does not have this code just once: ${code}`);
  try {
    writeFileSync(file, source.replace(code, replacement));
    if (!builds()) throw new Error(`${path} does not build without this code: ${code}`);
    const { stdout } = node("node_modules/vitest/vitest.mjs", "run", "--bail=1", tests);
    return /\d+ passed, [1-9]\d* failed/.test(stdout);
  } finally {
    writeFileSync(file, source);
  }
}

// An interrupt then ends only the build or the test, and the file is still put back.
process.on("SIGINT", () => process.exit(130));
process.env.SILVIC_BACKEND = "native";
process.env.SILVIC_TEST_FIVE = "1";

for (const rule of RULES.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const noticed = failsWithout(rule);
  await new Promise(setImmediate);
  console.log(`${noticed ? "A test fails" : "NO TEST FAILS"} without: ${rule[0]}`);
  if (!noticed) process.exitCode = 1;
}
if (!builds()) process.exitCode = 1;
