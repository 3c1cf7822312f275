import { runInNewContext } from "node:vm";
import { SilvicError } from "@silvic/ring";
import { TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { failuresOf, groupsOf, onAll, settled } from "./groups.js";

test("a list that is passed again is read as it is now", async () => {
  await onAll(await groupsOf(2), async (group) => {
    const buffer = new ArrayBuffer(4, { maxByteLength: 8 });
    const list = [Int32Array.of(1), new Int32Array(buffer).fill(2)];
    const after = async (call) => (await call).map((array) => [...array]).join(" ");
    expect(await after(group.allreduce(list))).toBe("2 4");
    expect(await after(group.allreduce(list))).toBe("4 8");
    expect(await after(group.allreduce(list, { op: "prod" }))).toBe("16 64");
    list[0] = Int32Array.of(3);
    expect(await after(group.allreduce(list, { op: "prod" }))).toBe("9 4096");
    buffer.resize(8);
    list[1].fill(5);
    expect(await after(group.allreduce(list, { op: "prod" }))).toBe("81 25,25");
    for (const root of [0, 1]) {
      list[0].fill(group.rank);
      expect(await after(group.broadcast(list, { root }))).toBe(`${root} 25,25`);
    }
    const alone = await group.split({ color: group.rank });
    list[0].fill(group.rank);
    expect(await after(group.allreduce(list))).toBe("1 50,50");
    expect(await after(alone.allreduce(list))).toBe("1 50,50");

    buffer.resize(0);
    await group.allreduce(list);
    structuredClone(buffer, { transfer: [buffer] });
    await expect(group.allreduce(list)).rejects.toThrow("has been transferred");
  });
});

describe.each(TRANSPORTS)("over $name", (transport) => {
  test("1,000 calls queued before any is awaited are right, and a barrier settles after them", async () => {
    await onAll(await groupsOf(3, transport), async (group) => {
      let done = 0;
      const arrays = Array.from({ length: 1000 }, (_, call) =>
        new Int32Array(1 + (call % 7) ** 4).fill(call + group.rank),
      );
      for (const array of arrays) void group.allreduce(array).then(() => done++);
      await group.barrier();
      expect(done).toBe(1000);
      expect(arrays.every((array, call) => array.every((value) => value === 3 * call + 3))).toBe(true);
    });
  });

  test("all ranks may send 64 MiB to the next and receive from the previous at once", async () => {
    await onAll(await groupsOf(3, transport), async (group) => {
      const [mine, theirs] = [Buffer.alloc(2 ** 26, `from ${group.rank}!`), Buffer.alloc(2 ** 26)];
      const from = (group.rank + 2) % 3;
      const [, got] = await Promise.all([group.send(mine, { to: (group.rank + 1) % 3 }), group.recv(theirs, { from })]);
      expect(got).toEqual({ from, length: 2 ** 26 });
      expect(theirs.equals(mine.fill(`from ${from}!`))).toBe(true);
    });
  });

  test("messages keep their order, and wait for no collective", async () => {
    const [first, , last] = await groupsOf(3, transport);
    const stuck = settled(first.barrier());
    const sends = [1, 2, 3].map((length) => first.send(new Int8Array(length).fill(length), { to: 2 }));
    const rooms = [0, 1, 2].map(() => new Int8Array(3));
    const got = await Promise.all(rooms.map((room) => last.recv(room, { from: 0 })));
    await Promise.all(sends);
    expect(got.map(({ length }) => length)).toEqual([1, 2, 3]);
    expect(rooms.map((room) => [...room])).toEqual([
      [1, 0, 0],
      [2, 2, 0],
      [3, 3, 3],
    ]);
    first.abort();
    expect(await stuck).toMatchObject({ code: "aborted" });
  });

  test.each([5, 300_000])("only a view's own %i elements are touched, wherever its memory is from", async (length) => {
    await onAll(await groupsOf(3, transport), async (group) => {
      const bytes = 4 * (length + 2);
      const wholes = [
        new Float32Array(length + 2),
        new Float32Array(new SharedArrayBuffer(bytes)),
        new Float32Array(new ArrayBuffer(bytes, { maxByteLength: 2 * bytes })),
        runInNewContext(`new Float32Array(${length + 2})`),
        Buffer.allocUnsafe(length + 2),
      ];
      for (const whole of wholes) {
        await group.allreduce(whole.fill(7).subarray(1, -1));
        expect([whole[0], whole[1], whole[length], whole[length + 1]]).toEqual([7, 21, 21, 7]);
      }
    });
  });

  test("min and max are Math's, and integers wrap", async () => {
    const floats = [
      [NaN, 1, 0, -0, -0],
      [1, NaN, -0, 0, -0],
    ];
    await onAll(await groupsOf(2, transport), async (group) => {
      for (const Floats of [Float32Array, Float64Array]) {
        expect([...(await group.allreduce(Floats.from(floats[group.rank]), { op: "min" }))]).toEqual([
          NaN,
          NaN,
          -0,
          -0,
          -0,
        ]);
        expect([...(await group.allreduce(Floats.from(floats[group.rank]), { op: "max" }))]).toEqual([
          NaN,
          NaN,
          0,
          0,
          -0,
        ]);
      }
      expect(await group.allreduce(Int32Array.of(2 ** 31 - 1), { op: "prod" })).toEqual(Int32Array.of(1));
      expect(
        await group.allreduce([Int8Array.of(100), BigUint64Array.of(2n ** 63n), Uint8ClampedArray.of(200)]),
      ).toEqual([Int8Array.of(-56), BigUint64Array.of(0n), Uint8ClampedArray.of(255)]);
    });
  });

  test("overwriting the array as soon as the call settles does not reach the peers", async () => {
    await onAll(await groupsOf(3, transport), async (group) => {
      const array = new Uint8Array(6_000_000).fill(group.rank === 0 ? 9 : 0);
      await group.broadcast(array);
      expect(Buffer.from(array.buffer).equals(Buffer.alloc(array.length, 9))).toBe(true);
      array.fill(1);
    });
  });

  test.each([
    ["transferred", (buffer) => structuredClone(buffer, { transfer: [buffer] })],
    ["shrunk", (buffer) => buffer.resize(8)],
    ["grown", (buffer) => buffer.resize(2 ** 23)],
  ])("an array that is %s during a call is an error on every rank", async (_, change) => {
    const groups = await groupsOf(2, transport);
    const errors = await failuresOf(groups, (group) => {
      const array = new Float64Array(new ArrayBuffer(2 ** 22, { maxByteLength: 2 ** 23 }));
      const call = group.allreduce(array);
      if (group.rank === 0) change(array.buffer);
      return call;
    });
    for (const error of errors)
      expect(error).toMatchObject({
        code: "config",
        peers: [0],
        message: expect.stringMatching(/transferred or resized/),
      });
  });

  test.each([1, 2])("a tight loop of calls on %i ranks lets timers run", async (world) => {
    let fired = false;
    const groups = await groupsOf(world, transport);
    setTimeout(() => (fired = true), 1);
    const rounds = await onAll(groups, async (group) => {
      let round = 0;
      while (round < 1e6 && (await group.allreduce(Number(fired), { op: "max" })) === 0) round++;
      return round;
    });
    expect(rounds[0]).toBeLessThan(1e6);
  });

  test("close finishes queued collectives, rejects messages, closes subgroups, and may be repeated", async () => {
    const groups = await groupsOf(2, transport);
    const subgroups = await onAll(groups, (group) => group.split({ color: 0 }));
    const array = Int32Array.of(1);
    const message = settled(groups[0].recv(array.slice(), { from: 1 }));
    void groups[0].allreduce(array);
    const closed = groups[0].close();
    await groups[1].allreduce(Int32Array.of(2));
    await Promise.all([closed, groups[0].close()]);
    expect(array[0]).toBe(3);
    expect(await message).toMatchObject({ code: "closed" });
    for (const group of [groups[0], subgroups[0]])
      await expect(group.barrier()).rejects.toMatchObject({ code: "closed" });
    expect(groups[0].signal.aborted).toBe(false);
  });
});

test("a call resolves to its argument, to `out`, or to a fresh array of the same class", async () => {
  await onAll(await groupsOf(2), async (group) => {
    const [array, list, out] = [Float32Array.of(1, 2), [Int8Array.of(1)], new Float32Array(4)];
    expect(await group.allreduce(array)).toBe(array);
    expect(await group.broadcast(list)).toBe(list);
    expect(await group.allreduce([])).toEqual([]);
    expect(await group.allgather(array, { out })).toBe(out);
    expect(await group.allgather(Buffer.from(`${group.rank}`))).toStrictEqual(Buffer.from("01"));
    expect(await group.scatter([Buffer.from("a"), Buffer.from("bc")])).toStrictEqual(
      Buffer.from(["a", "bc"][group.rank]),
    );
  });
});

test("with `ordered`, an element's result depends on neither the length nor its position", async () => {
  const terms = [1e8, 1, -1e8, 0.25];
  await onAll(await groupsOf(4), async (group) => {
    const sums = async (length, ordered) => [
      ...new Set(await group.allreduce(new Float32Array(length).fill(terms[group.rank]), { ordered })),
    ];
    expect([await sums(8, true), await sums(200_000, true)]).toEqual([[0.25], [0.25]]);
    expect(await sums(200_000, false)).toEqual(await sums(8, false));
    expect((await sums(8, false)).length).toBeGreaterThan(1);
  });
});

test("split orders its ranks, nests, and leaves out ranks with no colour", async () => {
  const groups = await groupsOf(5);
  const subgroups = await onAll(groups, (group) =>
    group.split({ color: group.rank === 2 ? undefined : 7, order: -group.rank }),
  );
  expect(subgroups.map((group) => group?.rank)).toEqual([3, 2, undefined, 1, 0]);
  expect(subgroups[0]).toMatchObject({ world: 4, ranks: [4, 3, 1, 0], localWorld: 4 });
  const pairs = await onAll(subgroups.filter(Boolean), (group) => group.split({ color: group.rank >> 1 }));
  expect(pairs.map(({ ranks }) => ranks)).toEqual([
    [2, 3],
    [2, 3],
    [0, 1],
    [0, 1],
  ]);
  expect(await onAll(pairs, (group, at) => group.allreduce(10 ** at))).toEqual([11, 11, 1100, 1100]);
});

test("links beyond the ring open on first use", async () => {
  const groups = await groupsOf(8, undefined, { sharedMemory: false });
  const linked = () => groups[0].describe().links.map(({ rank }) => rank);
  await onAll(groups, (group) => group.allreduce(new Float32Array(100_000)));
  expect(linked()).toEqual([1, 7]);
  await onAll(groups, (group) => group.barrier());
  expect(linked()).toEqual([1, 2, 4, 6, 7]);
});

test("the first chunks are the longer ones", async () => {
  const groups = await groupsOf(3);
  expect(groups.map((group) => group.shard(5))).toEqual([
    { start: 0, end: 2 },
    { start: 2, end: 4 },
    { start: 4, end: 5 },
  ]);
  expect(() => groups[0].shard(-1)).toThrow(SilvicError);
});

test("a bad argument is a `config` error that names it, and the group stays usable", async () => {
  const groups = await groupsOf(2);
  const [group] = groups;
  const [floats, integers, gone] = [new Float32Array(4), new Int32Array(4), new Uint8Array(4)];
  structuredClone(gone.buffer, { transfer: [gone.buffer] });
  const cases = [
    [group.allreduce([1, 2]), /must be a typed array, not 1/],
    [group.allreduce("12"), /must be a typed array/],
    [group.allreduce(new DataView(floats.buffer)), /not a DataView/],
    [group.allreduce(gone), /has been transferred/],
    [group.allreduce(floats, "max"), /options must be an object/],
    [group.allreduce(floats, null), /options must be an object/],
    [group.allreduce(floats, { operator: "max" }), /no option "operator"/],
    [group.allreduce(floats, { op: "mean" }), /op must be one of/],
    [group.allreduce(floats, { op: "xor" }), /xor takes integers/],
    [group.allreduce([integers, floats], { op: "avg" }), /avg takes floats/],
    [group.allreduce(floats, { dtype: "float16" }), /is for a Uint16Array/],
    [group.allreduce([floats], { dtype: "float16" }), /the list has none/],
    [group.allreduce([floats, floats.subarray(3)]), /arrays 0 and 1 of the list overlap/],
    [group.allreduce(floats, { timeout: NaN }), /timeout must be/],
    [group.allreduce(floats, { signal: {} }), /signal must be/],
    [group.allreduce(floats, { ordered: 1 }), /ordered must be/],
    [group.broadcast(floats, { root: 2 }), /root must be a rank from 0 to 1/],
    [group.reduceScatter(floats, { counts: [1, 1] }), /counts add up to 2/],
    [group.reduceScatter(floats, { counts: [5, -1] }), /counts\[1\]/],
    [group.reduceScatter(floats, { out: floats.subarray(1, 3) }), /out overlaps/],
    [group.allgather(floats, { counts: [4] }), /list of 2 numbers/],
    [group.allgather(floats, { counts: [3, 3] }), /this rank's array has 4/],
    [group.allgather(floats, { out: new Float32Array(7) }), /out must have 8/],
    [group.allgather(floats, { out: new Int32Array(8) }), /out must be a Float32Array/],
    [group.scatter(undefined), /list of 2 typed arrays/],
    [group.alltoall([floats, integers]), /of one type/],
    [group.allgatherObject(() => {}), /cannot be serialized/],
    [group.send(floats), /to must be a rank/],
    [group.recv(floats, { from: 1.5 }), /from must be a rank/],
    [group.split({ color: "red" }), /color must be/],
  ].map(([promise, text]) => [settled(promise), text]);
  for (const [outcome, text] of cases) {
    expect(await outcome).toBeInstanceOf(SilvicError);
    expect(await outcome).toMatchObject({ code: "config", rank: 0, message: expect.stringMatching(text) });
  }
  expect(await onAll(groups, (each) => each.allreduce(1))).toEqual([2, 2]);
});

test("an absurd count is refused before memory is taken", async () => {
  const [group] = await groupsOf(2);
  await expect(group.allgather(new Float64Array(1), { counts: [1, 2 ** 50] })).rejects.toMatchObject({
    code: "too-large",
  });
});
