import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Rejects, with the seeds that went wrong, if any did. */
export async function simulate(first, seeds, ...flags) {
  const command = fileURLToPath(new URL("../dist/simulate.js", import.meta.url));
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
