/** Finding out from the environment which launcher started this process, and what it says of the job. */

import { SilvicError } from "@silvic/wire";
import { type Coordinator, parseCoordinator } from "../star/open.js";
import { kubernetes } from "./kubernetes.js";
import type { Launcher, LaunchedPlace } from "./launcher.js";
import { mpich, mpichByPort } from "./mpich.js";
import { openMpi } from "./open-mpi.js";
import { pmix } from "./pmix.js";
import { silvic } from "./silvic.js";
import { slurm } from "./slurm.js";
import { torchrun } from "./torchrun.js";
import { type Environment, readCount, readText } from "./variables.js";

export interface Assignment extends LaunchedPlace {
  /** Undefined only for a world of one. */
  coordinator: Coordinator | undefined;
  /** For a job whose user has set none. */
  token?: bigint | undefined;
}

/** Launchers nest, and a process inherits the variables of all. Each of these may be started by those after it. */
const LAUNCHERS = [silvic, torchrun, openMpi, pmix, mpichByPort, mpich, slurm, kubernetes];

/**
 * Variables that only a rank of some launcher has. Not all of `PMI_*` and `PMIX_*`, as clusters and container images put
 * settings such as `PMIX_MCA_gds` and `PMI_NO_FORK` in every shell.
 */
const OF_A_RANK =
  /^(PMI_(FD|PORT|ID|JOBID|KVSNAME|LOCAL_RANK)|PMIX_(RANK|ID|NAMESPACE|SERVER_URI\d*)|MV2_COMM_WORLD_RANK|PALS_RANKID|ALPS_APP_PE)$/;

export function launcherIn(env: Environment): Launcher | undefined {
  return firstWith("rank", env);
}

/** Whether anything in the environment gives this process a rank. */
export function hasRank(env: Environment): boolean {
  return launcherIn(env) !== undefined || signOfRank(env) !== undefined;
}

function signOfRank(env: Environment): string | undefined {
  return Object.keys(env).find((name) => OF_A_RANK.test(name) && readText(env, name) !== undefined);
}

/** The name of the launcher that started this process, if one did. */
export function launcherName(env: Environment): string | undefined {
  return launcherIn(env)?.name;
}

/** `given` is what the caller's options say, which goes before the environment. */
export function assignmentIn(
  env: Environment,
  given: { world?: number | undefined; coordinator?: string | undefined },
): Assignment {
  const launcher = launcherIn(env);
  const text = given.coordinator ?? readText(env, "SILVIC_COORDINATOR");
  if (!launcher) return alone(env, given.world !== undefined || text !== undefined);

  const rank = readCount(env, launcher.rank)!;
  const world = given.world ?? worldOf(launcher, env, rank);
  if (rank >= world && world > 0) {
    throw new SilvicError(
      "config",
      `${launcher.rank} is ${rank}, but rank must be from 0 to ${world - 1} in a world of ${world}`,
    );
  }
  const place = { rank, world, allLocal: launcher.allLocal(env, world) };
  if (text === undefined && world < 2) return { ...place, coordinator: undefined };
  if (text === undefined)
    return { ...place, coordinator: launcher.coordinator(env, place), token: launcher.token?.(env) };
  const name = given.coordinator === undefined ? "SILVIC_COORDINATOR" : "coordinator";
  return { ...place, coordinator: parseCoordinator(name, text, rank) };
}

function firstWith(variable: "rank" | "world", env: Environment): Launcher | undefined {
  return LAUNCHERS.find((launcher) => readText(env, launcher[variable]) !== undefined && !launcher.standsAside?.(env));
}

/** With no rank, any sign of a larger job is a mistake: its ranks would each run as a world of one. */
function alone(env: Environment, toldOfOthers: boolean): Assignment {
  const half = firstWith("world", env);
  if (half) throw new SilvicError("config", `${half.world} is set, but ${half.rank} is not`);
  const sign = signOfRank(env);
  if (sign !== undefined) {
    const remedy =
      "set SILVIC_RANK, SILVIC_WORLD and SILVIC_COORDINATOR, or run alone with join({ rank: 0, world: 1 })";
    throw new SilvicError("config", `${sign} shows a launcher that silvic cannot use; ${remedy}`);
  }
  if (!toldOfOthers) return { rank: 0, world: 1, coordinator: undefined, allLocal: true };
  throw new SilvicError("config", "a world or a coordinator is given, but no rank: set SILVIC_RANK, or pass `rank`");
}

function worldOf(launcher: Launcher, env: Environment, rank: number): number {
  const [theirs, ours] = [readCount(env, launcher.world), readCount(env, "SILVIC_WORLD")];
  const world = theirs ?? ours;
  if (world === undefined) {
    const advice = launcher.worldAdvice === undefined ? "" : `; ${launcher.worldAdvice}`;
    throw new SilvicError("config", `${launcher.rank} is set, but ${launcher.world} is not${advice}`, { rank });
  }
  if (ours === undefined || ours === world) return world;
  throw new SilvicError("config", `SILVIC_WORLD is ${ours}, but ${launcher.world} is ${world}`, { rank });
}
