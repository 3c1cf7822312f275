import { reports, startRanks, TRANSPORTS } from "@silvic/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findOverlap } from "../src/calls/overlap.js";
import { failuresOf, groupsOf, onAll } from "./groups.js";

const each = (world, make) => Array.from({ length: world }, (_, rank) => make(rank));

// Up to eight ranks swap their blocks whole, and more put them in slots first.
describe.each(TRANSPORTS.flatMap((transport) => [3, 9].map((world) => ({ ...transport, world }))))(
  "$world ranks over $name",
  ({ world, ...transport }) => {
    const rooms = (length) => each(world, () => new Int32Array(length));
    const block = (group) => new Int32Array(group.rank === 1 ? 20 : 3);

    test.each([
      ["allgatherv", (group, out) => group.allgatherv(block(group), { out }), "out[1]"],
      ["gather", (group, out) => group.gather(block(group), { root: 2, out }), "out[1]"],
      [
        "alltoall",
        (group, out) =>
          group.alltoall(
            each(world, () => block(group)),
            { out },
          ),
        "out[1]",
      ],
      ["scatter", (group, out) => group.scatter(rooms(20), { root: 1, out: out?.[1] }), "out"],
    ])("an `out` that is too short in %s is a mismatch that names both lengths", async (_, call, name) => {
      const errors = await failuresOf(await groupsOf(world, transport), async (group) => {
        await call(group, group.rank === 2 ? rooms(19) : undefined);
        await group.barrier();
      });
      for (const { code, peers, message } of errors) {
        expect([code, [...peers].sort()]).toEqual(["mismatch", [1, 2]]);
        expect(message).toContain(`rank 1 gave 20 elements, but rank 2's ${name} has room for 19`);
      }
    });

    test("a scatter's `out` of another kind than the root's blocks is a mismatch, though the bytes would fit", async () => {
      const errors = await failuresOf(await groupsOf(world, transport), async (group) => {
        await group.scatter(rooms(2), { out: group.rank === 1 ? new Float32Array(2) : undefined });
        await group.barrier();
      });
      for (const { message } of errors)
        expect(message).toMatch(/rank 0 gave .*Int32Array, but rank 1's out is a Float32Array/);
    });

    test("an `out` of a subclass with a constructor of its own gets its blocks", async () => {
      class Vector extends Int32Array {
        constructor(length) {
          super(length);
        }
      }
      await onAll(await groupsOf(world, transport), async (group) => {
        const out = each(world, () => new Vector(60));
        const got = await group.allgatherv(new Int32Array(50).fill(group.rank), { out });
        expect(got).toEqual(each(world, (rank) => new Int32Array(50).fill(rank)));
        expect(out.at(-1)[49]).toBe(world - 1);
      });
    });

    test("a block that is transferred before its call's turn ends the group, and says so", async () => {
      const [error] = await failuresOf(await groupsOf(world, transport), (group) => {
        const array = new Int32Array(1);
        const calls = Promise.all([group.barrier(), group.allgatherv(array)]);
        if (group.rank === 0) structuredClone(array.buffer, { transfer: [array.buffer] });
        return calls;
      });
      expect(error).toMatchObject({ code: "config", message: expect.stringContaining("transferred or resized") });
    });

    test("a block is read at its call's turn, after the calls before it", async () => {
      await onAll(await groupsOf(world, transport), async (group) => {
        const array = Int32Array.of(1);
        const [, got] = await Promise.all([group.allreduce(array), group.allgatherv(array)]);
        expect(got).toEqual(each(world, () => Int32Array.of(world)));
      });
    });

    test("small blocks take one exchange, and Buffers stay Buffers", async () => {
      await onAll(await groupsOf(world, transport), async (group) => {
        const bytes = each(world, (to) => Buffer.from([group.rank, to]));
        const got = await group.alltoall(bytes);
        expect(got).toEqual(each(world, (from) => Buffer.from([from, group.rank])));
        // A frame for each peer; or a frame for each of Bruck's four rounds, with 13 slots in all.
        expect(group.stats().bytesSent).toBe(world === 3 ? 2 * (32 + 2) : 4 * 32 + 13 * 64);
        expect(await group.scatter(group.rank ? undefined : bytes)).toEqual(Buffer.from([0, group.rank]));
      });
    });

    test("ranks that give blocks of different types, or make different calls, get a mismatch", async () => {
      for (const odd of [(group) => group.allgatherv(new Float32Array(1)), (group) => group.allreduce(1)]) {
        const errors = await failuresOf(await groupsOf(world, transport), (group) =>
          group.rank === 1 ? odd(group) : group.allgatherv(new Int32Array(1), { out: rooms(5) }),
        );
        for (const error of errors)
          expect(error).toMatchObject({ code: "mismatch", peers: expect.arrayContaining([1]) });
      }
    });
  },
);

test("between processes, a scatter that is made at once checks its `out`'s kind too, and ends the group", async () => {
  const source = `
    const group = await ring.join();
    const scatter = (Kind) => group.scatter(rank ? undefined : [Int32Array.of(1), Int32Array.of(2)], { out: new Kind(1) });
    for (let n = 0; n < 200; n++) await scatter(Int32Array);
    const failure = await scatter(rank ? Float32Array : Int32Array).then(() => group.barrier()).catch((error) => error);
    report([failure.code, group.signal.aborted]);`;
  expect(await reports(startRanks(2, source))).toEqual(Array(2).fill(["mismatch", true]));
});

test("a bad `out` is refused before anything is sent, and the group goes on", async () => {
  const [group, other] = await groupsOf(2);
  const whole = new Int32Array(8);
  const [a, b, c] = [whole.subarray(0, 2), whole.subarray(2, 4), whole.subarray(1, 3)];
  const gone = new Int32Array(2);
  structuredClone(gone.buffer, { transfer: [gone.buffer] });
  const fresh = () => new Int32Array(2);
  for (const [call, text] of [
    [() => group.allgatherv(fresh(), { out: whole }), "out must be a list of 2 typed arrays"],
    [() => group.allgatherv(fresh(), { out: [a] }), "out must be a list of 2 typed arrays"],
    [() => group.gather(fresh(), { out: [a, new Float32Array(2)] }), "out[1] must be a Int32Array"],
    [() => group.allgatherv(fresh(), { out: [a, gone] }), "out[1]'s buffer has been transferred"],
    [() => group.allgatherv(fresh(), { out: [a, c] }), "out[1] overlaps out[0]"],
    [() => group.allgatherv(b, { out: [a, b] }), "out[1] overlaps the data being sent"],
    [() => group.allgatherv(whole.subarray(0, 3), { out: [a, b] }), "overlaps the data being sent"],
    [() => group.alltoall([a, b], { out: [a, b] }), "out[1] overlaps the data being sent"],
    [() => group.scatter([a, b], { out: b }), "out overlaps the data being sent"],
    [() => other.scatter(undefined, { out: [a] }), "out must be a typed array"],
    [() => group.scatterObject(["one"]), "values must be a list of 2 values"],
    [() => group.alltoallObject("ab"), "values must be a list of 2 values"],
    [() => group.alltoallObject([1, () => {}]), "cannot be serialized"],
  ])
    await expect(call()).rejects.toMatchObject({ code: "config", message: expect.stringContaining(text) });
  expect(await onAll([group, other], (each) => each.alltoallObject([each.rank, undefined]))).toEqual([
    [0, 1],
    [undefined, undefined],
  ]);
});

test.each(TRANSPORTS)("over $name, an `out` that is transferred during its call ends the group", async (transport) => {
  const [a, b] = await groupsOf(2, transport);
  const out = [new Int8Array(1), new Int8Array(1)];
  const call = a.allgatherv(new Int8Array(1), { out });
  structuredClone(out[1].buffer, { transfer: [out[1].buffer] });
  b.allgatherv(new Int8Array(1)).catch(() => {});
  await expect(call).rejects.toMatchObject({
    code: "config",
    message: expect.stringContaining("transferred or resized"),
  });
});

test("overlaps are found among a few arrays and among many", () => {
  const buffers = [new ArrayBuffer(300), new ArrayBuffer(300)];
  const view = fc
    .tuple(fc.nat(1), fc.nat(290), fc.nat(6))
    .map(([at, ...place]) => new Uint8Array(buffers[at], ...place));
  const bytesOf = ({ buffer, byteOffset, length }) =>
    each(length, (at) => 300 * buffers.indexOf(buffer) + byteOffset + at);
  const seen = new Set();
  const property = fc.property(
    fc.array(view, { maxLength: 30, size: "max" }),
    fc.nat(30),
    fc.nat(30),
    (arrays, written, read) => {
      const [own, home] = read < written && written < arrays.length ? [read, written] : [-1, -1];
      if (own >= 0 && read % 2) arrays[own] = arrays[home].subarray(0, 2);
      const atHome = own >= 0 && ["buffer", "byteOffset"].every((name) => arrays[own][name] === arrays[home][name]);
      const skipped = atHome ? own : -1;
      const clash = (first, second) =>
        first < second &&
        second >= written &&
        bytesOf(arrays[first]).some((byte) => bytesOf(arrays[second]).includes(byte));
      const found = findOverlap(arrays, written, own, home);
      seen.add(`${arrays.length > 16} ${found !== undefined}`);
      return found
        ? clash(...found) && !(found[0] === skipped && found[1] === home)
        : !arrays.some((_, first) => first !== skipped && arrays.some((_, second) => clash(first, second)));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1500 });
  expect(seen.size).toBe(4);
});
