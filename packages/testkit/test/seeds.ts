import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Runs one of the commands that take seeds. It rejects, with the seeds that went wrong, if any did. */
export async function runSeeds(name, first, seeds, ...flags) {
  const command = fileURLToPath(new URL(`../dist/${name}.js`, import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [
    command,
    "--first",
    first,
    "--seeds",
    seeds,
    ...flags,
  ]);
  return JSON.parse(stdout);
}

export const simulate = (first, seeds, ...flags) => runSeeds("simulate", first, seeds, ...flags);
