/** Ranks that take different routes, or read different memory, get an error and never a result. */

import { networkNamed } from "@silvic/sys/internal";
import { closing, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { sessionOf } from "../src/group.js";
import { localGroupsOver } from "../src/join.js";
import { failuresOf, onAll, settled } from "./groups.js";

const groupsOf = async (world) => (await localGroupsOver(Array(world).fill(networkNamed("native")), {})).map(closing);

describe.skipIf(!TRANSPORTS[0].sharedMemory)("over shared memory", () => {
  const mismatch = {
    code: "mismatch",
    message: expect.stringContaining("disagree on how to move the data of call"),
  };

  test.each([
    ["has no region", { region: undefined }],
    ["has another region", { region: 1 }],
    ["votes alone", { lent: true }],
  ])("a rank that %s is found out", async (_, belief) => {
    const groups = await groupsOf(3);
    const { calls } = sessionOf(groups[1]);
    calls.place({ ...calls.plans.placement, ...belief });
    for (const error of await failuresOf(groups, (group) => group.allreduce(new Float32Array(100_000))))
      expect(error).toMatchObject({ ...mismatch, peers: expect.arrayContaining([1]) });
  });

  test.each([false, true])(
    "ranks that pass different lent arrays, or different parts of one, get the sums, with background %s",
    async (background) => {
      await onAll(await groupsOf(3), async (group) => {
        const odd = group.rank % 2;
        const lent = [await group.alloc(Int32Array, 30_001), await group.alloc(Int32Array, 30_001)];
        const choices = [lent[odd].subarray(1), lent[0].subarray(odd, 20_000 + odd)];
        for (const array of choices) {
          for (const each of lent) each.fill(-7);
          expect(new Set(await group.allreduce(array.fill(group.rank + 1), { background }))).toEqual(new Set([6]));
        }
        // In place, it is `out` that the peers would read.
        const own = lent[0].subarray(0, 10_000).fill(group.rank + 1);
        const out = group.rank === 0 ? lent[0].subarray(0, 30_000) : undefined;
        const all = await group.allgather(own, { out, background });
        expect([all[0], all[10_000], all[20_000]]).toEqual([1, 2, 3]);
      });
    },
  );

  test("a rank that reads the array of a peer that has given the call up does not report success", async () => {
    const groups = await groupsOf(2);
    const arrays = await onAll(groups, (group) => group.alloc(Int32Array, 2 ** 21));
    const reading = settled(groups[1].allgather(arrays[1]));
    const lending = settled(groups[0].allgather(arrays[0].fill(5)));
    const [lender, reader] = groups.map((group) => sessionOf(group).calls.collectives);
    while (lender.advance(0));
    // Rank 0 has now sent all that the reader needs of it, and the reader has yet to copy.
    groups[0].abort("enough");
    arrays[0].fill(9);
    while (reader.advance(0));
    expect([await lending, await reading]).toMatchObject(Array(2).fill({ code: "aborted", peers: [0] }));
  });
});
