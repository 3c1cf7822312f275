/**
 * How much processor this process may use. Its affinity, which a cpuset narrows, says on which cores; a cgroup's quota,
 * as `docker run --cpus` and Kubernetes' CPU limit set, says for how much of the time.
 */

import { availableParallelism } from "node:os";
import { cgroupsOf } from "./cgroups.js";

/** The cores that this process can keep busy without being throttled: a whole number, at least 1. */
export function usableCores(): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor(cpuQuota())));
}

/**
 * The tightest quota of this process's cgroup and those above it, in cores, which may be a fraction; `Infinity` without
 * one. All processes of the cgroup share it. `root` is where `/proc` and `/sys` lie.
 */
export function cpuQuota(root = "/"): number {
  const quotas = cgroupsOf("cpu", root).map((cgroup) => {
    const [time, period] =
      cgroup.version === 2
        ? cgroup.read("cpu.max").split(" ")
        : [cgroup.read("cpu.cfs_quota_us"), cgroup.read("cpu.cfs_period_us")];
    return Number(time) / Number(period);
  });
  // No limit is spelt "max" or -1.
  return Math.min(...quotas.filter((cores) => cores > 0));
}
