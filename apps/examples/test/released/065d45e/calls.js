// Every call of a group and its options, as a program of the release 065d45e makes them. Never edit this file.

import assert from "node:assert/strict";
import { subscribe } from "node:diagnostics_channel";
import { join, launcher, SilvicError } from "@silvic/ring";

const group = await join({ timeout: 30_000, stallTimeout: 30_000, sharedMemory: true });
const { rank, world, localRank, localWorld, ranks } = group;
assert.deepEqual([world, localRank, localWorld, ranks, launcher()], [3, rank, 3, [0, 1, 2], "silvic"]);
const [next, prev] = [(rank + 1) % 3, (rank + 2) % 3];
const same = (got, wanted) => assert.deepEqual([...got], wanted);
const own = () => Int32Array.of(rank, 1, 2);

assert.equal(await group.allreduce(rank, { op: "max", timeout: 30_000 }), 2);
same(await group.allreduce(Float32Array.of(rank), { op: "avg", ordered: true }), [1]);
same((await group.allreduce([own(), BigInt64Array.of(2n)], { op: "prod" }))[1], [8n]);
same(await group.allreduce(Uint16Array.of(0x3f80), { dtype: "bfloat16" }), [0x4040]);
same(await group.broadcast(own(), { root: 2 }), [2, 1, 2]);
same(await group.reduce(own(), { root: 1, op: "xor" }), rank === 1 ? [3, 1, 2] : [...own()]);
same(await group.reduceScatter(own(), { counts: [0, 2, 1] }), [[], [3, 3], [6]][rank]);
same(await group.allgather(Int8Array.of(rank), { out: new Int8Array(3) }), [0, 1, 2]);
same(
  (await group.allgatherv(new Uint8Array(rank))).map(({ length }) => length),
  [0, 1, 2],
);
assert.equal((await group.gather(own()))?.length, rank === 0 ? 3 : undefined);
same(await group.scatter(rank === 0 ? [own(), own(), Int32Array.of(9)] : undefined), rank === 2 ? [9] : [0, 1, 2]);
same(
  (await group.alltoall([own(), own(), own()])).map(([first]) => first),
  [0, 1, 2],
);
same(
  await group.allgatherObject(new Set([rank])),
  ranks.map((each) => new Set([each])),
);
assert.equal(await group.broadcastObject(rank === 0 ? "hello" : undefined), "hello");
const [, got] = await Promise.all([group.send(own(), { to: next }), group.recv(new Int32Array(5), { from: prev })]);
assert.deepEqual(got, { from: prev, length: 3 });
assert.deepEqual(
  group.shard(4),
  [
    { start: 0, end: 2 },
    { start: 2, end: 3 },
    { start: 3, end: 4 },
  ][rank],
);
assert.deepEqual(Object.keys(group.describe()), ["backend", "links"]);
assert.ok(group.stats().calls > 10);

const part = await group.split({ color: rank % 2, order: -rank });
same(part.ranks, rank === 1 ? [1] : [2, 0]);
await part.close();
await assert.rejects(group.allreduce(own(), { op: "median" }), { code: "config" });

const failures = [];
subscribe("silvic:failure", ({ error }) => failures.push(error));
await group.barrier().catch(() => {});
if (rank === 1) group.abort("enough");
await assert.rejects(
  group.barrier(),
  (error) => error instanceof SilvicError && error.code === "aborted" && error.peers[0] === 1,
);
assert.deepEqual(failures, [group.signal.reason]);
await group.close();
console.log("done");
