/** A pool's `map` and `run` on two threads, beside Piscina, tinypool and one plain thread. */

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Pool, startPool } from "@silvic/launch";
import { Piscina } from "piscina";
import { Tinypool } from "tinypool";
import { type Check, type Figure, figure, least, repeat } from "../checks.js";
import { beside } from "../contenders.js";
import { MiB } from "../figures.js";
import { contest, lap, type Lap, PEER_OPTIONS, type Sides, WORLD } from "./contest.js";
import { calibrate, evenCosts, unevenCosts } from "./items.js";
import type * as movingWork from "./moving-work.js";
import { churn, churnObject, type Order } from "./work.js";

const MANY = 50_000;

/** Each side first does this share of a job, untimed, so that V8 has compiled its code. */
const WARM_UP = 0.1;

/** The most runs of a job that takes many seconds and has no target of speed, which keeps the suite within four minutes. */
const FEW_RUNS = 3;

/** A run is the best of this many moves. Freeing earlier arrays can take milliseconds, and falls on either side. */
const MOVES = 5;

const FRESH_TIMEOUT_MS = 120_000;

type Contender = (items: readonly unknown[]) => unknown;
type Run = (item: unknown, signal?: AbortSignal) => Promise<unknown>;

interface Pools {
  threads: Pool;
  processes: Pool;
  piscina: Piscina;
  tinypool: Tinypool;
}

async function warmContest(
  title: string,
  runs: number,
  items: readonly unknown[],
  ways: Record<string, Contender>,
  perItem = false,
): Promise<Figure[]> {
  const sides: Sides = {};
  for (const [name, way] of Object.entries(ways)) {
    await way(items.slice(0, WARM_UP * items.length));
    sides[name] = () => lap(() => way(items), perItem ? 1000 / items.length : 1);
  }
  return contest(title, runs, sides, perItem ? "µs" : "ms");
}

function runners({ threads, piscina, tinypool }: Pools, name: string): Record<"silvic" | "Piscina" | "tinypool", Run> {
  return {
    silvic: (item, signal) => threads.run(name, [item], signal && { signal }),
    Piscina: (item, signal) => piscina.run(item, signal ? { name, signal } : { name }),
    tinypool: (item, signal) => tinypool.run(item, signal ? { name, signal } : { name }),
  };
}

function allAtOnce(run: Run): Contender {
  return (items) => Promise.all(items.map((item) => run(item)));
}

function eachWithSignal(run: Run): Contender {
  return (items) => Promise.all(items.map((item) => run(item, new AbortController().signal)));
}

function oneAtATime(run: Run): Contender {
  return async (items) => {
    const results = [];
    for (const item of items) results.push(await run(item));
    return results;
  };
}

/** The peers have no `map`, so they get a task for each item, as their manuals show. */
async function maps(pools: Pools, runs: number): Promise<Figure[]> {
  const ways = (name: "churn" | "churnObject"): Record<string, Contender> => ({
    silvic: (items) => pools.threads.map(name, items).toArray(),
    "one thread": (items) => items.map({ churn, churnObject }[name] as (item: unknown) => unknown),
    Piscina: allAtOnce(runners(pools, name).Piscina),
    tinypool: allAtOnce(runners(pools, name).tinypool),
  });
  const [itemsOf, few] = [calibrate(), Math.min(runs, FEW_RUNS)];
  const tiny = itemsOf(evenCosts(MANY, 3));
  const objects = tiny.map((cost, id): Order => ({ id, name: `order ${id}`, cost }));
  const onProcesses: Record<string, Contender> = {
    silvic: (items) => pools.processes.map("churn", items).toArray(),
    "one thread": ways("churn")["one thread"]!,
  };
  return [
    ...(await warmContest("map of 50,000 × 3 µs", runs, tiny, ways("churn"))),
    ...(await warmContest("map of 5,000 × 65 µs", runs, itemsOf(evenCosts(5000, 65)), ways("churn"))),
    ...(await warmContest("map of 300 × 1.3 ms", runs, itemsOf(evenCosts(300, 1300)), ways("churn"))),
    ...(await warmContest("map of uneven items", runs, itemsOf(unevenCosts()), ways("churn"))),
    ...(await warmContest(`map of 50,000 objects × 3 µs, best of ${few}`, few, objects, ways("churnObject"))),
    ...(await warmContest("map of 50,000 × 3 µs on processes", runs, tiny, onProcesses)),
  ];
}

