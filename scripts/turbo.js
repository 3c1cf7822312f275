/** Runs turbo tasks without telemetry, and in silence unless one fails: a build comes before most commands' output. */

import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";

const turbo = createRequire(import.meta.url).resolve("turbo/bin/turbo");
const run = spawnSync(process.execPath, [turbo, "run", "--output-logs=errors-only", ...process.argv.slice(2)], {
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
  encoding: "utf8",
});
if (run.error) throw run.error;
if (run.status !== 0) {
  process.stderr.write(run.stdout + run.stderr);
  process.exitCode = run.status ?? 1;
}
