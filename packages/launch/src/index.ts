/** Starting ranks on this machine: as a job, or as a pool whose functions are called. */

export type { Group } from "@silvic/ring";
export { LaunchError } from "./error.js";
export { launch } from "./launch.js";
export type { LaunchOptions } from "./options.js";
export { startPool } from "./pool/pool.js";
export type { Pool, PoolOptions } from "./pool/types.js";
