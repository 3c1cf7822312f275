/** `NODE_OPTIONS=--inspect silvic run` is meant for the program, but the launcher starts first and takes the port. */

import type { LaunchOptions } from "../options.js";

const INSPECT = /(?<!\S)--inspect(-brk)?(?:=(\S+))?(?!\S)/;

/** Frees the port, and returns the options that give it to one rank. With port 0, every process has one of its own. */
export async function handOverDebugger(flags: LaunchOptions): Promise<LaunchOptions> {
  const options = process.env.NODE_OPTIONS ?? "";
  const [flag, breaks, address] = INSPECT.exec(options) ?? [];
  if (flag === undefined || /(^|:)0$/.test(address ?? "")) return {};
  // Loaded late, as some builds of Node lack it.
  (await import("node:inspector")).close();
  const env = { NODE_OPTIONS: options.replace(INSPECT, address === undefined ? "" : "--inspect-port=$2") };
  if (flags.inspect !== undefined || flags.inspectBrk !== undefined) return { env };
  console.error(
    "%s",
    `silvic: rank 0 gets the ${flag} of NODE_OPTIONS; to debug another rank, use silvic run --inspect RANK`,
  );
  return breaks ? { env, inspectBrk: 0 } : { env, inspect: 0 };
}
