/** Ranks that are cluster workers or worker threads each have a listener of their own. */

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { BACKENDS, Program, temporaryFolder } from "@silvic/testkit";
import { expect, test } from "vitest";

/** Swaps addresses through its parent, then reports the group's sum of ranks. */
const WORKER = `
const { join, Listener } = require(${JSON.stringify(createRequire(import.meta.url).resolve("@silvic/ring"))});
const { parentPort } = require("node:worker_threads");
const tell = (value) => (parentPort ? parentPort.postMessage(value) : process.send(value));
Listener.bind().then((listener) => {
  (parentPort ?? process).once("message", async ({ rank, addresses }) => {
    const group = await join({ rank, addresses, listener });
    const sum = await group.allreduce(rank);
    await group.close();
    tell(sum);
    if (!parentPort) process.disconnect();
  });
  tell(listener.address);
});
`;

const STARTS = {
  "cluster workers": `(cluster.setupPrimary({ exec: file, execArgv: [] }), cluster.fork())`,
  "worker threads": `new Worker(file, { execArgv: [] })`,
};

const CASES = BACKENDS.flatMap((backend) => Object.entries(STARTS).map((start) => [backend, ...start] as const));

test.each(CASES)("%s: %s join, and the program ends by itself", async (backend, _, start) => {
  const file = join(temporaryFolder(), "worker.cjs");
  writeFileSync(file, WORKER);
  const source = `
    const [{ default: cluster }, { Worker }, { once }] = await Promise.all(
      ["node:cluster", "node:worker_threads", "node:events"].map((name) => import(name)));
    const file = ${JSON.stringify(file)};
    const workers = [0, 1, 2].map(() => ${start});
    const hear = () => Promise.all(workers.map(async (worker) => (await once(worker, "message"))[0]));
    const addresses = await hear();
    workers.forEach((worker, rank) => (worker.send ?? worker.postMessage).call(worker, { rank, addresses }));
    report({ listeners: new Set(addresses).size, sums: await hear() });`;
  const program = new Program(source, { env: { SILVIC_BACKEND: backend } });
  expect(await program.next()).toEqual({ listeners: 3, sums: [3, 3, 3] });
  expect(await program.exited).toMatchObject({ code: 0, stderr: "" });
});
