/** What a rank takes from the process and the machine that it runs in. */

import { folderWith, Program, reports, startRanks } from "@silvic/testkit";
import { expect, test } from "vitest";
import { coresUnder } from "../src/host/shared-cores.js";

test("a helper that a rank starts cannot take that rank, and is told how to run alone", async () => {
  const source = `
    const { execFileSync } = await import("node:child_process");
    const script = 'import("@silvic/ring").then(({ join }) => join()).then((group) => group.world, String).then(console.log)';
    const helper = (env) => execFileSync(process.execPath, ["-e", script], { env: { ...process.env, ...env } }).toString();
    const group = await ring.join();
    report(rank === 0 ? [helper(), helper({ SILVIC_RANK: "0", SILVIC_WORLD: "1" })] : []);
    await group.barrier();
    await group.close();
    report(helper());`;
  const ranks = startRanks(2, source);
  const [refused, alone] = (await reports(ranks))[0];
  expect(refused).toMatch(/inherited its rank from process \d+.*SILVIC_WORLD=1/);
  expect(alone).toBe("1\n");
  // With no group open, the parent is only a wrapper.
  expect(await reports(ranks)).toEqual(["2\n", "2\n"]);
});

test("SILVIC_BACKEND is trimmed, as the other variables are", async () => {
  expect(await new Program("report(sys.backend())", { env: { SILVIC_BACKEND: " portable " } }).next()).toBe("portable");
});

test.each([
  ["its cpuset", "max 100000", 5],
  ["its quota", "150000 100000", 1.5],
])("the cores that a container's ranks share are those of %s", (_, quota, cores) => {
  const files = {
    "proc/self/cpuset": "/job",
    "proc/self/cgroup": "0::/job",
    "proc/self/mountinfo": "1 0 0:1 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw",
    "sys/fs/cgroup/job/cpuset.cpus.effective": "0-3,8",
    "sys/fs/cgroup/job/cpu.max": quota,
  };
  expect(coresUnder(folderWith(files))).toBe(cores);
});
