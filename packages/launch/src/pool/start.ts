/** `startPool`: a pool on this machine's threads or processes or on other hosts, and on real time. */

import { realClock } from "./clock.js";
import { settingsOf } from "./options.js";
import { openPool } from "./pool.js";
import { variablesWith } from "./runtimes/environment.js";
import { processRuntime } from "./runtimes/processes.js";
import { threadRuntime } from "./runtimes/threads.js";
import type { AnyModule, Pool, PoolOptions } from "./types.js";

/**
 * Starts a pool of threads or processes (ranks) that run the functions of `module`, which is a URL or a path relative
 * to the working directory. Resolves once every rank has loaded the module and run `setup`.
 */
export async function startPool<M = AnyModule>(module: URL | string, options: PoolOptions = {}): Promise<Pool<M>> {
  const settings = settingsOf(module, options);
  const { env, execArgv, resourceLimits, signal } = options;
  if (options.hosts !== undefined) {
    // Loaded late, so that a pool on one machine starts without that code. A bundle stays one file.
    const runtime = await (
      await import(/* webpackMode: "eager" */ "../hosts/pool/runtime.js")
    ).hostRuntime(settings, options);
    return (await openPool({ ...settings, world: runtime.world }, runtime, realClock(), signal)) as Pool<M>;
  }
  const environment = { env: variablesWith(env), execArgv, resourceLimits };
  const runtime = options.runtime === "process" ? await processRuntime(environment) : threadRuntime(environment);
  return (await openPool(settings, runtime, realClock(), signal)) as Pool<M>;
}
