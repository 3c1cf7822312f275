import { readFileSync } from "node:fs";
import { Program, TRANSPORTS } from "@silvic/testkit";
import { expect, test } from "vitest";

test("arrays from alloc that would take more mappings than a process can have are ordinary ones, and right", async ({
  skip,
}) => {
  skip(!TRANSPORTS[0].sharedMemory, "it needs shared memory");
  const limit = Number(readFileSync("/proc/sys/vm/max_map_count", "utf8"));
  skip(limit > 300_000, "this system's limit would take too much memory to reach");
  // Each alloc among 16 ranks of one process takes 512 mappings.
  const source = `
    const [groups, kept] = [await ring.localGroups(16), []];
    while (kept.length < ${limit / 500}) kept.push(await Promise.all(groups.map((group) => group.alloc(Int32Array, 8192))));
    const sums = [];
    for (const arrays of [kept[0], kept.at(-1)])
      sums.push(...(await Promise.all(groups.map((group) => group.allreduce(arrays[group.rank].fill(1))))));
    report([...new Set(sums.flatMap((sum) => [...sum]))]);`;
  expect(await new Program(source, { env: TRANSPORTS[0].env }).next()).toEqual([16]);
});

test("an allreduce is right on both sides of the largest size that goes through the region", async ({ skip }) => {
  skip(!TRANSPORTS[0].sharedMemory, "it needs shared memory");
  const source = `
    const groups = await ring.localGroups(3);
    const arrays = groups.map(() => Buffer.alloc(2 ** 28 + 1));
    for (const length of [2 ** 28, 2 ** 28 + 1]) {
      const before = groups[0].stats().bytesSent;
      const sums = await Promise.all(groups.map((group) => group.allreduce(arrays[group.rank].subarray(0, length).fill("\\x01\\x02\\x03"))));
      const wanted = Buffer.alloc(length, "\\x03\\x06\\x09");
      report([sums.every((sum) => sum.equals(wanted)), groups[0].stats().bytesSent - before > length]);
    }`;
  const program = new Program(source, { env: TRANSPORTS[0].env });
  expect([await program.next(), await program.next()]).toEqual([
    [true, false],
    [true, true],
  ]);
});
