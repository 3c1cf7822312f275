/** silvic against a peer, in alternation, because a machine's speed drifts. A ratio is the peer's time ÷ ours. */

import { type Contender, gloo, type Job, openMpi, silvic } from "./contenders.js";
import { geometricMean, KiB, markdownTable, median, MiB, nameBytes, rounded } from "./figures.js";

const SIX_SIZES = [8, KiB, 64 * KiB, MiB, 16 * MiB, 128 * MiB];
const TRANSPORT_NAMES = { tcp: "TCP", shm: "shared memory", portable: "portable back end" };

function allreduceRace(world: number, transport: Job["transport"]): Job {
  return { task: "allreduce", world, transport, sizes: SIX_SIZES };
}

function otherRaces(task: string): Job[] {
  return (["tcp", "shm"] as const).map((transport) => ({ task, world: 2, transport, sizes: SIX_SIZES.slice(2) }));
}

export const RACES: Record<string, Job[]> = {
  tcp: [allreduceRace(2, "tcp")],
  shm: [allreduceRace(2, "shm")],
  crowded: [allreduceRace(4, "tcp"), allreduceRace(4, "shm")],
  portable: [allreduceRace(2, "portable")],
  allgather: otherRaces("allgather"),
  broadcast: otherRaces("broadcast"),
  "reduce-scatter": otherRaces("reduceScatter"),
};

export interface Race extends Job {
  title: string;
  peer: string;
  /** Microseconds: for each run, for each size. */
  runs: { ours: number[]; theirs: number[] }[];
  /** Medians over the runs, and their ratios. */
  ours: number[];
  theirs: number[];
  ratios: number[];
}

export async function race(job: Job, count: number, folder: string): Promise<Race> {
  const peer: Contender = job.transport === "portable" ? gloo() : openMpi(folder);
  const title = `${job.task}, ${job.world} ranks, ${TRANSPORT_NAMES[job.transport]}`;
  const runs: Race["runs"] = [];
  while (runs.length < count) {
    console.error(`${title}: run ${runs.length + 1} of ${count}`);
    runs.push({ ours: await silvic.run(job), theirs: await peer.run(job) });
  }
  const medians = (side: "ours" | "theirs"): number[] =>
    job.sizes.map((_, size) => median(runs.map((run) => run[side][size]!)));
  const [ours, theirs] = [medians("ours"), medians("theirs")];
  return { ...job, title, peer: peer.name, runs, ours, theirs, ratios: theirs.map((time, size) => time / ours[size]!) };
}

export function raceTable({ title, sizes, peer, ours, theirs, ratios }: Race): string {
  return markdownTable(
    [title, ...sizes.map(nameBytes), "geometric mean"],
    [
      ["silvic, µs", ...ours.map(rounded), ""],
      [`${peer}, µs`, ...theirs.map(rounded), ""],
      ["ratio", ...ratios.map((ratio) => ratio.toFixed(2)), `**${geometricMean(ratios).toFixed(2)}**`],
    ],
  );
}
