import { localGroups } from "@silvic/ring";
import {
  closing,
  ELEMENTS,
  evenChunks,
  hasNative,
  operatorsOf,
  Random,
  randomAction,
  randomArray,
} from "@silvic/testkit";
import { reduced, reports, startRanks, TRANSPORTS, valuesOf } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { groupsOf, onAll } from "./groups.js";

const MIXED = {
  name: "a mix of back ends",
  backend: (rank) => (rank % 3 === 1 ? "portable" : "native"),
  sharedMemory: true,
};
const sameBytes = (a, b) =>
  Buffer.from(a.buffer, a.byteOffset, a.byteLength).equals(Buffer.from(b.buffer, b.byteOffset, b.byteLength));

/** Each rank decides for itself whether to await a call before it makes the next. */
async function runProgram(groups, random, actions) {
  const awaits = groups.map(() => actions.map(() => random.chance(0.5)));
  const wrong = await onAll(groups, async (group, at) => {
    const results = [];
    for (const [index, action] of actions.entries()) {
      results.push(action.run(group));
      if (awaits[at][index]) await results.at(-1);
    }
    return (await Promise.all(results)).flatMap((right, index) =>
      right ? [] : [`rank ${group.rank}: ${actions[index].name}`],
    );
  });
  expect(wrong.flat()).toEqual([]);
}

describe.each([...TRANSPORTS, ...(hasNative ? [MIXED] : [])])("over $name", (transport) => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    "allreduce and the allgathers are right on %i ranks at awkward lengths",
    async (world) => {
      const groups = await groupsOf(world, transport);
      for (const length of [0, 1, world - 1, 1_000_003]) {
        const pattern = new Int32Array(length);
        for (let at = 0; at < length; at++) pattern[at] = at % 1009;
        const times = (factor) => {
          const array = new Float32Array(length);
          for (let at = 0; at < length; at++) array[at] = pattern[at] * factor;
          return array;
        };
        const [inputs, sum] = [groups.map(({ rank }) => times(rank + 1)), times((world * (world + 1)) / 2)];
        await onAll(groups, async (group) => {
          expect(sameBytes(await group.allreduce(inputs[group.rank].slice()), sum)).toBe(true);
          const { start, end } = group.shard(length);
          const own = sum.subarray(start, end);
          expect(sameBytes(await group.allgather(own, { counts: evenChunks(length, world) }), sum)).toBe(true);
          expect(
            sameBytes(Buffer.concat((await group.allgatherv(own)).map(({ buffer }) => Buffer.from(buffer))), sum),
          ).toBe(true);
        });
      }
    },
  );

  test("every type and operator gives the oracle's bits, by the small algorithm and by the large", async () => {
    const groups = await groupsOf(3, transport);
    const random = new Random(2);
    for (const element of ELEMENTS) {
      for (const op of operatorsOf(element)) {
        for (const length of [37, 4200 / new element.Array(0).BYTES_PER_ELEMENT]) {
          const inputs = groups.map(() => randomArray(random, element, length));
          const wanted = valuesOf(element, reduced(element, op, inputs, evenChunks(length, 3))).join();
          const results = await onAll(groups, (group) =>
            group.allreduce(inputs[group.rank], { op, dtype: element.dtype }),
          );
          for (const result of results)
            expect(valuesOf(element, result).join(), `${op} of ${element.name}`).toBe(wanted);
        }
      }
    }
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9])(
    "random programs agree with the oracle on %i ranks and on subgroups",
    async (world) => {
      const groups = await groupsOf(world, transport);
      const random = new Random(world * 100 + transport.name.length);
      const program = (size) =>
        Array.from({ length: 16 }, () => randomAction(random, size, random.pick([60, 6000, 50_000])));
      const halves = await onAll(groups, (group) => group.split({ color: group.rank % 2, order: -group.rank }));
      const teams = [groups, ...[0, 1].map((color) => halves.filter((_, rank) => rank % 2 === color))].filter(
        ({ length }) => length > 0,
      );
      await Promise.all(teams.map((team) => runProgram(team, random, program(team.length))));
    },
  );

  test.each([2, 3])("so do calls of many segments, on %i ranks", async (world) => {
    const groups = await groupsOf(world, transport);
    const random = new Random(world);
    const element = ELEMENTS.find(({ name }) => name === "Float64Array");
    const names = [
      "allreduce",
      "allreduceList",
      "reduce",
      "reduceScatter",
      "broadcast",
      "allgather",
      "gather",
      "scatter",
      "alltoall",
      "shift",
    ];
    await runProgram(
      groups,
      random,
      names.map((name) => randomAction(random, world, 2_000_000, name, element)),
    );
  });
});

describe.each(TRANSPORTS)("in real processes over $name", ({ env, name }) => {
  test("three ranks get the same sums, on the transport that was asked for", async () => {
    const source = `
      const group = await ring.join();
      const array = await group.allreduce(Float64Array.from({ length: 1_000_003 }, (_, at) => at * (rank + 1)));
      const { links } = group.describe();
      report([array.every((value, at) => value === at * 6), links.map((link) => link.transport), group.localRank, group.localWorld]);
      await group.close();`;
    const transport = name === "shared memory" ? "shm" : "tcp";
    expect(await reports(startRanks(3, source, { env }))).toEqual(
      [0, 1, 2].map((rank) => [true, [transport, transport], rank, 3]),
    );
  });
});

test.skipIf(!hasNative)("processes on different back ends share a ring, and get the same bits", async () => {
  const source = `
    const group = await ring.join();
    const array = await group.allreduce(Float32Array.from({ length: 1_000_003 }, (_, at) => Math.sin(at * (rank + 1))));
    report([group.describe().backend, (await import("node:crypto")).createHash("sha1").update(array).digest("hex")]);`;
  const mixed = await reports(
    startRanks(3, source, (rank) => ({ env: { SILVIC_BACKEND: rank === 1 ? "portable" : "native" } })),
  );
  expect(mixed.map(([backend]) => backend)).toEqual(["native", "portable", "native"]);
  expect(new Set(mixed.map(([, digest]) => digest)).size).toBe(1);
});

test("localGroups runs on the back end of this process", async () => {
  const groups = (await localGroups(3)).map(closing);
  expect(await onAll(groups, (group) => group.allreduce(group.rank, { op: "avg" }))).toEqual([1, 1, 1]);
});
