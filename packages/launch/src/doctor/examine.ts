/** What `silvic doctor` does on every rank: describe itself, time its link, check an allreduce, and share the results. */

import { cpus, hostname } from "node:os";
import type { Group } from "@silvic/ring";
import { type Speed, timeLink } from "./links.js";

export interface RankFacts {
  rank: number;
  host: string;
  /** Where prev dials it. A world of one has no address. */
  address: string | undefined;
  backend: "native" | "portable";
  /** The ranks on its host, and the CPUs that they share. */
  localWorld: number;
  cpus: number;
}

export interface LinkFacts extends Speed {
  from: number;
  to: number;
  transport: "tcp" | "shm";
}

export interface Examination {
  launcher: string | undefined;
  /** Whether the user has set a key. */
  hasKey: boolean;
  ranks: RankFacts[];
  links: LinkFacts[];
  allreduce: { bytes: number; milliseconds: number; wrongOn: number[] };
}

/** About 4 MB, which takes the algorithm for large arrays; and a prime, so that the chunks are uneven. */
const ELEMENTS = 500_009;

export async function examine(group: Group, launcher: string | undefined): Promise<Examination> {
  const { rank, world, localWorld } = group;
  const { backend, links } = group.describe();
  const next = links.find((link) => link.rank === (rank + 1) % world);
  const link = next && { from: rank, to: next.rank, transport: next.transport, ...(await timeLink(group)) };
  const own = { rank, host: hostname(), backend, localWorld, cpus: Number(process.env.SILVIC_CORES) || cpus().length };
  const all = await group.allgatherObject({ own, link, nextAddress: next?.address, ...(await checkAllreduce(group)) });
  return {
    launcher,
    hasKey: Boolean(process.env.SILVIC_KEY),
    ranks: all.map(({ own }, rank) => ({ ...own, address: all.at(rank - 1)!.nextAddress })),
    links: all.flatMap(({ link }) => link ?? []),
    allreduce: {
      bytes: ELEMENTS * Float64Array.BYTES_PER_ELEMENT,
      milliseconds: all.reduce((longest, { milliseconds }) => Math.max(longest, milliseconds), 0),
      wrongOn: all.flatMap(({ right }, rank) => (right ? [] : [rank])),
    },
  };
}

/** Every element differs by rank and by place, and its sum is a whole number that a double holds exactly. */
async function checkAllreduce(group: Group): Promise<{ right: boolean; milliseconds: number }> {
  const { rank, world } = group;
  const values = new Float64Array(ELEMENTS).map((_, index) => (rank + 1) * (index + 1));
  await group.barrier();
  const start = performance.now();
  await group.allreduce(values);
  const milliseconds = performance.now() - start;
  return { right: values.every((sum, index) => sum === ((world * (world + 1)) / 2) * (index + 1)), milliseconds };
}
