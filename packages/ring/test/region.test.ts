/** The region through which three to eight ranks of one host reduce. Each test starts on a fresh group. */

import { localGroupsOver } from "@silvic/ring/internal";
import { networkNamed } from "@silvic/sys/internal";
import { closing, reports, startRanks, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { groupsOf, onAll } from "./groups.js";

const filled = (value) => new Float32Array(100_000).fill(value);
const valuesIn = (arrays) => arrays.map((array) => [...new Set(array)]);

describe.each(TRANSPORTS.filter(({ sharedMemory }) => sharedMemory))("over $name", (transport) => {
  test.each([3, 4, 8])(
    "%i ranks that await their first large calls at different points get the sums",
    async (world) => {
      const sums = await onAll(await groupsOf(world, transport), async (group) => {
        const calls = [group.allreduce(filled(1)), group.allreduce(filled(10))];
        await calls[Math.min(group.rank, 1)];
        return valuesIn(await Promise.all([...calls, group.allreduce(filled(100))]));
      });
      expect(sums).toEqual(Array(world).fill([[world], [10 * world], [100 * world]]));
    },
  );

  test("so do processes, of which one makes its third call the moment that its first ends", async () => {
    const source = `
      const group = await ring.join();
      const reduce = (value) => group.allreduce(new Float32Array(100_000).fill(value));
      const { subscribe } = await import("node:diagnostics_channel");
      const calls = [reduce(1), reduce(10)];
      const third = () => (calls[2] ??= reduce(100));
      if (rank === 0) subscribe("silvic:call:end", third);
      await calls[1];
      third();
      report((await Promise.all(calls)).map((array) => [...new Set(array)]));
      await group.close();`;
    expect(await reports(startRanks(3, source, { env: transport.env }))).toEqual(Array(3).fill([[3], [30], [300]]));
  });

  test("one rank may queue the calls that the others await one by one", async () => {
    const sums = await onAll(await groupsOf(3, transport), async (group) => {
      const first = group.allreduce(filled(1));
      if (group.rank > 0) await first;
      return valuesIn(await Promise.all([first, group.allreduce(filled(2))]));
    });
    expect(sums).toEqual(Array(3).fill([[3], [6]]));
  });

  test("if one rank cannot map it, all ranks reduce over their links", async () => {
    const native = networkNamed("native");
    const unable = { ...native, sharedMemory: { ...native.sharedMemory, openArray: () => undefined } };
    await onAll((await localGroupsOver([native, unable, native], {})).map(closing), async (group) => {
      expect(valuesIn([await group.allreduce(filled(1))])).toEqual([[3]]);
      expect(group.stats().bytesSent).toBeGreaterThan(400_000);
    });
  });

  test("300 queued calls go through one region, of which each rank makes one part", async () => {
    const native = networkNamed("native");
    let parts = 0;
    const createArray = (bytes) => (parts++, native.sharedMemory.createArray(bytes));
    const network = { ...native, sharedMemory: { ...native.sharedMemory, createArray } };
    await onAll((await localGroupsOver(Array(4).fill(network), {})).map(closing), async (group) => {
      const calls = Array.from({ length: 300 }, (_, call) => group.allreduce(new Float32Array(8192).fill(call)));
      expect(valuesIn(await Promise.all(calls))).toEqual(calls.map((_, call) => [4 * call]));
      expect(group.stats().bytesSent).toBeLessThan(300 * 1000);
    });
    expect(parts).toBe(4);
  });
});
