/** Finding the cgroups whose limits hold for this process. `root` is where `/proc` and `/sys` lie. */

import { readFileSync } from "node:fs";
import { join, posix } from "node:path";

export interface Cgroup {
  version: 1 | 2;
  /** The text of one of its files; empty if there is none. */
  read(name: string): string;
}

/** This process's cgroup and those above it, in each hierarchy that may have the controller. */
export function cgroupsOf(controller: "cpu" | "memory", root: string): Cgroup[] {
  const memberships = readIfThere(root, "/proc/self/cgroup");
  return mountsOf(controller, readIfThere(root, "/proc/self/mountinfo")).flatMap(({ version, top, mountPoint }) => {
    const line =
      version === 2 ? /^0::(.*)$/m : new RegExp(`^\\d+:(?:[^:\\n]*,)?${controller}(?:,[^:\\n]*)?:(.*)$`, "m");
    const own = line.exec(memberships)?.[1];
    const steps = own === undefined ? [".."] : posix.relative(top, own).split("/").filter(Boolean);
    if (steps[0] === "..") return [];
    return Array.from({ length: steps.length + 1 }, (_, depth) => ({
      version,
      read: (name: string) => readIfThere(root, mountPoint, ...steps.slice(0, depth), name),
    }));
  });
}

export function readIfThere(...path: string[]): string {
  try {
    return readFileSync(join(...path), "utf8");
  } catch {
    return "";
  }
}

interface Mount {
  version: 1 | 2;
  /** The cgroup that is seen at `mountPoint`. A container is often shown only its own. */
  top: string;
  mountPoint: string;
}

function mountsOf(controller: string, mountinfo: string): Mount[] {
  const unescaped = (path: string): string =>
    path.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
  const lines = mountinfo.matchAll(/^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$/gm);
  return [...lines]
    .filter(([, , , type, options]) => type === "cgroup2" || options!.split(",").includes(controller))
    .map(([, top, mountPoint, type]) => ({
      version: type === "cgroup2" ? 2 : 1,
      top: unescaped(top!),
      mountPoint: unescaped(mountPoint!),
    }));
}
