/**
 * Compiles the addon for this machine with `CC` (default `cc`), unless it is up to date. Having no compiler is no
 * error, as the portable back end needs none; a compiler that fails is one when SILVIC_BACKEND is `native`.
 *
 *   node scripts/build-addon.js [--out FILE] [-- more compiler flags]
 */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import headers from "node-api-headers";

const root = fileURLToPath(new URL("..", import.meta.url));
const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const musl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
const out = values.out ?? join(root, "prebuilds", `${process.platform}-${process.arch}${musl ? "-musl" : ""}.node`);

const files = readdirSync(join(root, "addon")).map((name) => join(root, "addon", name));
const [compiler, ...compilerFlags] = (process.env.CC || "cc").trim().split(/\s+/);
const flags = [
  ...compilerFlags,
  ...["-std=gnu11", "-O3", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-pthread"],
  // Each operation must round on its own, as in JavaScript; no floating-point exception is ever looked at.
  ...["-ffp-contract=off", "-fno-trapping-math"],
  ...(process.platform === "darwin" ? ["-Wl,-undefined,dynamic_lookup"] : []),
  ...positionals,
];

const hash = createHash("sha256").update([compiler, ...flags].join(" "));
for (const file of files) hash.update(readFileSync(file));
const stamp = { path: `${out}.stamp`, text: hash.digest("hex") };

if (!existsSync(out) || !existsSync(stamp.path) || readFileSync(stamp.path, "utf8") !== stamp.text) {
  mkdirSync(dirname(out), { recursive: true });
  // Renamed into place, as a running process may have the old file mapped.
  const draft = `${out}.${process.pid}`;
  const sources = files.filter((file) => file.endsWith(".c"));
  const run = spawnSync(compiler, [...flags, "-I", headers.include_dir, ...sources, "-o", draft], { stdio: "inherit" });
  if (run.status === 0) {
    renameSync(draft, out);
    writeFileSync(stamp.path, stamp.text);
  } else {
    for (const stale of [draft, out, stamp.path]) rmSync(stale, { force: true });
    const why = run.error ? `there is no C compiler (${compiler})` : `${compiler} failed`;
    console.warn(`The addon was not built: ${why}. silvic will run on its portable back end.`);
    if (values.out || process.env.SILVIC_BACKEND === "native") process.exitCode = 1;
  }
}
