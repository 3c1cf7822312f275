/** What an allreduce asks of a network, counted from the schedules that the ranks would run. */

import { Plans } from "../../../../packages/ring/src/calls/plans.js";
import { routeFor } from "../../../../packages/ring/src/schedules/choice.js";
import { evenCounts, WIRE } from "../../../../packages/ring/src/schedules/schedule.js";
import { type Check, figure } from "../checks.js";
import { KiB, median, MiB, nameBytes } from "../figures.js";
import { millisecondsIn } from "../ranks/method.js";

interface Variant {
  reorder?: boolean;
  compress?: boolean;
  interleaved?: boolean;
}

function layOut(count: number, each: number, bytes: number, { interleaved, ...variant }: Variant) {
  const world = count * each;
  const hostOf = (rank: number): number => (interleaved ? rank % count : Math.floor(rank / each));
  const ranks = Array.from({ length: world }, (_, rank) => rank);
  const hosts = ranks.slice(0, count).map((host) => ranks.filter((rank) => hostOf(rank) === host));
  const placement = { world, hosts, sharesMemory: false, lent: false };
  const compress = variant.compress ? "bfloat16" : undefined;
  const signature = { collective: "allreduce", op: "sum", reorder: variant.reorder, compress } as const;
  const work = { pattern: "allreduce", signature, type: "float32", counts: evenCounts(bytes / 4, world) } as const;
  const { algorithm } = routeFor(work, placement);
  return {
    ranks,
    hostOf,
    scheduleOf: (rank: number) => new Plans(rank, placement).scheduleOf(work, algorithm),
    planOf: (rank: number) => new Plans(rank, placement).planFor(work),
  };
}

/** `steps` is the longest chain of crossings of which each waits for the one before; `bytes`, the most that a host sends. */
export function costOf(count: number, each: number, bytes: number, variant: Variant): { steps: number; bytes: number } {
  const { ranks, hostOf, scheduleOf } = layOut(count, each, bytes, variant);
  const sent = new Array<number>(count).fill(0);
  // For each lane, how many crossings lie behind each of its entries so far; for each link, behind each of its frames.
  const lanes = ranks.map((rank) => {
    const { sends, steps } = scheduleOf(rank);
    for (const { peer, from } of sends)
      if (hostOf(peer) !== hostOf(rank)) sent[hostOf(rank)]! += from.length * (from.buffer === WIRE ? 2 : 4);
    // The schedules of a thousand ranks would not fit the heap as objects.
    const flat = (lane: { peer: number; after: number }[]) => ({
      peers: Int32Array.from(lane, ({ peer }) => peer),
      afters: Int32Array.from(lane, ({ after }) => after),
      depths: [0],
    });
    return [flat(sends), flat(steps)] as const;
  });
  const links = new Map<number, { frames: number[]; taken: number }>();
  const link = (from: number, to: number) =>
    links.get(from * ranks.length + to) ??
    links.set(from * ranks.length + to, { frames: [], taken: 0 }).get(from * ranks.length + to)!;
  for (let moved = true; moved;) {
    moved = false;
    lanes.forEach(([sends, steps], rank) => {
      for (
        let at;
        (at = sends.depths.length - 1) < sends.peers.length && sends.afters[at]! < steps.depths.length;
        moved = true
      ) {
        const [peer, depth] = [sends.peers[at]!, Math.max(sends.depths[at]!, steps.depths[sends.afters[at]!]!)];
        sends.depths.push(depth);
        link(rank, peer).frames.push(depth + Number(hostOf(peer) !== hostOf(rank)));
      }
      for (
        let at;
        (at = steps.depths.length - 1) < steps.peers.length && steps.afters[at]! < sends.depths.length;
        moved = true
      ) {
        const from = steps.peers[at]! < 0 ? undefined : link(steps.peers[at]!, rank);
        if (from && from.taken === from.frames.length) break;
        steps.depths.push(
          Math.max(steps.depths[at]!, sends.depths[steps.afters[at]!]!, from?.frames[from.taken++] ?? 0),
        );
      }
    });
  }
  if (lanes.flat().some(({ peers, depths }) => depths.length <= peers.length))
    throw new Error("the schedules do not finish");
  return { steps: Math.max(...lanes.map(([, steps]) => steps.depths.at(-1)!)), bytes: Math.max(...sent) };
}

export const model: Check = async () => {
  const variants = { plain: {}, compress: { compress: true }, reorder: { reorder: true } };
  const figures = [];
  for (const [count, each] of [
    [8, 1],
    [8, 8],
    [128, 8],
  ] as const) {
    for (const size of [64 * KiB, 16 * MiB]) {
      for (const [name, variant] of Object.entries(variants)) {
        const { steps, bytes } = costOf(count, each, size, variant);
        const title = `${count} hosts of ${each}, ${nameBytes(size)}, ${name}`;
        figures.push(figure(`${title}: steps`, steps, ""), figure(`${title}: bytes ÷ the array's`, bytes / size));
      }
    }
  }
  for (const [name, variant] of Object.entries(variants)) {
    const { planOf } = layOut(128, 8, 16 * MiB, variant);
    const times = Array.from({ length: 11 }, (_, rank) => millisecondsIn(() => planOf(rank)));
    figures.push(figure(`planning 16 MiB for 1,024 ranks, ${name}`, median(times), "ms"));
  }
  return figures;
};
