/**
 * Compiles the addon for every platform that a release ships, with `zig` from the PATH.
 *
 *   node scripts/cross-compile.js [FOLDER]     (default: prebuilds)
 */
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { TARGETS } from "./targets.js";

const folder = process.argv[2] ?? join(import.meta.dirname, "../prebuilds");

async function compile({ name, triple, flags = [] }) {
  const out = join(folder, `${name}.node`);
  const args = [join(import.meta.dirname, "build-addon.js"), "--out", out, "--", "-s", "-Werror", ...flags];
  try {
    await promisify(execFile)(process.execPath, args, { env: { ...process.env, CC: `zig cc -target ${triple}` } });
    console.log(`built ${out}`);
  } catch (error) {
    console.error(`${name}: ${error.stderr}`);
    process.exitCode = 1;
  }
}

const waiting = TARGETS.values();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const target of waiting) await compile(target);
  }),
);
