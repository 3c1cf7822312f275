/**
 * silvic against a peer, in alternation. A virtual machine's speed flips between states within seconds, so a ratio is of
 * each side's best run: the peer's time ÷ ours.
 */

import { type Contender, gloo, type Job, openMpi, otherCheckout, REAL_LOOP, silvic, VARYING } from "./contenders.js";
import { geometricMean, KiB, markdownTable, median, MiB, nameBytes, rounded } from "./figures.js";

const SIX_SIZES = [8, KiB, 64 * KiB, MiB, 16 * MiB, 128 * MiB];
const TRANSPORT_NAMES = { tcp: "TCP", shm: "shared memory", portable: "portable back end" };
const TASK_NAMES: Record<string, string> = {
  [REAL_LOOP]: "the real loop",
  pingPong: "ping-pong",
  written: "allreduce of alloc's arrays",
};

function allreduceRace(world: number, transport: Job["transport"]): Job {
  return { task: "allreduce", world, transport, sizes: SIX_SIZES };
}

function otherRaces(task: string): Job[] {
  return (["tcp", "shm"] as const).map((transport) => ({ task, world: 2, transport, sizes: SIX_SIZES.slice(2) }));
}

function realLoopRace(transport: Job["transport"]): Job {
  return { task: REAL_LOOP, world: 2, transport, sizes: [8, VARYING, 64 * KiB, MiB] };
}

export const RACES: Record<string, Job[]> = {
  real: [realLoopRace("shm"), realLoopRace("tcp")],
  tcp: [allreduceRace(2, "tcp")],
  shm: [allreduceRace(2, "shm")],
  crowded: [allreduceRace(4, "tcp"), allreduceRace(4, "shm")],
  portable: [allreduceRace(2, "portable")],
  allgather: otherRaces("allgather"),
  broadcast: otherRaces("broadcast"),
  "reduce-scatter": otherRaces("reduceScatter"),
  messages: otherRaces("pingPong").map((job) => ({ ...job, sizes: [8, MiB] })),
  alloc: [2, 4].map((world) => ({ task: "written", world, transport: "shm", sizes: SIX_SIZES.slice(2) })),
};

/** Microseconds, for each size. */
interface Times {
  best: number[];
  median: number[];
}

export interface Race extends Job {
  title: string;
  peer: string;
  /** Microseconds: for each run, for each size. */
  runs: { ours: number[]; theirs: number[] }[];
  ours: Times;
  theirs: Times;
}

/** `against` is another checkout of silvic, which then takes the peer's place. */
export async function race(job: Job, count: number, folder: string, against?: string): Promise<Race> {
  const peer: Contender = against ? otherCheckout(against) : job.transport === "portable" ? gloo() : openMpi(folder);
  const real = job.task === REAL_LOOP;
  const title = `${TASK_NAMES[job.task] ?? job.task}, ${job.world} ranks, ${TRANSPORT_NAMES[job.transport]}`;
  const starts = real ? job.sizes.map((size) => ({ ...job, sizes: [size] })) : [job];
  const runs: Race["runs"] = [];
  while (runs.length < count) {
    console.error(`${title}: run ${runs.length + 1} of ${count}`);
    const run: Race["runs"][number] = { ours: [], theirs: [] };
    for (const start of starts) {
      run.ours.push(...(await silvic.run(start)));
      run.theirs.push(...(await peer.run(start)));
    }
    runs.push(run);
  }
  const timesOf = (side: "ours" | "theirs"): Times => {
    const bySize = job.sizes.map((_, size) => runs.map((run) => run[side][size]!));
    return { best: bySize.map((times) => Math.min(...times)), median: bySize.map(median) };
  };
  return { ...job, title, peer: peer.name, runs, ours: timesOf("ours"), theirs: timesOf("theirs") };
}

/** Each cell is of the best runs, with the medians in brackets. */
export function raceTable({ title, task, sizes, peer, ours, theirs }: Race): string {
  const cells = ({ best, median }: Times, spell: (value: number) => string): string[] =>
    best.map((value, size) => `${spell(value)} (${spell(median[size]!)})`);
  const ratiosOf = (kind: keyof Times): number[] => theirs[kind].map((time, size) => time / ours[kind][size]!);
  const ratios = { best: ratiosOf("best"), median: ratiosOf("median") };
  const mean = `**${geometricMean(ratios.best).toFixed(2)}** (${geometricMean(ratios.median).toFixed(2)})`;
  const nameSize = (size: number): string =>
    task === REAL_LOOP && size === VARYING ? `varying, to ${nameBytes(size)}` : nameBytes(size);
  return markdownTable(
    [title, ...sizes.map(nameSize), "geometric mean"],
    [
      ["silvic, µs", ...cells(ours, rounded), ""],
      [`${peer}, µs`, ...cells(theirs, rounded), ""],
      ["ratio", ...cells(ratios, (ratio) => ratio.toFixed(2)), mean],
    ],
  );
}
