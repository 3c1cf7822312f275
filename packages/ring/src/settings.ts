/** `join`'s options and the environment, merged and checked. An option goes before its variable. */

import type { Allgather, BindOptions, Credentials, Listener } from "@silvic/rendezvous";
import {
  type Arrangement,
  arrangementOf,
  type Environment,
  readCount,
  readDuration,
  readSwitch,
  readText,
} from "@silvic/rendezvous/internal";
import type { Limits } from "@silvic/sys";
import { SilvicError } from "@silvic/wire";
import { checkDuration, nameValue } from "@silvic/wire/internal";
import { DEBUGGING } from "./diagnostics.js";
import { sharedCores } from "./host/shared-cores.js";

/** The options of `localGroups`, which `join` takes too. An option overrides its environment variable. */
export interface GroupOptions extends Credentials, Limits {
  /**
   * How long a call with no `timeout` may wait without progress, in milliseconds. Default: `SILVIC_STALL_TIMEOUT`, or
   * 600,000 (10 minutes).
   */
  stallTimeout?: number | undefined;
  /** Whether ranks on the same host use shared memory instead of TCP. Default: `SILVIC_SHARED_MEMORY`, or true. */
  sharedMemory?: boolean | undefined;
  /**
   * The fewest ranks with which the job may go on after a failure. Setting it lets the survivors `regroup`. Default:
   * `SILVIC_MIN_WORLD`; with neither, the first failure ends the job.
   */
  minWorld?: number | undefined;
}

/**
 * The options of `join`. Under a launcher none is needed. Otherwise give `rank` and one way for the ranks to meet:
 * `world` and `coordinator`, `addresses` and `listener`, or `world` and `allgather`.
 */
export interface JoinOptions extends GroupOptions, BindOptions {
  /**
   * This rank's number, from 0. If you pass it, `join` ignores the rank, world and coordinator in the environment.
   * Default: `SILVIC_RANK`, or the launcher's own variable.
   */
  rank?: number | undefined;
  /** The number of ranks, at most 65,536. Default: the length of `addresses`, or what the launcher says. */
  world?: number | undefined;
  /**
   * Where the ranks meet: `host:port`, where rank 0 listens, or `file:PATH`, where rank 0 writes its address. Default:
   * `SILVIC_COORDINATOR`, or a place that the launcher provides.
   */
  coordinator?: string | undefined;
  /** Every rank's `listener.address`, in rank order. It goes together with `listener`. */
  addresses?: readonly string[] | undefined;
  /** This rank's listener, for use with `addresses`. The group takes ownership of it, even if the join fails. */
  listener?: Listener | undefined;
  /** Your own function that swaps a few bytes among all ranks, through which they learn each other's addresses. */
  allgather?: Allgather | undefined;
}

export interface JoinSettings extends Arrangement {
  limits: Limits;
  stallTimeout: number;
  sharedMemory: boolean;
  minWorld: number | undefined;
  traceFolder: string | undefined;
  /** The cores that this host's ranks share. Under a quota it may be a fraction. */
  cores: () => number;
}

const STALL_TIMEOUT_MS = 600_000;

const NAMES: Record<keyof JoinOptions, true> = {
  ...{ rank: true, world: true, coordinator: true, addresses: true, listener: true, allgather: true },
  ...{ token: true, key: true, encrypt: true, host: true, advertise: true, ports: true },
  ...{ timeout: true, signal: true, stallTimeout: true, sharedMemory: true, minWorld: true },
};

export function settingsOf(options: JoinOptions, env: Environment): JoinSettings {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(NAMES, name));
  if (unknown)
    throw new SilvicError("config", `join has no option "${unknown}"; it takes ${Object.keys(NAMES).join(", ")}`);
  const { minWorld = readCount(env, "SILVIC_MIN_WORLD") } = options;
  if (minWorld !== undefined && !(Number.isInteger(minWorld) && minWorld >= 1))
    throw new SilvicError("config", `minWorld must be a whole number from 1, not ${nameValue(minWorld)}`);
  const { identity, method, binding } = arrangementOf(options, env, minWorld !== undefined);
  const { rank } = identity;
  // The variables are also inherited by programs that a rank starts to run alone.
  const isAlone = method.by === "nobody" || (options.rank !== undefined && options.minWorld === undefined);
  if (method.by !== "newcomer" && !isAlone && minWorld! > identity.world)
    throw new SilvicError("config", `minWorld is ${minWorld}, which is more than the world of ${identity.world}`, {
      rank,
    });
  const {
    timeout = readDuration(env, "SILVIC_JOIN_TIMEOUT"),
    stallTimeout = readDuration(env, "SILVIC_STALL_TIMEOUT") ?? STALL_TIMEOUT_MS,
    sharedMemory = readSwitch(env, "SILVIC_SHARED_MEMORY") ?? true,
  } = options;
  if (typeof sharedMemory !== "boolean") {
    throw new SilvicError("config", `sharedMemory must be true or false, not ${nameValue(sharedMemory)}`, { rank });
  }
  const cores = readCount(env, "SILVIC_CORES");
  return {
    identity,
    method,
    binding,
    limits: { timeout: DEBUGGING ? Infinity : timeout, signal: options.signal },
    stallTimeout: DEBUGGING ? Infinity : checkDuration("stallTimeout", stallTimeout, rank),
    sharedMemory,
    minWorld: minWorld && (method.by === "newcomer" ? minWorld : Math.min(minWorld, identity.world)),
    traceFolder: readText(env, "SILVIC_TRACE"),
    cores: () => cores ?? sharedCores(),
  };
}