async function emptyRuns(pools: Pools, runs: number): Promise<Figure[]> {
  const ways = (way: (run: Run) => Contender): Record<string, Contender> =>
    Object.fromEntries(Object.entries(runners(pools, "echo")).map(([name, run]) => [name, way(run)]));
  const items = Array.from({ length: MANY }, (_, at) => at);
  const few = Math.min(runs, FEW_RUNS);
  return [
    ...(await warmContest("an empty run, one at a time", runs, items.slice(0, 2000), ways(oneAtATime), true)),
    ...(await warmContest("50,000 empty runs, queued", runs, items, ways(allAtOnce))),
    ...(await warmContest(`50,000 empty runs with a signal, best of ${few}`, few, items, ways(eachWithSignal))),
  ];
}

async function warmPools(runs: number): Promise<Figure[]> {
  const filename = beside("tasks/work.js");
  const pools = {
    piscina: new Piscina({ filename, ...PEER_OPTIONS }),
    tinypool: new Tinypool({ filename, ...PEER_OPTIONS }),
    threads: await startPool(filename, { world: WORLD }),
    processes: await startPool(filename, { world: WORLD, runtime: "process" }),
  };
  try {
    return [...(await maps(pools, runs)), ...(await emptyRuns(pools, runs))];
  } finally {
    await Promise.all([pools.threads.close(), pools.processes.close()]);
    await Promise.all([pools.piscina.destroy(), pools.tinypool.destroy()]);
  }
}

/** Each pool has one thread, so the task that moves the array runs where the array was made. */
async function transfers(runs: number): Promise<Figure[]> {
  const [filename, bytes] = [beside("tasks/moving-work.js"), 50e6];
  const piscina = new Piscina({ filename, ...PEER_OPTIONS, minThreads: 1, maxThreads: 1 });
  const pool = await startPool<typeof movingWork>(filename, { world: 1 });
  const side = (make: () => Promise<unknown>, take: () => Promise<unknown>) => async (): Promise<Lap> => {
    let best: Lap | undefined;
    for (let moves = 0; moves < MOVES; moves++) {
      await make();
      const next = await lap(take, 1000);
      if (!best || next.time < best.time) best = next;
    }
    return best!;
  };
  const sides = {
    silvic: side(
      () => pool.run("make", [bytes]),
      () => pool.run("transferred"),
    ),
    Piscina: side(
      () => piscina.run(bytes, { name: "make" }),
      () => piscina.run(undefined, { name: "moved" }),
    ),
  };
  try {
    return await contest("a transferred result of 50 MB", runs, sides, "µs");
  } finally {
    await Promise.all([pool.close(), piscina.destroy()]);
  }
}

async function fresh(...words: string[]): Promise<Lap> {
  const command = [beside("tasks/fresh.js"), ...words];
  const { stdout } = await promisify(execFile)(process.execPath, command, { timeout: FRESH_TIMEOUT_MS });
  return JSON.parse(stdout) as Lap;
}

/** The peers have no collectives, so a `call` is set beside their first task too. */
async function starts(runs: number): Promise<Figure[]> {
  const peers = { Piscina: () => fresh("piscina"), tinypool: () => fresh("tinypool") };
  return [
    ...(await contest("from the start to a run's answer", runs, { silvic: () => fresh("run"), ...peers })),
    ...(await contest("from the start to a call's answer", runs, { silvic: () => fresh("call"), ...peers })),
  ];
}

async function streams(runs: number): Promise<Figure[]> {
  const figures = [];
  for (const count of [1e6, 1e7]) {
    const title = `map over ${count.toLocaleString("en-US")} items of a generator`;
    const [times = [], peaks = []] = await repeat(Math.min(runs, FEW_RUNS), title, async () => {
      const { time, result } = await fresh("stream", `${count}`);
      return [time, result as number];
    });
    figures.push(figure(title, least(times), "ms"));
    figures.push(figure("its peak memory, worst run", Math.max(...peaks) / MiB, "MiB"));
  }
  return figures;
}

export const tasks: Check = async (runs) => [
  ...(await warmPools(runs)),
  ...(await transfers(runs)),
  ...(await starts(runs)),
  ...(await streams(runs)),
];
