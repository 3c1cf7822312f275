/**
 * Compiles the addon for every platform that a release ships, with `zig` from the PATH.
 *
 *   node scripts/cross-compile.js [FOLDER]     (default: prebuilds)
 */
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** Node-API's functions are in the program that loads the addon. */
const MACOS_FLAGS = ["-Wl,-undefined,dynamic_lookup"];

/** The names are those that src/native/addon.ts looks for. glibc 2.17 is older than any that Node 20 runs on. */
const TARGETS = [
  { name: "linux-x64", triple: "x86_64-linux-gnu.2.17" },
  { name: "linux-arm64", triple: "aarch64-linux-gnu.2.17" },
  { name: "linux-x64-musl", triple: "x86_64-linux-musl" },
  { name: "linux-arm64-musl", triple: "aarch64-linux-musl" },
  { name: "darwin-x64", triple: "x86_64-macos.11.0", flags: MACOS_FLAGS },
  { name: "darwin-arm64", triple: "aarch64-macos.11.0", flags: MACOS_FLAGS },
];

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
