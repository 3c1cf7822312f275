// What the release 7711b27 added to a group, as its programs use it. Never edit this file.

import assert from "node:assert/strict";
import { elastic, join } from "@silvic/ring";

const same = (got, wanted) => assert.deepEqual([...got], wanted);

async function calls(group) {
  const { rank, generation, members, lost, joined } = group;
  assert.deepEqual([generation, members, lost, joined], [0, [0, 1, 2], [], []]);
  assert.equal(await group.scan(rank + 1), [1, 3, 6][rank]);
  same(await group.scan(Int32Array.of(2), { exclusive: true, op: "prod" }), [[1, 2, 4][rank]]);
  assert.equal(await group.allreduceObject(`${rank}`, (a, b) => a + b, { label: "words" }), "012");
  same(await group.allreduce(Float32Array.of(0.5), { compress: "float16" }), [1.5]);
  same(await group.allreduce(Float64Array.of(1), { reorder: true }), [3]);
  const lent = (await group.alloc(Float32Array, 20_000)).fill(rank);
  assert.equal((await group.allreduce(lent, { background: true })).at(-1), 3);
  same(await group.share(rank === 1 ? Int32Array.of(7, 8) : undefined, { root: 1 }), [7, 8]);

  if (rank === 1)
    await Promise.all([
      group.sendObject(new Set([1]), { to: 0, tag: 5 }),
      group.send(Int8Array.of(4, 2), { to: 0, tag: 6 }),
    ]);
  if (rank === 0) {
    assert.deepEqual(await group.recvObject({ from: "any", tag: 5 }), { from: 1, value: new Set([1]) });
    assert.equal(await group.probe({ from: 2, tag: 9, timeout: 0 }), undefined);
    assert.deepEqual(await group.recv(new Int8Array(2), { from: 1, tag: 6 }), { from: 1, length: 2 });
  }
  await group.barrier({ label: "messages" });
}

async function survive(group, state, commit) {
  while (state.step < 4) {
    // Past the barrier, every rank has finished the last commit.
    await group.barrier();
    if (state.step === 2 && group.rank === 2) process.kill(process.pid, "SIGKILL");
    state.counts[0] += await group.allreduce(1);
    state.step++;
    await commit();
  }
  return [state.counts[0], group.generation, ...group.lost];
}

if (process.argv[2] === "elastic") {
  same(await elastic({ step: 0, counts: new Int32Array(1) }, survive, { timeout: 30_000 }), [10, 1, 2]);
} else {
  const first = await join({ minWorld: 2, encrypt: process.argv[2] === "encrypt" });
  await calls(first);
  const second = await first.regroup({ timeout: 30_000 });
  assert.equal(await second.allreduce(1), 3);
  await second.close();
}
console.log("done");
