// A driver that has its own channel to its workers, here Node's IPC. Each worker binds a listener and reports its
// address; the driver hands out the list, and the workers form a ring with no coordinator.
//
//   node driver.js

import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { join, Listener } from "silvic";

if (process.argv[2] !== "worker") {
  const workers = [0, 1, 2].map(() => fork(fileURLToPath(import.meta.url), ["worker"]));
  for (const worker of workers) worker.on("exit", (code) => code === 0 || process.exit(1));
  const hearAll = () => Promise.all(workers.map(async (worker) => (await once(worker, "message"))[0]));

  const addresses = await hearAll();
  const key = randomBytes(32).toString("hex");
  workers.forEach((worker, rank) => worker.send({ rank, addresses, key }));

  console.log(`the workers have ${(await hearAll()).join(" ")}`);
} else {
  // On loopback. For workers on other machines, pass { host }.
  const listener = await Listener.bind();
  process.send(listener.address);
  const [{ rank, addresses, key }] = await once(process, "message");

  const group = await join({ rank, addresses, listener, key });
  process.send(await group.allreduce(rank + 1));
  await group.close();
}
