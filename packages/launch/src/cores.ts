/**
 * Spreading ranks over the cores that this process may use. A *CPU* is what Linux schedules on; a *core* is the CPUs
 * that are hyperthreads of one another.
 */

import { spawnSync } from "node:child_process";
import { shardOf, usableCores } from "@silvic/ring/internal/host";
import { readIfThere } from "./notes.js";
import type { LaunchSettings } from "./options.js";
import { type Command, findOnPath } from "./program.js";

type Cpus = readonly number[];

export interface CoreShares {
  /** How many CPUs the ranks of this machine can keep busy between them, which a quota may make fewer than they get. */
  cpuCount: number;
  /** What to start, for each local rank. */
  commands: Command[];
}

/** `taskset` answers within milliseconds, or not at all. */
const PROBE_TIMEOUT_MS = 10_000;

export function shareCores(command: Command, settings: LaunchSettings): CoreShares {
  const cores = groupIntoCores(allowedCpus(), readIfThere);
  const shares = settings.bind === "cores" ? spread(cores, settings.localWorld) : undefined;
  const taskset = shares && workingTaskset(cores.flat(), settings);
  return {
    cpuCount: usableCores(),
    commands: taskset
      ? shares.map((cpus) => [taskset, "-c", cpus.join(","), ...command])
      : Array.from({ length: settings.localWorld }, () => command),
  };
}

/** Those that this process may run on; none where the system does not say. */
export function allowedCpus(): number[] {
  return parseCpuList(/^Cpus_allowed_list:(.*)$/m.exec(readIfThere("/proc/self/status"))?.[1] ?? "");
}

/**
 * Each rank's CPUs: whole cores while there are enough, then hyperthreads, then one CPU for several neighbours.
 * Undefined where binding gains nothing, or would load some CPUs more than others with no way to even it out.
 */
export function spread(cores: readonly Cpus[], ranks: number): Cpus[] | undefined {
  const cpus = cores.flat();
  if (ranks === 1 || cpus.length <= 1) return undefined;
  if (ranks > cpus.length) {
    if (ranks % cpus.length !== 0) return undefined;
    return cpus.flatMap((cpu) => Array.from({ length: ranks / cpus.length }, () => [cpu]));
  }
  const units = ranks <= cores.length ? cores : cpus.map((cpu) => [cpu]);
  return Array.from({ length: ranks }, (_, rank) => {
    const { start, end } = shardOf(units.length, rank, ranks);
    return units.slice(start, end).flat();
  });
}

/** The online CPUs among `allowed`, by core, socket after socket. `read` gives a file's text, or "" if there is none. */
export function groupIntoCores(allowed: Cpus, read: (path: string) => string): Cpus[] {
  const online = new Set(parseCpuList(read("/sys/devices/system/cpu/online")));
  const cores = new Map<number, { socket: number; cpus: number[] }>();
  for (const cpu of allowed) {
    if (online.size > 0 && !online.has(cpu)) continue;
    const topology = `/sys/devices/system/cpu/cpu${cpu}/topology`;
    const firstSibling = parseCpuList(read(`${topology}/thread_siblings_list`))[0] ?? cpu;
    const core = cores.get(firstSibling) ?? { socket: Number(read(`${topology}/physical_package_id`)), cpus: [] };
    core.cpus.push(cpu);
    cores.set(firstSibling, core);
  }
  return [...cores.values()].sort((a, b) => a.socket - b.socket).map((core) => core.cpus);
}

/** The CPUs in a list such as `0-3,8`; none if the text is not such a list. */
export function parseCpuList(text: string): number[] {
  const cpus: number[] = [];
  for (const range of text.trim().split(",")) {
    const [, first, last = first] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(range) ?? [];
    if (first === undefined) return [];
    for (let cpu = Number(first); cpu <= Number(last); cpu++) cpus.push(cpu);
  }
  return cpus;
}

/** Tried once, because some sandboxes forbid setting affinity and some builds of BusyBox lack `-c`. */
function workingTaskset(cpus: Cpus, settings: LaunchSettings): string | undefined {
  const taskset = findOnPath("taskset", settings);
  if (taskset === undefined) return undefined;
  const probe = spawnSync(taskset, ["-c", cpus.join(","), "/bin/sh", "-c", ":"], {
    stdio: "ignore",
    timeout: PROBE_TIMEOUT_MS,
  });
  return probe.status === 0 ? taskset : undefined;
}
