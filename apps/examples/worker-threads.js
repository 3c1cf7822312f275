// Ranks as threads of one process, which add up a series for pi. They meet at a file, so no port has to be chosen.
//
//   node worker-threads.js

import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { join } from "silvic";

if (isMainThread) {
  const world = 3;
  const folder = await mkdtemp(path.join(tmpdir(), "pi-"));
  const coordinator = `file:${path.join(folder, "coordinator")}`;
  const start = (rank) => new Worker(new URL(import.meta.url), { workerData: { rank, world, coordinator } });
  try {
    await Promise.all(Array.from({ length: world }, (_, rank) => once(start(rank), "exit")));
  } finally {
    await rm(folder, { recursive: true });
  }
} else {
  // `host` keeps the ranks on loopback. They cannot tell by themselves that they share a machine.
  const group = await join({ ...workerData, host: "127.0.0.1" });

  const { start, end } = group.shard(10_000_000);
  let part = 0;
  for (let term = start; term < end; term++) part += (term % 2 === 0 ? 4 : -4) / (2 * term + 1);

  const pi = await group.allreduce(part);
  console.log(`thread ${group.rank} has ${pi.toFixed(5)}`);
  await group.close();
}
