/** Finding out from the environment which launcher started this process, and what it says of the job. */

import { SilvicError } from "@silvic/wire";
import { type Coordinator, parseCoordinator } from "../star/open.js";
import { type Environment, readCount, readText } from "./variables.js";

export interface Placement {
  rank: number;
  world: number;
  /** Undefined only for a world of one. */
  coordinator: Coordinator | undefined;
  /** Whether the launcher shows that all ranks share this host. */
  allLocal: boolean;
}

/** The name of the launcher that started this process, if one did. */
export function launcherName(env: Environment): string | undefined {
  return readText(env, "SILVIC_RANK") === undefined ? undefined : "silvic";
}

/** `given` is what the caller's options say, which goes before the environment. */
export function placementIn(
  env: Environment,
  given: { world?: number | undefined; coordinator?: string | undefined },
): Placement {
  const rank = readCount(env, "SILVIC_RANK");
  const world = given.world ?? readCount(env, "SILVIC_WORLD");
  const text = given.coordinator ?? readText(env, "SILVIC_COORDINATOR");
  if (rank === undefined) {
    if (world === undefined && text === undefined) return { rank: 0, world: 1, coordinator: undefined, allLocal: true };
    throw new SilvicError("config", "a world or a coordinator is given, but no rank: set SILVIC_RANK, or pass `rank`");
  }
  if (world === undefined) throw new SilvicError("config", "SILVIC_RANK is set, but SILVIC_WORLD is not", { rank });
  if (text === undefined && world > 1) {
    throw new SilvicError("config", "SILVIC_RANK is set, but SILVIC_COORDINATOR (host:port or file:PATH) is not", {
      rank,
    });
  }
  const name = given.coordinator === undefined ? "SILVIC_COORDINATOR" : "coordinator";
  const coordinator = text === undefined ? undefined : parseCoordinator(name, text, rank);
  return { rank, world, coordinator, allLocal: readCount(env, "SILVIC_LOCAL_WORLD") === world };
}
