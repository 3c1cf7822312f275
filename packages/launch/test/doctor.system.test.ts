/** `silvic doctor`: its report of a real job, and its sentences for what cannot be arranged on one host. */

import { localGroups } from "@silvic/ring";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Examination, examine, type LinkFacts } from "../src/doctor/examine.js";
import { findings } from "../src/doctor/findings.js";
import { SILVIC, silvicRun, start } from "./jobs.js";

const env = (more: NodeJS.ProcessEnv) => ({ env: { ...process.env, ...more } });

test("rank 0 reports every rank and link, once", async () => {
  const job = silvicRun(["-n", "3", "--no-prefix", SILVIC, "doctor"], env({ SILVIC_BACKEND: "portable" }));
  const { status, stdout, stderr } = await job.ended;
  expect(status, stderr).toBe(0);
  const ranks = [...stdout.matchAll(/^(\d) +\S+ +(127\.0\.0\.1:\d+) +portable +tcp$/gm)];
  expect(ranks.map(([, rank]) => rank)).toEqual(["0", "1", "2"]);
  expect(new Set(ranks.map(([, , address]) => address)).size).toBe(3);
  expect(stdout.match(/^\d -> \d(?= +[\d.]+ [µm]?s +[\d.]+ [MG]B\/s$)/gm)).toEqual(["0 -> 1", "1 -> 2", "2 -> 0"]);
  expect(stdout).toContain("was right on every rank");
  expect(stdout).toMatch(/portable back end.* runs on ranks 0, 1 and 2/);
});

test("started alone it says so, and a job that cannot form gets the cause and what to check", async () => {
  const doctor = (more: NodeJS.ProcessEnv) => start([process.execPath, SILVIC, "doctor"], env(more)).ended;
  expect(await doctor({})).toMatchObject({ status: 0, stdout: expect.stringContaining("This job has only one rank") });
  // The back end is named, so that a machine with no addon adds no warning.
  expect(await doctor({ WORLD_SIZE: "2", SILVIC_BACKEND: "portable" })).toMatchObject({
    status: 2,
    stderr: "silvic: WORLD_SIZE is set, but RANK is not\n",
  });
  const half = silvicRun([
    "-n",
    "1",
    "env",
    "SILVIC_WORLD=2",
    "SILVIC_JOIN_TIMEOUT=200ms",
    process.execPath,
    SILVIC,
    "doctor",
  ]);
  expect(await half.ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Check that every rank was started"),
  });
});

test("an allreduce that is wrong in one element on one rank is caught", async () => {
  const groups = await localGroups(2);
  const allreduce = groups[1]!.allreduce.bind(groups[1]);
  Object.assign(groups[1]!, { allreduce: async (values: Float64Array) => (await allreduce(values))[1234]!++ });
  const [examination] = await Promise.all(
    groups.map((group) => examine(group, undefined).finally(() => group.close())),
  );
  expect(findings(examination!)[0]).toContain("wrong result on rank 1.");
});

test.each([
  ["for a moment raises no alarm", 1, []],
  ["every time raises one", Infinity, [expect.stringMatching(/from rank 1 .* to rank 0 .* is slow/)]],
])("a link that is slow %s", async (_, slowTimings, expected) => {
  const groups = await localGroups(2);
  // A clock that only sends move: a transfer takes 50 ms, and a hundred times that while rank 1's link is slow.
  let [now, timings] = [0, 0];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  for (const group of groups) {
    const send = group.send.bind(group);
    group.send = (bytes, options) => {
      if (group.rank === 1 && bytes.length === 0) timings++;
      if (bytes.length > 1) now += group.rank === 1 && timings < slowTimings ? 5000 : 50;
      return send(bytes, options);
    };
  }
  const [examination] = await Promise.all(groups.map((group) => examine(group, "x").finally(() => group.close())));
  expect(findings(examination).filter((sentence) => sentence.startsWith("The link "))).toEqual(expected);
  expect(timings).toBe(slowTimings === 1 ? 2 : 4);
});

/** A healthy ring with a rank on each of these hosts, but for the changes to its links. */
function ring(hosts: string, changes: Partial<LinkFacts>[] = [], rest: Partial<Examination> = {}): Examination {
  const ranks = [...hosts].map((host, rank) => {
    const localWorld = hosts.split(host).length - 1;
    return { rank, host, address: `10.0.0.1:${rank}`, backend: "native" as const, localWorld, cpus: 2 };
  });
  const links = ranks.map(({ rank: from, host }): LinkFacts => {
    const to = (from + 1) % ranks.length;
    if (host === hosts[to])
      return { from, to, transport: "shm", latencyMs: 0.01, bytesPerSecond: 9e9, ...changes[from] };
    return { from, to, transport: "tcp", latencyMs: 0.1, bytesPerSecond: 1e9, ...changes[from] };
  });
  return {
    launcher: "slurm",
    hasKey: true,
    ranks,
    links,
    allreduce: { bytes: 1, milliseconds: 1, wrongOn: [] },
    ...rest,
  };
}

const NARROW = { bytesPerSecond: 12e6 };

test.each<[string, Examination, RegExp[]]>([
  ["wires beside shared memory", ring("aabb"), []],
  [
    "one narrow link",
    ring("abc", [{}, NARROW]),
    [/from rank 1 \(b.* to rank 2 \(c.* is slow: 12 MB\/s, where .* 1 GB\/s/],
  ],
  ["a narrow link of two", ring("ab", [NARROW]), [/from rank 0 .* is slow/]],
  ["only narrow links", ring("ab", [NARROW, NARROW]), [/less than gigabit/]],
  ["a late link", ring("ab", [{}, { latencyMs: 30 }]), [/from rank 1 .* answers late: 30 ms, where .* 100 µs/]],
  ["a crowded host", ring("aaab"), [/^a runs 3 ranks on 2 CPUs/]],
  ["TCP within a host", ring("aabb", [{ transport: "tcp" }]), [/from rank 0 .* same host/]],
  ["no key", ring("ab", [], { hasKey: false }), [/SILVIC_KEY is not set/]],
])("the findings for %s", (_, examination, expected) => {
  expect(findings(examination)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  ["on (TLS 1.3)", { SILVIC_ENCRYPT: "1", SILVIC_KEY: "a key for this test" }],
  ["off", { SILVIC_KEY: "a key for this test" }],
])("it says that encryption is %s", async (state, variables) => {
  const { status, stdout } = await silvicRun(["-n", "2", SILVIC, "doctor"], env(variables)).ended;
  expect([status, stdout]).toEqual([0, expect.stringContaining(`encryption: ${state}\n`)]);
});
