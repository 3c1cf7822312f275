/** The user's cache, on the launcher's machine and on each host. */

import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** What has not been used for this long is removed. */
export const KEPT_MS = 14 * 24 * 3_600_000;

export function cacheFolder(...names: string[]): string {
  const { XDG_CACHE_HOME: given = "" } = process.env;
  return join(isAbsolute(given) ? given : join(homedir(), ".cache"), "silvic", ...names);
}

/** For a folder's name, from a text that may hold anything. */
export function plainName(text: string): string {
  return text.replace(/[^\w-]+/g, "_").slice(0, 64);
}
