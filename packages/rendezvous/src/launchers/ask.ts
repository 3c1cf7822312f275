/** Some launchers leave the world out of the environment, and tell it only when they are asked. */

import type { Limits } from "@silvic/sys";
import { Expired } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { systemNetwork } from "../identity.js";
import { withDeadline } from "../time-limit.js";
import { launcherIn } from "./detect.js";
import { type Environment, readDuration } from "./variables.js";

/** `env` with the launcher's answers in it; undefined where there is nothing to ask. `given` are the caller's options. */
export function askLauncher(
  env: Environment,
  given: Limits & { rank?: number | undefined },
): Promise<Environment> | undefined {
  const launcher = given.rank === undefined ? launcherIn(env) : undefined;
  if (!launcher?.ask) return undefined;
  const { timeout = readDuration(env, "SILVIC_JOIN_TIMEOUT"), signal } = given;
  return withDeadline(systemNetwork(), { timeout, signal }, undefined, async (deadline) => {
    try {
      return { ...env, ...(await launcher.ask!(env, deadline)) };
    } catch (cause) {
      if (cause instanceof SilvicError) throw cause;
      const why = cause instanceof Expired ? `no answer ${deadline.within}` : explain(cause);
      const remedy = `set SILVIC_RANK to $${launcher.rank}, and SILVIC_WORLD and SILVIC_COORDINATOR`;
      const text = `${launcher.rank} is set, but its launcher did not give the number of ranks: ${why}; ${remedy}`;
      throw new SilvicError("config", text, { cause });
    }
  });
}
