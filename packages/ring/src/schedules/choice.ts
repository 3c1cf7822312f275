/**
 * The one table that says which algorithm runs when. It looks only at what all ranks of a call agree on, and no choice
 * here can change a result's bits unless the call has allowed that.
 */

import { synchronize } from "./agree.js";
import { handOver, keep } from "./alone.js";
import { bruckAllgather, bruckGather } from "./bruck-allgather.js";
import { bruckAlltoall } from "./bruck-alltoall.js";
import { chainBroadcast } from "./chain-broadcast.js";
import { chainAllreduce, chainReduce, chainReduceScatter } from "./chain-reductions.js";
import { directAlltoall, directGather, directScatter } from "./direct.js";
import { foldAllreduce, foldReduce, foldReduceScatter } from "./gather-fold.js";
import { halvingAllreduce } from "./halving-allreduce.js";
import { hostRingAllreduce } from "./host-ring-allreduce.js";
import { peerAllgather, peerAllreduce, peerBroadcast, peerReduce, peerReduceScatter } from "./peer-arrays.js";
import { regionAllreduce } from "./region-allreduce.js";
import { ringAllgather } from "./ring-allgather.js";
import { ringAllreduce } from "./ring-allreduce.js";
import { ringReduceScatter } from "./ring-reduce-scatter.js";
import { ringReduce } from "./ring-reduce.js";
import { rollCall } from "./roll-call.js";
import { chainScan, foldScan } from "./scans.js";
import { type Algorithm, Planner, type Schedule, type Task, total } from "./schedule.js";
import { swapAllreduce } from "./swap-allreduce.js";
import { agree, treeBroadcast, treeScatter } from "./tree-broadcast.js";

/** Ranks whose schedules differ would send each other the wrong frames. */
export const SCHEDULES_VERSION = 1;

/** With a few in flight, segments of this size stay in a core's own cache. */
export const SEGMENT_BYTES = 256 * 1024;

/**
 * Up to about here a step costs more than the bytes in it. For a call on one array, the choice changes only where its
 * bytes pass this or a segment, unless it may reorder: `calls/families.ts` relies on that.
 */
export const SMALL_BYTES = 4096;

/** A small all-to-all pads its blocks and moves each log2 world / 2 times, so it stops paying sooner. */
const SMALL_BLOCK_BYTES = 256;

/** But in a world larger than this, a link to every peer costs more than moving blocks of up to this size does. */
const [MOST_FULLY_LINKED, MEDIUM_BLOCK_BYTES] = [16, 32 * 1024];

type Condition = (task: Task, elementBytes: number) => boolean;

const always: Condition = () => true;
const pair: Condition = ({ world }) => world === 2;
const swappable: Condition = ({ world, counts, sharedPair }, size) =>
  world === 2 && (sharedPair === true || total(counts) * size <= SEGMENT_BYTES);
const ordered: Condition = (task) => task.ordered;
const small: Condition = ({ counts }, size) => total(counts) * size <= SMALL_BYTES;
const alone: Condition = ({ world }) => world === 1;
const smallEach: Condition = ({ world, counts }, size) => total(counts) * size <= world * SMALL_BYTES;
const tinyEach: Condition = ({ world, widest = 0 }, size) =>
  widest * size <= (world > MOST_FULLY_LINKED ? MEDIUM_BLOCK_BYTES : SMALL_BLOCK_BYTES);

const compressed: Condition = (task) => task.compress === true;
const both =
  (first: Condition, second: Condition): Condition =>
  (task, size) =>
    first(task, size) && second(task, size);

/** Halving pays up to this many bytes a host; far fewer where the extra hosts must send and receive the whole array. */
const HALVING_BYTES = { powerOfTwo: 64 * 1024, otherwise: 4096 };

/** In a world up to this, gathering a small array takes fewer steps than halving does, and few bytes. */
const MOST_GATHERED = 8;

const halvable: Condition = (task, size) => {
  if (!task.reorder || task.sharedHost) return false;
  const count = task.hosts?.length ?? task.world;
  if (small(task, size)) return task.world > MOST_GATHERED || count < task.world;
  return total(task.counts) * size <= count * HALVING_BYTES[(count & (count - 1)) === 0 ? "powerOfTwo" : "otherwise"];
};
const byHost: Condition = (task, size) =>
  task.reorder === true && (task.hosts?.length ?? task.world) < task.world && !small(task, size);

// prettier-ignore
export const CHOICES = {
  join:          [[always, rollCall]],
  barrier:       [[always, agree]],
  allreduce:     [[alone, keep],
                  [both(compressed, byHost), hostRingAllreduce], [both(compressed, ordered), chainAllreduce], [compressed, ringAllreduce],
                  [swappable, swapAllreduce], [halvable, halvingAllreduce], [small, foldAllreduce],
                  [ordered, chainAllreduce], [byHost, hostRingAllreduce], [always, ringAllreduce]],
  reduce:        [[alone, keep], [small, foldReduce], [ordered, chainReduce], [always, ringReduce]],
  reduceScatter: [[alone, handOver],
                  [both(compressed, ordered), chainReduceScatter], [compressed, ringReduceScatter], [pair, ringReduceScatter],
                  [small, foldReduceScatter], [ordered, chainReduceScatter], [always, ringReduceScatter]],
  broadcast:     [[alone, keep], [pair, treeBroadcast], [small, treeBroadcast], [always, chainBroadcast]],
  allgather:     [[alone, handOver], [pair, ringAllgather], [smallEach, bruckAllgather], [always, ringAllgather]],
  gather:        [[small, bruckGather], [always, directGather]],
  scatter:       [[small, treeScatter], [always, directScatter]],
  alltoall:      [[tinyEach, bruckAlltoall], [always, directAlltoall]],
  scan:          [[small, foldScan], [always, chainScan]],
  synchronize:   [[always, synchronize]],
  // On memory that all ranks can read.
  regionAllreduce:   [[always, regionAllreduce]],
  peerAllreduce:     [[always, peerAllreduce]],
  peerReduce:        [[always, peerReduce]],
  peerReduceScatter: [[always, peerReduceScatter]],
  peerBroadcast:     [[always, peerBroadcast]],
  peerAllgather:     [[always, peerAllgather]],
} satisfies Record<string, [Condition, Algorithm][]>;

export type Pattern = keyof typeof CHOICES;

export function algorithmFor(pattern: Pattern, task: Task, elementBytes: number): Algorithm {
  return CHOICES[pattern].find(([applies]) => applies(task, elementBytes))![1];
}

/** `like` is the task for which the algorithm is chosen. */
export function scheduleFor(
  pattern: Pattern,
  shape: Omit<Task, "segment">,
  elementBytes: number,
  like = shape,
): Schedule {
  const segment = SEGMENT_BYTES / elementBytes;
  const plan = new Planner();
  algorithmFor(pattern, { ...like, segment }, elementBytes)({ ...shape, segment }, plan);
  return plan.schedule;
}
