/** How much memory the system would still give this process. Caches that it would drop for that count as free. */

import { freemem, totalmem } from "node:os";
import { type Cgroup, cgroupsOf } from "./cgroups.js";

const FILES = {
  1: { limit: "memory.limit_in_bytes", used: "memory.usage_in_bytes", cache: /^total_(?:in)?active_file (\d+)$/gm },
  2: { limit: "memory.max", used: "memory.current", cache: /^(?:in)?active_file (\d+)$/gm },
};

/** `Infinity` if nothing is known. `root` is where `/proc` and `/sys` lie. */
export function freeBytes(root = "/"): number {
  // Only on Linux does `freemem` count the caches. macOS and Windows also page other programs out to make room.
  const host = process.platform === "linux" ? freemem() : totalmem();
  return Math.min(host || Infinity, ...cgroupsOf("memory", root).map(roomIn));
}

/** `process.availableMemory` would count a container's page cache as used. */
function roomIn(cgroup: Cgroup): number {
  const { limit, used, cache } = FILES[cgroup.version];
  // No limit is spelt "max", or is a huge number.
  const most = Number(cgroup.read(limit));
  if (!most) return Infinity;
  const cached = [...cgroup.read("memory.stat").matchAll(cache)].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
  return Math.max(0, most - Number(cgroup.read(used)) + cached);
}
