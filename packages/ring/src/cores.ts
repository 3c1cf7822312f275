/**
 * How much processor this process may use. Its affinity, which a cpuset narrows, says on which cores; a cgroup's quota,
 * as `docker run --cpus` and Kubernetes' CPU limit set, says for how much of the time.
 */

import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, posix } from "node:path";

/** The cores that this process can keep busy without being throttled: a whole number, at least 1. */
export function usableCores(): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor(cpuQuota())));
}

/**
 * The tightest quota of this process's cgroup and those above it, in cores, which may be a fraction; `Infinity` without
 * one. All processes of the cgroup share it. `root` is where `/proc` and `/sys` lie.
 */
export function cpuQuota(root = "/"): number {
  const read = (...path: string[]): string => readIfThere(join(root, ...path));
  const cgroups = read("/proc/self/cgroup");
  let tightest = Infinity;
  for (const { version, top, mountPoint } of cpuMounts(read("/proc/self/mountinfo"))) {
    const own = (version === 2 ? /^0::(.*)$/m : /^\d+:(?:[^:\n]*,)?cpu(?:,[^:\n]*)?:(.*)$/m).exec(cgroups)?.[1];
    if (own === undefined) continue;
    const steps = posix.relative(top, own).split("/").filter(Boolean);
    if (steps[0] === "..") continue;
    for (let depth = steps.length; depth >= 0; depth--) {
      const folder = join(mountPoint, ...steps.slice(0, depth));
      const [time, period] =
        version === 2
          ? read(folder, "cpu.max").split(" ")
          : [read(folder, "cpu.cfs_quota_us"), read(folder, "cpu.cfs_period_us")];
      // No limit is spelt "max" or -1.
      const cores = Number(time) / Number(period);
      if (cores > 0) tightest = Math.min(tightest, cores);
    }
  }
  return tightest;
}

interface Mount {
  version: 1 | 2;
  /** The cgroup that is seen at `mountPoint`. A container is often shown only its own. */
  top: string;
  mountPoint: string;
}

/** The mounted cgroup hierarchies that can hold a quota. */
function cpuMounts(mountinfo: string): Mount[] {
  const unescaped = (path: string): string =>
    path.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
  const lines = mountinfo.matchAll(/^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$/gm);
  return [...lines]
    .filter(([, , , type, options]) => type === "cgroup2" || options!.split(",").includes("cpu"))
    .map(([, top, mountPoint, type]) => ({
      version: type === "cgroup2" ? 2 : 1,
      top: unescaped(top!),
      mountPoint: unescaped(mountPoint!),
    }));
}

function readIfThere(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
