import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { networkNamed, newThreadsId, threadNetwork } from "@silvic/sys/internal";
import { closing, hasNative } from "@silvic/testkit";
import { expect, onTestFinished, test } from "vitest";
import { localGroupsOver } from "../src/join.js";
import { networkForThreads } from "../src/thread-listener.js";

const portable = networkNamed("portable");

/** It joins as the rank that it is told, and makes calls until one fails. */
const RANK = `
  const { parentPort, workerData: { id, rank, folder } } = require("node:worker_threads");
  const { join } = require(folder + "/index.cjs");
  require(folder + "/internal.cjs").bindThreadListener(id).then((listener) => {
    parentPort.postMessage(listener.address);
    parentPort.once("message", async (addresses) => {
      const group = await join({ rank, addresses, listener });
      parentPort.postMessage(group.describe().links[0].transport);
      try {
        for (;;) await group.allreduce(new Float32Array(100_000));
      } catch ({ code, peers }) {
        parentPort.postMessage({ code, peers });
      }
    });
  });`;

test("a thread that is terminated in a call is named by the others", async () => {
  const [id, folder] = [newThreadsId(), `${import.meta.dirname}/../dist`];
  const env = { SILVIC_BACKEND: "portable" };
  const workers = [0, 1, 2].map((rank) => new Worker(RANK, { eval: true, env, workerData: { id, rank, folder } }));
  onTestFinished(() => Promise.all(workers.map((worker) => worker.terminate())));
  const hear = (some) => Promise.all(some.map(async (worker) => (await once(worker, "message"))[0]));
  const addresses = await hear(workers);
  for (const worker of workers) worker.postMessage(addresses);
  expect(await hear(workers)).toEqual(Array(3).fill("thread"));
  void workers[1].terminate();
  expect(await hear([workers[0], workers[2]])).toEqual(Array(2).fill({ code: "peer-lost", peers: [1] }));
});

test.each([
  ["have different ids", false, {}],
  ["are told to", true, { sharedMemory: false }],
  ["encrypt", true, { encrypt: true, key: "the key of this test, long enough" }],
])("ranks that %s stay on TCP", async (_, sameId, options) => {
  const id = newThreadsId();
  const networks = [id, sameId ? id : newThreadsId()].map((each) => threadNetwork(portable, each));
  const groups = (await localGroupsOver(networks, options)).map(closing);
  expect(await Promise.all(groups.map((group) => group.allreduce(1)))).toEqual([2, 2]);
  expect(groups.map((group) => group.describe().links[0].transport)).toEqual(["tcp", "tcp"]);
});

test.skipIf(!hasNative)("an addon that cannot share memory lends its kernels, unless TCP is asked for", () => {
  const native = networkNamed("native");
  const unable = { ...native, sharedMemory: { ...native.sharedMemory, offer: () => undefined } };
  const { kernels, runner, threadMemory } = networkForThreads(unable, newThreadsId(), {});
  expect([kernels === native.kernels, runner, threadMemory]).toEqual([true, undefined, expect.anything()]);
  expect(networkForThreads(unable, newThreadsId(), { SILVIC_SHARED_MEMORY: "0" })).toBe(unable);
});
