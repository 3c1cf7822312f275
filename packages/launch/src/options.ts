/** The options of `launch`, checked and completed with their defaults before anything starts. */

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { inspect } from "node:util";
import { shardOf, usableCores } from "@silvic/ring/internal/host";
import { LaunchError } from "./error.js";
import type { HostOptions } from "./hosts/options.js";

/** The options of `launch`. */
export interface LaunchOptions extends HostOptions {
  /**
   * The number of ranks, on all machines together. Default: the usable cores, or what `hosts` says. It is required with
   * `nodes`.
   */
  world?: number | undefined;
  /**
   * Environment variables for the ranks, added to this process's own. `undefined` removes a variable. With `hosts`,
   * only these and the `SILVIC_*` variables are sent.
   */
  env?: Record<string, string | undefined> | undefined;
  /** The ranks' working directory. Default: this process's. */
  cwd?: string | undefined;
  /** Whether printed lines start with their rank, as in `[3] `. Default: true. */
  prefix?: boolean | undefined;
  /** Called with each line of the ranks' output. If you give it, the lines are not printed. */
  onLine?:
    | ((output: {
        /** The rank that wrote the line. */
        rank: number;
        /** The stream that the rank wrote it to. */
        stream: "stdout" | "stderr";
        /** The text, without its line ending. */
        line: string;
      }) => void)
    | undefined;
  /** Whether each rank is restricted to its share of the cores. That needs Linux and `taskset`. Default: `cores`. */
  bind?: "cores" | "none" | undefined;
  /** How many times to start all ranks again after a failure. Default: 0. */
  restarts?: number | undefined;
  /** Called before each restart, with the failure and the number of the attempt that now begins. */
  onRestart?: ((failure: LaunchError, attempt: number) => void) | undefined;
  /**
   * The fewest ranks with which the job goes on after a rank fails. Each of the `restarts` then replaces one lost rank.
   * By default, the first failure stops all ranks.
   */
  minWorld?: number | undefined;
  /** Called, with `minWorld`, for each failure that the job survives. `replaced` says whether a new rank is started. */
  onLoss?: ((failure: LaunchError, replaced: boolean) => void) | undefined;
  /** The number of machines, each with a launcher of its own. Default: 1. */
  nodes?: number | undefined;
  /** Which of the `nodes` this machine is, from 0. It is required if there are several. */
  nodeRank?: number | undefined;
  /**
   * Where the ranks meet: `host:port` on node 0, or `file:PATH` on a shared file system. Default: a private file. It is
   * required with several `nodes`.
   */
  coordinator?: string | undefined;
  /** The time between SIGTERM and SIGKILL when ranks must stop, in milliseconds. Default: 5,000. */
  grace?: number | undefined;
  /** How long the whole job may run, including restarts, in milliseconds. Default: no limit. */
  timeout?: number | undefined;
  /** Whether rank 0 gets this process's stdin, if stdin is a pipe or a file. Default: false. */
  stdin?: boolean | undefined;
  /** Whether SIGUSR1 and SIGUSR2 to this process are passed on to the ranks. Default: false. */
  forwardSignals?: boolean | undefined;
  /** The rank that opens Node's debugger. Joins and calls then have no timeout on any rank. Default: none. */
  inspect?: number | undefined;
  /** The rank that opens Node's debugger, as with `inspect`, and waits for it before its first line. Default: none. */
  inspectBrk?: number | undefined;
  /** Stops the job when it aborts, and `launch` rejects with `aborted`. */
  signal?: AbortSignal | undefined;
}

export interface LaunchSettings {
  world: number;
  /** The ranks of this machine are `firstRank` and the `localWorld - 1` that follow. */
  firstRank: number;
  localWorld: number;
  env: NodeJS.ProcessEnv;
  cwd: string;
  prefix: boolean;
  bind: "cores" | "none";
  restarts: number;
  minWorld: number | undefined;
  coordinator: string | undefined;
  grace: number;
  timeout: number;
  /** The rank to debug, and Node's flag for it. */
  debug: { rank: number; flag: string } | undefined;
}

export const USER_SIGNALS = ["SIGUSR1", "SIGUSR2"] as const;

/** Enough to write a checkpoint, and less than the 10 s that `docker stop` allows the launcher itself. */
export const DEFAULT_GRACE_MS = 5_000;

