/**
 * Copied into a project, this does one job with `silvic` under whichever runtime runs it, and prints "done". It is also
 * the module of its pools, and the program of its ranks.
 *
 *   deno run -A use-runtime.js collectives
 */

import assert from "node:assert/strict";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { elastic, isPoolRank, join, launch, localGroups, startPool } from "silvic";

const same = (got, wanted) => assert.deepEqual([...got], wanted);

async function collectives(group) {
  const { rank } = group;
  assert.equal(await group.allreduce(rank + 1), 6);
  for (const array of [new Float32Array(1 << 20), await group.alloc(Float64Array, 1 << 18)]) {
    for (const background of [false, true]) {
      for (let at = 0; at < array.length; at++) array[at] = (at % 1000) + rank;
      await group.allreduce(array, { background });
      assert.ok(array.every((value, at) => value === 3 * (at % 1000) + 3));
    }
  }
  same(await group.broadcast(Int32Array.of(rank), { root: 2 }), [2]);
  same(await group.allgather(Int8Array.of(rank)), [0, 1, 2]);
  same(await group.reduceScatter(Int32Array.of(1, 2, 3)), [3 * (rank + 1)]);
  const blocks = await group.alltoall([0, 1, 2].map((to) => Uint8Array.of(10 * rank + to)));
  same(
    blocks.flatMap(([value]) => value),
    [rank, 10 + rank, 20 + rank],
  );
  const got = new Int32Array(1);
  await group.sendrecv(Int32Array.of(rank), got, { to: (rank + 1) % 3, from: (rank + 2) % 3 });
  same(got, [(rank + 2) % 3]);
  await group.barrier();
}

async function objects(group) {
  const valueOf = (rank) => ({ rank, seen: new Map([["a", Float32Array.of(rank)]]), at: new Date(rank) });
  assert.deepEqual(await group.allgatherObject(valueOf(group.rank)), [0, 1, 2].map(valueOf));
}

async function inGroup(job, options) {
  const groups = await localGroups(3, options);
  await Promise.all(groups.map(job));
  await Promise.all(groups.map((group) => group.close()));
}

export const square = (number) => number ** 2;
export const total = (group, step) => group.allreduce(step * group.rank);
export const echo = (value) => value;
export const spin = () => {
  for (;;);
};

const LIMITED = { resourceLimits: { maxOldGenerationSizeMb: 512 } };

async function pool(runtime, options) {
  const pool = await startPool(import.meta.url, { world: 3, runtime, onLoss() {}, ...options });
  same(await pool.map("square", [1, 2, 3, 4]).toArray(), [1, 4, 9, 16]);
  same(await pool.call("total", [2]), [6, 6, 6]);
  const value = { bytes: Uint8Array.of(1, 2, 3).subarray(1), words: new Set(["a"]) };
  assert.deepEqual(await pool.run("echo", [value]), value);
  await assert.rejects(pool.run("square", [Symbol()]));
  await assert.rejects(pool.run("spin", [], { timeout: 100 }), { code: "timeout" });
  same(await pool.call("total", [1]), [3, 3, 3]);
  await pool.close();
}

async function ranks(job, options) {
  const lines = [];
  const onLine = ({ stream, line }) => (stream === "stdout" ? lines.push(line) : console.error(line));
  await launch([fileURLToPath(import.meta.url), job], { world: 3, onLine, ...options });
  return lines;
}

const JOBS = {
  collectives: () => inGroup(collectives),
  objects: () => inGroup(objects),
  encrypt: () => inGroup(collectives, { key: "a key of the test, long enough", encrypt: true }),
  threads: () => pool("thread"),
  processes: () => pool("process", LIMITED),
  limits: () => pool("thread", LIMITED),
  hosts: () => ranks("rank", { hosts: ["localhost:3"] }).then((lines) => same(lines, ["done", "done", "done"])),
  launch: async () => same(await ranks("rank"), ["done", "done", "done"]),
  elastic: async () => same(await ranks("survivor", { minWorld: 2 }), ["done", "done"]),

  async rank() {
    const group = await join();
    await collectives(group);
    await group.close();
  },

  async survivor() {
    const counts = await elastic({ step: 0, counts: new Int32Array(2) }, async (group, state, commit) => {
      while (state.step < 4) {
        state.counts[0] += await group.allreduce(1);
        // The sum shows that every rank has finished the last commit.
        if (state.step === 2 && group.rank === 2) process.kill(process.pid, "SIGKILL");
        state.step++;
        await commit();
      }
      return state.counts;
    });
    same(counts, [10, 0]);
  },
};

// With no top-level await, only silvic keeps the process alive.
if (!isPoolRank) JOBS[process.argv[2]]().then(() => console.log("done"));
