import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { afterTest, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { failuresOf, groupsOf, onAll, settled } from "./groups.js";

const floats = (length) => new Float64Array(length);
const ended = ({ signal }) =>
  new Promise((resolve) => (signal.aborted ? resolve(signal.reason) : (signal.onabort = () => resolve(signal.reason))));

/** Each is the call that most ranks make, and the one that rank 2 makes. */
const MISMATCHES = {
  "10 and 11": [(g) => g.allreduce(floats(10)), (g) => g.allreduce(floats(11))],
  "0 and 1": [(g) => g.allreduce(floats(0)), (g) => g.allreduce(floats(1))],
  "256 and 512": [(g) => g.allreduce(floats(256)), (g) => g.allreduce(floats(512))],
  "8 bytes and 8 MiB": [(g) => g.allreduce(floats(1)), (g) => g.allreduce(floats(2 ** 20))],
  "8 MiB and 8 bytes": [(g) => g.allreduce(floats(2 ** 20)), (g) => g.allreduce(floats(1))],
  "lengths with equal first frames": [(g) => g.allreduce(floats(2 ** 20)), (g) => g.allreduce(floats(2 ** 21))],
  types: [(g) => g.allreduce(floats(4)), (g) => g.allreduce(new BigInt64Array(4))],
  "16-bit types": [
    (g) => g.allreduce(new Uint16Array(4)),
    (g) => g.allreduce(new Uint16Array(4), { dtype: "float16" }),
  ],
  operators: [(g) => g.allreduce(floats(4)), (g) => g.allreduce(floats(4), { op: "avg" })],
  orders: [(g) => g.allreduce(floats(9000)), (g) => g.allreduce(floats(9000), { ordered: true })],
  collectives: [(g) => g.barrier(), (g) => g.allgatherObject(1)],
  "two roots": [(g) => g.broadcast(floats(9000)), (g) => g.broadcast(floats(9000), { root: 2 })],
  "no root": [(g) => g.reduce(floats(9000), { root: 2 }), (g) => g.reduce(floats(9000), { root: 0 })],
  "roots of nothing": [(g) => g.gather(floats(0)), (g) => g.gather(floats(0), { root: 1 })],
  counts: [(g) => g.reduceScatter(floats(5)), (g) => g.reduceScatter(floats(5), { counts: [2, 0, 1, 1, 1] })],
  lists: [(g) => g.allreduce([floats(1), floats(2)]), (g) => g.allreduce([floats(2), floats(1)])],
  "a split and a scatter": [(g) => g.split({ color: 1 }), (g) => g.scatter(undefined)],
};

describe.each(TRANSPORTS)("over $name", (transport) => {
  test.each(Object.keys(MISMATCHES))(
    "ranks that differ in %s all get a mismatch that quotes both calls",
    async (name) => {
      const [usual, odd] = MISMATCHES[name];
      const groups = await groupsOf(5, transport);
      for (const [rank, error] of (
        await failuresOf(groups, (group) => (group.rank === 2 ? odd : usual)(group))
      ).entries()) {
        expect(error).toMatchObject({ code: "mismatch", rank, peers: expect.arrayContaining([2]) });
        const [, first, second] = /call 1 is out of step: rank \d called (.*), rank \d called (.*)/.exec(error.message);
        expect(first).not.toBe(second);
      }
    },
  );

  test.each([
    ["too long", floats(4), /recv\(float64 × 3, from 0\), rank 0 called send\(float64 × 4, to 2\)/],
    ["of another type", new Int8Array(1), /send\(int8 × 1/],
  ])("a message that is %s is a mismatch", async (_, array, text) => {
    const groups = await groupsOf(4, transport);
    void settled(groups[0].send(array, { to: 2 }));
    await expect(groups[2].recv(floats(3), { from: 0 })).rejects.toThrow(text);
    for (const error of await onAll(groups, ended)) expect(error).toMatchObject({ code: "mismatch", peers: [0, 2] });
  });

  test("a rank that closes early fails what comes after, and says when it left", async () => {
    const groups = await groupsOf(6, transport);
    await onAll(groups, (group) => group.allreduce(1));
    await groups[3].close();
    // Only a rank that is not its neighbour is in a call; the idle ones pass the news on.
    const error = await settled(groups[0].allreduce(floats(9000)));
    expect(error).toMatchObject({
      code: "peer-lost",
      peers: [3],
      message: expect.stringMatching(/during call 2, .* it closed after call 1/),
    });
  });

  test.each([0, 5])(
    "so does a recv on rank %i that waits for it, but a message sent before it left arrives",
    async (rank) => {
      const groups = await groupsOf(6, transport);
      const room = floats(1);
      const [first, second] = [room, floats(1)].map((array) => settled(groups[rank].recv(array, { from: 3 })));
      await groups[3].send(Float64Array.of(42), { to: rank });
      await groups[3].close();
      await first;
      expect(await second).toMatchObject({
        code: "peer-lost",
        peers: [3],
        message: expect.stringMatching(/it closed before its first call/),
      });
      expect([await first, room[0]]).toEqual(["resolved", 42]);
    },
  );

  test("abort ends the group and its subgroups everywhere, with the reason; later calls reject with it", async () => {
    const groups = await groupsOf(4, transport);
    const halves = await onAll(groups, (group) => group.split({ color: group.rank % 2 }));
    const waiting = [settled(groups[1].barrier()), settled(halves[0].barrier())];
    const reason = new Error("the loss is NaN");
    groups[2].abort(reason);
    for (const error of await onAll(groups, ended)) {
      expect(error).toMatchObject({
        code: "aborted",
        peers: [2],
        message: expect.stringMatching(/rank 2 aborted: the loss is NaN/),
      });
    }
    expect(groups[2].signal.reason.cause).toBe(reason);
    expect(await waiting[0]).toBe(groups[1].signal.reason);
    expect(await waiting[1]).toMatchObject({ code: "aborted", rank: 0, peers: [1] });
    expect(await settled(groups[3].allreduce(1))).toBe(groups[3].signal.reason);
    expect(await onAll(groups, (group) => settled(group.close()))).toEqual(Array(4).fill("resolved"));
  });

  test("a call's signal does the same, also while the call is queued", async () => {
    const groups = await groupsOf(3, transport);
    const controller = new AbortController();
    const calls = [groups[1].barrier(), groups[1].barrier({ signal: controller.signal })].map(settled);
    controller.abort("user left");
    for (const error of [...(await Promise.all(calls)), ...(await onAll(groups, ended))]) {
      expect(error).toMatchObject({ code: "aborted", peers: [1], message: expect.stringMatching(/user left/) });
    }
  });

  test("a subgroup's failure leaves its parent usable", async () => {
    const groups = await groupsOf(4, transport);
    const halves = await onAll(groups, (group) => group.split({ color: group.rank % 2 }));
    for (const error of await failuresOf([halves[1], halves[3]], (half) => half.allreduce(floats(half.rank)))) {
      expect(error).toMatchObject({
        code: "mismatch",
        peers: [0, 1],
        message: expect.stringMatching(/of the parent's ranks 1, 3/),
      });
    }
    expect(await onAll(groups, (group) => group.allreduce(1))).toEqual([4, 4, 4, 4]);
  });

  test("a call's timeout names the ranks that have not arrived, and their last call, on every rank", async () => {
    const groups = await groupsOf(5, transport);
    await onAll(groups, (group) => group.allreduce(floats(3)));
    const waiting = [groups[0], groups[2], groups[4]];
    for (const error of await failuresOf(waiting, (group) =>
      group.barrier(group.rank === 2 ? { timeout: 50 } : { timeout: Infinity }),
    )) {
      expect(error).toMatchObject({ code: "timeout", peers: [1, 3] });
      expect(error.message).toMatch(
        /call 2, barrier\(\), did not finish within 50 ms: waiting for ranks 1 and 3 \(last call was call 1, allreduce/,
      );
    }
  });

  test("a recv's timeout blames the rank at the end of the chain, not the one that waits too", async () => {
    const groups = await groupsOf(4, transport);
    void settled(groups[1].recv(floats(1), { from: 3 }));
    expect(await settled(groups[0].recv(floats(1), { from: 1, timeout: 50 }))).toMatchObject({
      code: "timeout",
      peers: [3],
    });
  });
});

test("a queued call's timeout counts while it waits", async () => {
  const [group] = await groupsOf(2);
  const [, queued] = [group.barrier(), group.allreduce(1, { timeout: 30 })].map(settled);
  expect(await queued).toMatchObject({
    code: "timeout",
    peers: [1],
    message: expect.stringMatching(/queued behind call 1, barrier/),
  });
});

test("a stalled call warns, and then goes on if the rank comes after all", async () => {
  const groups = await groupsOf(3, undefined, { stallTimeout: 3000 });
  const warned = new Promise((resolve) => {
    subscribe("silvic:warning", resolve);
    afterTest(() => unsubscribe("silvic:warning", resolve));
  });
  const early = [groups[0], groups[1]].map((group) => group.allreduce(1));
  expect(await warned).toMatchObject({
    peers: [2],
    message: expect.stringMatching(/no progress for 1.5 s: waiting for rank 2/),
  });
  expect(await Promise.all([...early, groups[2].allreduce(1)])).toEqual([3, 3, 3]);
});
