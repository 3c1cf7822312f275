/** One set of promises for every side channel, and what is special to one over the caller's own all-gather. */

import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type SideChannel, sideChannel } from "../src/index.js";
import { connectStar } from "../src/star/star.js";
import { allOpen, error, failure, NETWORKS, ownAllgather, vacantAddress } from "@silvic/testkit/places";

type Open = (world: number, options?: { maxMessageBytes: number }) => Promise<SideChannel[]>;

const WAYS: [string, Open][] = [
  ...NETWORKS.map((network): [string, Open] => [
    `a ${network.name} star`,
    async (world, options) => {
      const coordinator = await vacantAddress();
      return allOpen(world, (rank) => connectStar(network, { rank, world, coordinator, ...options }));
    },
  ]),
  [
    "the caller's allgather",
    (world, options) => {
      const own = ownAllgather(world);
      return allOpen(world, async (rank) => sideChannel({ rank, world, allgather: own(rank), ...options }));
    },
  ],
];

describe.each(WAYS)("%s", (_, open) => {
  test.each([1, 3])("%i ranks get every part in rank order, from calls that are not awaited in turn", async (world) => {
    const channels = await open(world);
    const property = fc.asyncProperty(
      fc.array(fc.uint8Array(), { minLength: world, maxLength: world }),
      async (parts) => {
        const shortest = Math.min(...parts.map(({ length }) => length));
        const equal = parts.map((part) => part.slice(0, shortest));
        const results = channels.map((channel, rank) =>
          Promise.all([channel.allgatherv(parts[rank]!), channel.barrier(), channel.allgather(equal[rank]!)]),
        );
        const expected = [parts, undefined, Uint8Array.from(Buffer.concat(equal))];
        expect(await Promise.all(results)).toEqual(Array(world).fill(expected));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test("nobody passes a barrier before the last rank comes", async () => {
    const [zero, one, two] = await open(3);
    let passed = 0;
    const early = [zero!, one!].map((channel) => channel.barrier().then(() => passed++));
    for (let turn = 0; turn < 10; turn++) await Promise.all([zero!.health(), NETWORKS[0]!.turn()]);
    expect(passed).toBe(0);
    await Promise.all([...early, two!.barrier()]);
  });

  test("a refused argument leaves the channel usable, and bytes may be reused at once", async () => {
    const channels = await open(2, { maxMessageBytes: 4 });
    const one = channels[1]!;
    await expect(one.allgatherv(new Uint8Array(5))).rejects.toMatchObject(error("too-large", "5 bytes", [1]));
    await expect(one.allgather("text" as never)).rejects.toMatchObject(error("config", "takes a Uint8Array"));
    await expect(one.barrier({ timeout: NaN })).rejects.toMatchObject(error("config", "timeout"));
    // Of another realm, as every Buffer is to a test under Jest.
    const bytes: Uint8Array = runInNewContext("new Uint8Array(4)");
    const calls = channels.map((channel) => channel.allgather(bytes.fill(channel.rank + 1)));
    bytes.fill(9);
    expect([...(await Promise.all(calls))[0]!]).toEqual([1, 1, 1, 1, 2, 2, 2, 2]);
  });

  test("a wait is bounded, and its failure is final", async () => {
    const [zero] = await open(2);
    const first = await failure(zero!.barrier({ timeout: 10 }));
    expect(first).toMatchObject(error("timeout", "within 10 ms"));
    expect(await failure(zero!.barrier())).toBe(first);
  });

  test("closing rejects the call under way and later ones, and may be repeated", async () => {
    const [, one] = await open(2);
    const waiting = failure(one!.barrier({ timeout: Infinity }));
    await NETWORKS[0]!.turn();
    await one![Symbol.asyncDispose]();
    await one!.close();
    expect([await waiting, await failure(one!.barrier())]).toMatchObject(Array(2).fill(error("closed", "closed")));
  });
});

test("over the caller's function, allgatherv sends u64 lengths and then padded data", async () => {
  const given: string[] = [];
  const replies = ["0100000000000000" + "0300000000000000", "aa0000" + "bbccdd"];
  const allgather = (bytes: Uint8Array) =>
    Buffer.from(replies[given.push(Buffer.from(bytes).toString("hex")) - 1]!, "hex");
  const parts = await sideChannel({ rank: 0, world: 2, allgather }).allgatherv(Uint8Array.of(0xaa));
  expect(given).toEqual(["0100000000000000", "aa0000"]);
  expect(parts).toEqual([Uint8Array.of(0xaa), Uint8Array.of(0xbb, 0xcc, 0xdd)]);
});

test.each([
  [() => new Uint8Array(15), "mismatch", "returned 15 bytes; 2 ranks of 8 bytes each make 16"],
  [() => [new Uint8Array(8), new Uint8Array(8)], "mismatch", "returned an Array"],
  [() => Buffer.alloc(16).fill(0xff, 8), "too-large", "rank 1's message"],
  [() => Promise.reject(new Error("MPI is down")), "io", "MPI is down"],
])("a caller's function that misbehaves is named, and health still resolves (%#)", async (allgather, code, text) => {
  const channel = sideChannel({ rank: 0, world: 2, allgather: allgather as never });
  await expect(channel.allgatherv(new Uint8Array(1))).rejects.toMatchObject(error(code, text));
  await channel.health();
});
