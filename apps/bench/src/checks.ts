/** Figures that have no peer: lists, growth with size, manners while waiting, and how fast ranks meet. */

import { readdirSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { exchange, Listener } from "@silvic/rendezvous";
import { join } from "@silvic/ring";
import { silvic, type Transport } from "./contenders.js";
import { median, MiB, nameBytes } from "./figures.js";

export interface Figure {
  name: string;
  value: number;
  unit: string;
}

/** `folder` is where it may build a peer. */
export type Check = (runs: number, folder: string) => Promise<Figure[]>;

export const figure = (name: string, value: number, unit = "×"): Figure => ({ name, value, unit });
export const least = (values: readonly number[]): number => Math.min(...values);

/** Each figure of a measurement, from every run. */
export async function repeat(runs: number, label: string, measure: () => Promise<number[]>): Promise<number[][]> {
  const all: number[][] = [];
  while (all.length < runs) {
    console.error(`${label}: run ${all.length + 1} of ${runs}`);
    all.push(await measure());
  }
  return all[0]!.map((_, at) => all.map((run) => run[at]!));
}

function onEach(
  transports: Transport[],
  check: (measure: (task: string, sizes: number[]) => Promise<number[][]>) => Promise<Figure[]>,
): Check {
  return async (runs) => {
    const figures: Figure[] = [];
    for (const transport of transports) {
      const found = await check((task, sizes) =>
        repeat(runs, `${task}, ${transport}`, () => silvic.run({ task, world: 2, transport, sizes })),
      );
      figures.push(...found.map((each) => ({ ...each, name: `${each.name}, ${transport}` })));
    }
    return figures;
  };
}

export const lists = onEach(["tcp", "shm"], async (measure) => {
  const sizes = [4 * MiB, 100 * MiB];
  const times = (await measure("list", sizes)).map((runs) => Math.min(...runs));
  return sizes.map((size, at) => ({
    name: `200 arrays ÷ one array, best runs, ${nameBytes(size)}`,
    value: times[2 * at]! / times[2 * at + 1]!,
    unit: "×",
  }));
});

export const growth = onEach(["tcp", "shm"], async (measure) => {
  const [small, large] = (await measure("allreduce", [128 * MiB, 1280 * MiB])).map(median);
  return [{ name: "time for 1.25 GiB ÷ time for 128 MiB", value: large! / small!, unit: "×" }];
});

export const manners = onEach(["tcp", "shm", "portable"], async (measure) => {
  const [shares = []] = await measure("waiting", [0]);
  const lateness = await measure("timer", [8, 128 * MiB]);
  return [
    { name: "core used while waiting 2 s, worst run", value: 100 * Math.max(...shares), unit: "%" },
    { name: "lateness of a 1 ms timer, worst run", value: Math.max(...lateness.flat()), unit: "ms" },
  ];
});

const ranksOf = (world: number): number[] => Array.from({ length: world }, (_, rank) => rank);
const openDescriptors = (): number => readdirSync("/dev/fd").length;

/** Seconds, and descriptors for each rank. All ranks are in this process, which leaves start-up out. */
async function formGroup(world: number): Promise<number[]> {
  const folder = await mkdtemp(joinPath(tmpdir(), "silvic-bench-"));
  const [coordinator, before, start] = [
    `file:${joinPath(folder, "coordinator")}`,
    openDescriptors(),
    performance.now(),
  ];
  const groups = await Promise.all(ranksOf(world).map((rank) => join({ rank, world, coordinator, host: "127.0.0.1" })));
  const figures = [(performance.now() - start) / 1000, (openDescriptors() - before) / world];
  await Promise.all([...groups.map((group) => group.close()), rm(folder, { recursive: true })]);
  return figures;
}

async function exchangeAmong(world: number): Promise<number[]> {
  const start = performance.now();
  const listeners = await Promise.all(ranksOf(world).map(() => Listener.bind()));
  const addresses = listeners.map(({ address }) => address);
  const all = await Promise.all(listeners.map((listener, rank) => exchange(rank, { rank, addresses, listener })));
  const seconds = (performance.now() - start) / 1000;
  await Promise.all(listeners.map((listener) => listener.close()));
  if (all.some((values) => values.join() !== ranksOf(world).join()))
    throw new Error("the exchange gave a wrong result");
  return [seconds];
}

export const meeting: Check = async (runs) => {
  const figures: Figure[] = [];
  for (const world of [64, 256]) {
    const [seconds = [], descriptors = []] = await repeat(runs, `join of ${world}`, () => formGroup(world));
    figures.push({ name: `${world} ranks join`, value: median(seconds), unit: "s" });
    figures.push({ name: `descriptors for each of ${world} ranks`, value: median(descriptors), unit: "" });
  }
  const [seconds = []] = await repeat(runs, "exchange", () => exchangeAmong(64));
  return [...figures, { name: "64 ranks exchange", value: median(seconds), unit: "s" }];
};