/** Ranks and worlds are u32 on the wire. */
const LARGEST_COUNT = 2 ** 32 - 1;

/** Far more processes than one machine can use, so a larger number is a slip that would exhaust it. */
export const LARGEST_LOCAL_WORLD = 4096;

export function checkOptions(options: LaunchOptions): LaunchSettings {
  const { nodes = 1, nodeRank = 0, coordinator, restarts = 0, prefix = true, bind = "cores" } = options;
  const { hosts, grace = DEFAULT_GRACE_MS, timeout = Infinity } = options;
  // The hosts' cores are not known yet. The options are checked again once they are.
  const { world = hosts ? LARGEST_COUNT : usableCores() } = options;

  if (hosts && (nodes !== 1 || nodeRank !== 0))
    throw new LaunchError("config", "give --hosts, to start every host from here, or --nodes, but not both");
  checkInteger("the number of nodes", nodes, 1, LARGEST_COUNT);
  if (nodes > 1) {
    const needs = (what: string): LaunchError => new LaunchError("config", `a job on ${nodes} nodes needs ${what}`);
    if (coordinator === undefined) throw needs("a coordinator (--coordinator): host:port on node 0, or file:PATH");
    if (options.nodeRank === undefined) throw needs(`this node's rank (--node-rank), from 0 to ${nodes - 1}`);
    if (options.world === undefined) throw needs("a world (-n): the number of ranks on all nodes together");
  }
  checkInteger("the node rank", nodeRank, 0, nodes - 1);
  checkInteger("the world", world, nodes, LARGEST_COUNT);
  checkInteger("the number of restarts", restarts, 0, LARGEST_COUNT);
  if (options.minWorld !== undefined)
    checkInteger("the minimum number of ranks (--min-world)", options.minWorld, 1, world);
  checkTime("the grace period", grace);
  checkTime("the timeout", timeout);
  if (bind !== "cores" && bind !== "none") throw wrong("bind", '"cores" or "none"', bind);
  if (coordinator !== undefined && !isCoordinator(coordinator)) {
    throw wrong("the coordinator", "host:port, [IPv6]:port or file:PATH", coordinator);
  }
  for (const name of ["onLine", "onRestart", "onLoss"] as const) {
    if (options[name] !== undefined && typeof options[name] !== "function")
      throw wrong(name, "a function", options[name]);
  }

  const { start, end } = shardOf(world, nodeRank, nodes);
  if (!hosts) checkInteger("the number of ranks on one machine", end - start, 1, LARGEST_LOCAL_WORLD);
  const cwd = resolve(options.cwd ?? ".");
  if (!isDirectory(cwd)) throw new LaunchError("config", `cannot run in ${cwd}: no such directory`);
  const env = { ...process.env, ...options.env };
  return {
    world,
    firstRank: start,
    localWorld: end - start,
    env,
    cwd,
    prefix,
    bind,
    restarts,
    minWorld: options.minWorld,
    coordinator,
    grace,
    timeout,
    debug: debugOf(options, world),
  };
}

function debugOf({ inspect, inspectBrk }: LaunchOptions, world: number): LaunchSettings["debug"] {
  const rank = inspect ?? inspectBrk;
  if (rank === undefined) return undefined;
  if (inspect !== undefined && inspectBrk !== undefined) {
    throw new LaunchError("config", "only one rank can be inspected: give --inspect or --inspect-brk, not both");
  }
  checkInteger("the rank to inspect", rank, 0, world - 1);
  return { rank, flag: inspect === undefined ? "--inspect-brk" : "--inspect" };
}

function isCoordinator(text: string): boolean {
  if (/^file:./.test(text)) return true;
  const port = Number(/^(?:\[[^\s\]]+\]|[^\s:/[\]]+):(\d+)$/.exec(text)?.[1]);
  return port >= 1 && port <= 65535;
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function checkInteger(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const range = most === LARGEST_COUNT && !(value > most) ? `of at least ${least}` : `from ${least} to ${most}`;
  throw wrong(name, `a whole number ${range}`, value);
}

export function checkTime(name: string, value: number): void {
  if (typeof value !== "number" || !(value >= 0)) throw wrong(name, "0 or more milliseconds", value);
}

export function wrong(name: string, expected: string, value: unknown): LaunchError {
  return new LaunchError("config", `${name} must be ${expected}, not ${inspect(value)}`);
}
