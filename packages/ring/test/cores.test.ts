import { folderWith } from "@silvic/testkit";
import { expect, test } from "vitest";
import { cpuQuota } from "../src/host/cores.js";

const quotaAmong = (files) => cpuQuota(folderWith(files));

const v2 = (top = "/", at = "/cg") => `30 25 0:26 ${top} ${at} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate`;
const v1 = (top, at, controllers) => `37 36 0:33 ${top} ${at} rw,relatime - cgroup cgroup rw,${controllers}`;
const limit = (folder, time, period = 100_000) => ({
  [`${folder}/cpu.cfs_quota_us`]: time,
  [`${folder}/cpu.cfs_period_us`]: period,
});

test.each([
  ["its own", { "cg/pod/cpu.max": "400000 100000", "cg/pod/box/cpu.max": "150000 100000" }, 1.5],
  ["a parent's", { "cg/pod/cpu.max": "25000 50000", "cg/pod/box/cpu.max": "max 100000" }, 0.5],
  ["not a sibling's", { "cg/pod/other/cpu.max": "100000 100000", "cg/pod/box/cpu.max": "max 100000" }, Infinity],
])("in cgroup v2, the tightest quota on the way to the root counts: %s", (_, files, cores) => {
  expect(quotaAmong({ "proc/self/cgroup": "0::/pod/box", "proc/self/mountinfo": v2(), ...files })).toBe(cores);
});

test("in cgroup v1, the quota is the cpu controller's, beside an empty v2 hierarchy", () => {
  const mounts = [v1("/", "/cg/cpuset", "cpuset"), v1("/", "/cg/cpu", "cpu,cpuacct"), v2("/", "/cg/unified")];
  const files = {
    "proc/self/cgroup": "3:cpuset:/other\n2:cpu,cpuacct:/job/step\n0::/",
    "proc/self/mountinfo": mounts.join("\n"),
    ...limit("cg/cpu", -1),
    ...limit("cg/cpu/job", 300_000),
    ...limit("cg/cpu/job/step", -1),
    ...limit("cg/cpu/other", 100_000),
  };
  expect(quotaAmong(files)).toBe(3);
});

test("a container that is shown only its own cgroup finds its quota, with or without a cgroup namespace", () => {
  expect(quotaAmong({ "proc/self/cgroup": "0::/", "proc/self/mountinfo": v2(), "cg/cpu.max": "200000 100000" })).toBe(
    2,
  );
  const files = {
    "proc/self/cgroup": "1:cpu:/docker/a\\x2db",
    "proc/self/mountinfo": v1("/docker/a\\134x2db", "/my\\040cg", "cpu"),
    ...limit("my cg", 250_000),
  };
  expect(quotaAmong(files)).toBe(2.5);
  expect(quotaAmong({ ...files, "proc/self/cgroup": "1:cpu:/docker/another" })).toBe(Infinity);
});

test("a system without cgroups has no quota", () => {
  expect(quotaAmong({})).toBe(Infinity);
});
