import { Program, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { HELD, WITH_GC } from "./resources.js";

describe.skipIf(process.platform !== "linux").each(TRANSPORTS)("over $name", ({ env }) => {
  async function expectNothingLeft(round, times) {
    const source = `${HELD}
      async function round() { ${round} }
      await round();
      const before = await held();
      for (let time = 0; time < ${times}; time++) await round();
      report([before, await held()]);`;
    const program = new Program(source, { env, nodeFlags: WITH_GC });
    const [before, after] = await program.next();
    expect({ ...after, heap: 0 }).toEqual({ ...before, heap: 0, mappings: 0 });
    expect(await program.exited).toMatchObject({ code: 0, stderr: "" });
  }

  test("a group that has failed holds nothing, even if it is never closed", () =>
    expectNothingLeft(
      `const groups = await ring.localGroups(4);
       await Promise.all(groups.map((group) => group.split({ color: group.rank % 2 })));
       await Promise.allSettled(groups.map((group) => group.allreduce(new Int8Array(group.rank))));`,
      5,
    ));

  test("an array from alloc that outlives its group holds none of its peers' memory", async () => {
    const source = `${HELD}
      async function keepOne() {
        const groups = await ring.localGroups(4);
        const arrays = await Promise.all(groups.map(async (group) => group.allreduce(await group.alloc(Int8Array, 1e5))));
        await Promise.all(groups.map((group) => group.close()));
        return arrays[0];
      }
      const kept = await keepOne();
      report([(await held()).mappings, kept.length]);`;
    const own = env.SILVIC_SHARED_MEMORY === "1" ? 1 : 0;
    expect(await new Program(source, { env, nodeFlags: WITH_GC }).next()).toEqual([own, 1e5]);
  });

  test("a worker thread that is terminated in a call leaves nothing, and its peer names it", () =>
    expectNothingLeft(
      `const { Worker } = await import("node:worker_threads");
       const listener = await ring.Listener.bind();
       const worker = new Worker(\`
         const { parentPort, workerData } = require("node:worker_threads");
         import("@silvic/ring").then(async ({ join, Listener }) => {
           const listener = await Listener.bind();
           parentPort.postMessage(listener.address);
           const group = await join({ rank: 1, addresses: [workerData, listener.address], listener });
           for (const array = new Float32Array(2 ** 20); ; ) await group.allreduce(array);
         });\`, { eval: true, workerData: listener.address, execArgv: [] });
       const theirs = await new Promise((resolve) => worker.once("message", resolve));
       const group = await ring.join({ rank: 0, addresses: [listener.address, theirs], listener });
       const array = new Float32Array(2 ** 20);
       await group.allreduce(array);
       const calls = outcome((async () => { for (;;) await group.allreduce(array); })());
       await worker.terminate();
       const { error } = await calls;
       if (error.code !== "peer-lost" || error.peers.join() !== "1") throw new Error(error.message);`,
      3,
    ));
});
