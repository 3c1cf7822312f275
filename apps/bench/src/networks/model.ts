/** What an allreduce asks of a network, counted from the schedules that the ranks would run. */

import { planOf } from "../../../../packages/ring/src/execution/plan.js";
import { scheduleFor } from "../../../../packages/ring/src/schedules/choice.js";
import { evenCounts, type Schedule, WIRE } from "../../../../packages/ring/src/schedules/schedule.js";
import { type Check, figure } from "../checks.js";
import { KiB, median, MiB, nameBytes } from "../figures.js";
import { millisecondsIn } from "../ranks/method.js";

interface Way {
  reorder?: boolean;
  compress?: boolean;
  interleaved?: boolean;
}

function layOut(count: number, each: number, bytes: number, { interleaved, ...way }: Way) {
  const world = count * each;
  const hostOf = (rank: number): number => (interleaved ? rank % count : Math.floor(rank / each));
  const ranks = Array.from({ length: world }, (_, rank) => rank);
  const hosts = ranks.slice(0, count).map((host) => ranks.filter((rank) => hostOf(rank) === host));
  const task = { world, hosts, counts: evenCounts(bytes / 4, world), root: 0, ordered: false, average: false, inPlace: false };
  return { ranks, hostOf, scheduleOf: (rank: number): Schedule => scheduleFor("allreduce", { ...task, ...way, rank }, 4) };
}

/** `steps` is the longest chain of crossings of which each waits for the one before; `bytes`, the most that a host sends. */
export function costOf(count: number, each: number, bytes: number, way: Way): { steps: number; bytes: number } {
  const { ranks, hostOf, scheduleOf } = layOut(count, each, bytes, way);
  const sent = new Array<number>(count).fill(0);
  // For each lane, how many crossings lie behind each of its entries so far; for each link, behind each of its frames.
  const lanes = ranks.map((rank) => ({ ...scheduleOf(rank), sending: [0], stepping: [0] }));
  const links = new Map<number, { frames: number[]; taken: number }>();
  const link = (from: number, to: number) =>
    links.get(from * ranks.length + to) ?? links.set(from * ranks.length + to, { frames: [], taken: 0 }).get(from * ranks.length + to)!;
  for (let moved = true; moved; ) {
    moved = false;
    lanes.forEach(({ sends, steps, sending, stepping }, rank) => {
      for (let send; (send = sends[sending.length - 1]) && send.after < stepping.length; moved = true) {
        const crosses = hostOf(send.peer) !== hostOf(rank);
        sending.push(Math.max(sending.at(-1)!, stepping[send.after]!));
        link(rank, send.peer).frames.push(sending.at(-1)! + Number(crosses));
        if (crosses) sent[hostOf(rank)]! += send.from.length * (send.from.buffer === WIRE ? 2 : 4);
      }
      for (let step; (step = steps[stepping.length - 1]) && step.after < sending.length; moved = true) {
        const from = step.peer < 0 ? undefined : link(step.peer, rank);
        if (from && from.taken === from.frames.length) break;
        stepping.push(Math.max(stepping.at(-1)!, sending[step.after]!, from?.frames[from.taken++] ?? 0));
      }
    });
  }
  if (lanes.some(({ steps, stepping }) => stepping.length <= steps.length)) throw new Error("the schedules do not finish");
  return { steps: Math.max(...lanes.map(({ stepping }) => stepping.at(-1)!)), bytes: Math.max(...sent) };
}

export const model: Check = async () => {
  const ways = { plain: {}, compress: { compress: true }, reorder: { reorder: true } };
  const figures = [];
  for (const [count, each] of [[8, 1], [8, 8], [128, 8]] as const) {
    for (const size of [64 * KiB, 16 * MiB]) {
      for (const [name, way] of Object.entries(ways)) {
        const { steps, bytes } = costOf(count, each, size, way);
        const title = `${count} hosts of ${each}, ${nameBytes(size)}, ${name}`;
        figures.push(figure(`${title}: steps`, steps, ""), figure(`${title}: bytes ÷ the array's`, bytes / size));
      }
    }
  }
  for (const [name, way] of Object.entries(ways)) {
    const { scheduleOf } = layOut(128, 8, 16 * MiB, way);
    const signature = { collective: "allreduce", op: "sum" } as const;
    const times = Array.from({ length: 11 }, (_, rank) =>
      millisecondsIn(() => planOf(scheduleOf(rank), signature, { type: "float32", world: 1024 })),
    );
    figures.push(figure(`planning 16 MiB for 1,024 ranks, ${name}`, median(times), "ms"));
  }
  return figures;
};
