/**
 * The cores that a host's ranks have between them, where no launcher says. A rank's own affinity does not tell, as it
 * may have been bound to one core of many. Its cgroup's cpuset and quota hold for the whole container or job.
 */

import { cpus } from "node:os";
import { join } from "node:path";
import { readIfThere } from "./cgroups.js";
import { cpuQuota } from "./cores.js";

let known: number | undefined;

/** Under a quota it may be a fraction. */
export function sharedCores(): number {
  return (known ??= coresUnder("/"));
}

/** `root` is where `/proc` and `/sys` lie. */
export function coresUnder(root: string): number {
  return Math.min(cpusetSize(root) ?? (cpus().length || Infinity), cpuQuota(root));
}

function cpusetSize(root: string): number | undefined {
  const read = (...path: string[]): string => readIfThere(root, ...path).trim();
  const own = read("/proc/self/cpuset");
  // Versions 2 and 1. A container may be shown its own cgroup at the top, whatever its path on the host.
  const files = [own, "/"].flatMap((cgroup) => [
    join(cgroup, "cpuset.cpus.effective"),
    join("cpuset", cgroup, "cpuset.effective_cpus"),
  ]);
  const list = files.map((file) => read("/sys/fs/cgroup", file)).find(Boolean);
  return list?.split(",").reduce((count, range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return count + last - first + 1;
  }, 0);
}
