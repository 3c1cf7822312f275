/** Spreading ranks over cores. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { LaunchOptions } from "../dist/index.js";
import { groupIntoCores, parseCpuList, spread } from "../src/cores.js";
import { linesByRank, scratch, sh, SILVIC, start } from "./jobs.js";

/** Four cores of two hyperthreads, numbered as on x86. */
const CORES = [0, 1, 2, 3].map((core) => [core, core + 4]);

test.each([
  [2, "0,4,1,5 2,6,3,7"],
  [3, "0,4,1,5 2,6 3,7"],
  [4, "0,4 1,5 2,6 3,7"],
  [5, "0,4 1,5 2,6 3 7"],
  [8, "0 4 1 5 2 6 3 7"],
  [16, "0 0 4 4 1 1 5 5 2 2 6 6 3 3 7 7"],
  [1, undefined],
  [9, undefined],
])("%i ranks on four cores get %s", (ranks, expected) => {
  expect(spread(CORES, ranks)?.join(" ")).toBe(expected);
});

test("cores are made of allowed, online CPUs, socket after socket", () => {
  const read = (path: string): string => {
    const core = Number(/cpu(\d+)/.exec(path)?.[1]) % 4;
    if (path.endsWith("online")) return "0-6\n";
    return path.endsWith("physical_package_id") ? `${core % 2}\n` : `${core},${core + 4}\n`;
  };
  expect(groupIntoCores([1, 2, 3, 4, 5, 6, 7], read)).toEqual([[2, 6], [4], [1, 5], [3]]);
  expect(groupIntoCores([3, 5], () => "")).toEqual([[3], [5]]);
});

test("a CPU list reads back as the CPUs it was written from", () => {
  const ranges = fc.array(fc.tuple(fc.nat(4000), fc.nat(5)), { minLength: 1 });
  const property = fc.property(ranges, (list) => {
    const text = list.map(([first, more]) => (more === 0 ? first : `${first}-${first + more}`)).join();
    const cpus = list.flatMap(([first, more]) => Array.from({ length: more + 1 }, (_, i) => first + i));
    expect(parseCpuList(`\t${text}\n`)).toEqual(cpus);
  });
  fc.assert(property, { seed: 3 });
  for (const bad of ["", "a", "1,", "1-", "0-99999999999"]) expect(parseCpuList(bad)).toEqual([]);
});

const canBind = availableParallelism() > 1 && spawnSync("taskset", ["-p", String(process.pid)]).status === 0;

describe.runIf(canBind)("with taskset and several CPUs", () => {
  const REPORT = `
    while read name value; do
      if [ "$name" = Cpus_allowed_list: ]; then echo $value $SILVIC_CORES; fi
    done </proc/$$/status`;
  const allowed = (): number[] =>
    parseCpuList(/Cpus_allowed_list:(.*)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "");

  async function cpusOfTwoRanks(options: LaunchOptions): Promise<number[][]> {
    const lines = await linesByRank(["/bin/sh", "-c", REPORT], { ...options, world: 2 });
    return Object.values(lines).map(([line]) => parseCpuList(line.split(" ")[0]));
  }

  test("two ranks divide the allowed CPUs between them", async () => {
    const shares = await cpusOfTwoRanks({});
    expect(shares).toHaveLength(2);
    expect(shares.flat().sort((a, b) => a - b)).toEqual(allowed());
  });

  test("ranks are unbound when asked, or when taskset is not on PATH", async () => {
    expect(await cpusOfTwoRanks({ bind: "none" })).toEqual([allowed(), allowed()]);
    expect(await cpusOfTwoRanks({ env: { PATH: scratch() } })).toEqual([allowed(), allowed()]);
  });

  test("ranks stay on the launcher's own CPUs, and are told how many those are", async () => {
    const cpu = String(allowed().at(-1));
    const run = [process.execPath, SILVIC, "run", "-n", "2", "--no-prefix", ...sh(REPORT)];
    expect((await start(["taskset", "-c", cpu, ...run]).ended).stdout).toBe(`${cpu} 1\n${cpu} 1\n`);
  });

  const DEFAULT_WORLD = [process.execPath, SILVIC, "run", "--no-prefix", ...sh("echo $SILVIC_WORLD $SILVIC_CORES")];

  test("the default world keeps within a CPU set", async () => {
    expect((await start(["taskset", "-c", String(allowed()[0]), ...DEFAULT_WORLD]).ended).stdout).toBe("1 1\n");
  });

  test("the default world keeps within a CPU quota, rounded down", async ({ skip }) => {
    // In a mount namespace of its own, plain files stand in for those of the cgroup.
    const script = `
      for top in $(findmnt -nl -t cgroup,cgroup2 -o TARGET); do
        mount -t tmpfs none $top && cd $top || exit
        echo 150000 100000 >cpu.max; echo 150000 >cpu.cfs_quota_us; echo 100000 >cpu.cfs_period_us
      done
      [ -n "$top" ] && exec "$@"`;
    const limited = ["unshare", "--map-root-user", "--mount", ...sh(script), "sh"];
    if (spawnSync(limited[0], [...limited.slice(1), "true"]).status !== 0) skip("no cgroup, or no mount namespace");
    expect((await start([...limited, ...DEFAULT_WORLD]).ended).stdout).toBe("1 1\n");
  });
});
