/** What a module can ask of the rank that runs it. */

import { basename } from "node:path";
import { workerData } from "node:worker_threads";
import { LaunchError } from "../error.js";
import { rankSelf } from "./rank/self.js";
import { PROGRAM_FILE } from "./runtimes/wiring.js";
import type { CurrentTask } from "./types.js";

/** Whether this thread or process is a pool's rank. It lets one file be both the program and the pool's module. */
export const isPoolRank: boolean = rankSelf() !== undefined || isStarting();

/** A preload may import this package before the rank's own program has run. */
function isStarting(): boolean {
  return "silvicPool" in Object(workerData) || basename(process.argv[1] ?? "") === PROGRAM_FILE;
}

/**
 * Returns the task or call that this rank is running. Call it at the start of a function that a pool runs. Anywhere
 * else it throws a `config` error.
 */
export function currentTask(): CurrentTask {
  const task = rankSelf()?.task();
  if (task) return task;
  const where = rankSelf() ? "no task or call is running in this rank" : "this is not a pool's rank (see isPoolRank)";
  throw new LaunchError("config", `currentTask works only in a function that a pool is running, and ${where}`);
}
