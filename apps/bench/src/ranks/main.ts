/** One rank of silvic's side: `TASK BYTES...`. Rank 0 prints a line `result X` for each figure. */

import { setTimeout as sleep } from "node:timers/promises";
import { join, type ReduceOptions } from "@silvic/ring";
import { growthFromSharing, leftAfterBlocking, timeBothKinds, timeOverlap, timeWritten } from "./memory.js";
import { microsecondsFor } from "./method.js";

const group = await join();
const { rank, world } = group;
const options = JSON.parse(process.env.BENCH_OPTIONS ?? "null") as ReduceOptions<Float32Array> | null;
const sum = (world * (world + 1)) / 2;

async function timeCollective(name: string, bytes: number): Promise<number[]> {
  const whole = new Float32Array(bytes / 4).fill(rank + 1);
  const chunk = name === "allgather" || name === "reduceScatter" ? whole.slice(0, whole.length / world) : whole;
  const calls: Record<string, [call: () => Promise<Float32Array>, wanted: (at: number) => number]> = {
    allreduce: [options ? () => group.allreduce(whole, options) : () => group.allreduce(whole), () => sum],
    broadcast: [() => group.broadcast(whole), () => 1],
    allgather: [() => group.allgather(chunk, { out: whole }), (at) => Math.floor(at / chunk.length) + 1],
    reduceScatter: [() => group.reduceScatter(whole, { out: chunk }), () => sum],
  };
  const [call, wanted] = calls[name]!;
  const result = await call();
  for (let at = 0; at < result.length; at++)
    if (result[at] !== wanted(at)) throw new Error(`${name} gave ${result[at]} at ${at}, not ${wanted(at)}`);
  whole.fill(0);
  chunk.fill(0);
  return [await microsecondsFor(group, call)];
}

/** 200 arrays, as a network's gradients are: half of them small biases, the rest from 1 to 128 parts of the weights. */
async function timeList(bytes: number): Promise<number[]> {
  const parts = Array.from({ length: 100 }, (_, layer) => 2 ** ((layer * 5) % 8));
  const unit = bytes / 4 / parts.reduce((a, b) => a + b);
  const list = parts.flatMap((part, layer) =>
    [Math.floor(part * unit), 16 << (layer % 6)].map((length) => new Float32Array(length).fill(0)),
  );
  const one = new Float32Array(list.reduce((total, { length }) => total + length, 0)).fill(0);
  return [
    await microsecondsFor(group, () => group.allreduce(list)),
    await microsecondsFor(group, () => group.allreduce(one)),
  ];
}

/** The share of a core that rank 0 uses while it waits two seconds for the others. */
async function shareWhileWaiting(): Promise<number[]> {
  await group.barrier();
  if (rank > 0) await sleep(2000);
  const [before, start] = [process.cpuUsage(), performance.now()];
  await group.barrier();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000 / (performance.now() - start)];
}

/** The most milliseconds that a 1 ms timer is late, on any rank, during a loop of calls. */
async function timerLateness(bytes: number): Promise<number[]> {
  const array = new Float32Array(bytes / 4).fill(0);
  await group.barrier();
  let [last, latest] = [performance.now(), 0];
  const tick = (): void => void ([latest, last] = [Math.max(latest, performance.now() - last - 1), performance.now()]);
  const timer = setInterval(tick, 1);
  await microsecondsFor(group, () => group.allreduce(array));
  clearInterval(timer);
  tick();
  return [await group.allreduce(latest, { op: "max" })];
}

/** There and back. */
async function timePingPong(bytes: number): Promise<number[]> {
  const [array, to, from] = [new Float32Array(bytes / 4).fill(0), { to: 1 - rank }, { from: 1 - rank }];
  const serve = async (): Promise<unknown> => (await group.send(array, to), await group.recv(array, from));
  const answer = async (): Promise<unknown> => (await group.recv(array, from), await group.send(array, to));
  return [await microsecondsFor(group, rank === 0 ? serve : answer)];
}

const [task = "", ...sizes] = process.argv.slice(2);
const others: Record<string, (bytes: number) => Promise<number[]>> = {
  list: timeList,
  waiting: shareWhileWaiting,
  timer: timerLateness,
  pingPong: timePingPong,
  written: (bytes) => timeWritten(group, bytes),
  bothKinds: (bytes) => timeBothKinds(group, bytes),
  overlap: (bytes) => timeOverlap(group, bytes),
  blocked: (bytes) => leftAfterBlocking(group, bytes),
  share: (bytes) => growthFromSharing(group, bytes),
};
for (const bytes of sizes.map(Number)) {
  const figures = await (others[task]?.(bytes) ?? timeCollective(task, bytes));
  if (rank === 0) for (const figure of figures) console.log(`result ${figure}`);
}
await group.close();
