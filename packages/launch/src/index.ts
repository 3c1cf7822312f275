/**
 * Starts ranks on this machine or on several: a program with `launch`, or a module's functions with `startPool`.
 *
 * @packageDocumentation
 */

export type { Group } from "@silvic/ring";
export { LaunchError } from "./error.js";
export type { HostOptions } from "./hosts/options.js";
export { launch } from "./launch.js";
export type { LaunchOptions } from "./options.js";
export { currentTask, isPoolRank } from "./pool/current-task.js";
export { startPool } from "./pool/start.js";
export type { CurrentTask, Pool, PoolOptions } from "./pool/types.js";
