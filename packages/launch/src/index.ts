/** Starting the ranks of a job on this machine. */

export { LaunchError } from "./error.js";
export { launch } from "./launch.js";
export type { LaunchOptions } from "./options.js";
