/**
 * The one choice of a stage's route and algorithm, with every threshold. It looks only at what all ranks agree on, and
 * never at when a call was made. No choice here can change a result's bits unless the call has allowed that.
 */

import { ELEMENT_BYTES } from "@silvic/sys/internal";
import type { Route } from "../protocol/frame.js";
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
import { REGION_PIECE, regionAllreduce } from "./region-allreduce.js";
import { ringAllgather } from "./ring-allgather.js";
import { ringAllreduce } from "./ring-allreduce.js";
import { ringReduceScatter } from "./ring-reduce-scatter.js";
import { ringReduce } from "./ring-reduce.js";
import { rollCall } from "./roll-call.js";
import { chainScan, foldScan } from "./scans.js";
import { type Algorithm, total } from "./schedule.js";
import { swapAllreduce } from "./swap-allreduce.js";
import { agree, treeBroadcast, treeScatter } from "./tree-broadcast.js";
import { wholeAllgather, wholeAlltoall, wholeGather, wholeScatter } from "./whole-blocks.js";
import { type CommonProblem, commonProblemOf, type Placement, type Work } from "./work.js";

/** With a few in flight, segments of this size stay in a core's own cache. */
export const SEGMENT_BYTES = 256 * 1024;

/** Up to about here a step costs more than the bytes in it. */
const SMALL_BYTES = 4096;

/** A small all-to-all pads its blocks and moves each log2 world / 2 times, so it stops paying sooner. */
const SMALL_BLOCK_BYTES = 256;

/** But in a world larger than this, a link to every peer costs more than moving blocks of up to this size does. */
const [MOST_DIRECT_ALLTOALL, MEDIUM_BLOCK_BYTES] = [16, 32 * 1024];

/** Halving pays up to this many bytes a host; far fewer where the extra hosts must send and receive the whole array. */
const HALVING_BYTES = { powerOfTwo: 64 * 1024, otherwise: 4096 };

/** In a world up to this, gathering a small array takes fewer steps than halving does, and few bytes. */
const MOST_GATHERED = 8;

/** Up to this many ranks may each be linked to all. Where they share memory that takes 0.6 MiB a pair, and they have a region. */
const MOST_FULLY_LINKED = 8;

/** Below this, reading memory where it is saves less than the steps that it takes. */
const LEAST_SHARED_BYTES = 32 * 1024;

/**
 * Two cores that share no cache are slow to take lines from each other, so a pair's link beats reading each other's arrays.
 * The exceptions are these calls, which would copy their own chunk as well, on arrays too large for the caches.
 */
const [IN_CHUNKS, CACHED_BYTES] = [["reduceScatter", "allgather"], 4 * 2 ** 20];

/** The region's plan grows by a megabyte for each hundred of the array, several times as fast as the ring's. */
const MOST_REGION_BYTES = 256 * 2 ** 20;

/** Each rank maps each other's array, so mappings grow as the square of the world. */
const MOST_LENDERS = 64;

/** A stretched plan adds only to the low word of the header's count. */
const MOST_STRETCHED_COUNT = 2 ** 31;

/** The bytes of a rank's array. It notes each comparison, and so knows all the sizes that would get the same answers. */
class Size {
  above = -1;
  upTo = Infinity;

  constructor(private readonly bytes: number) {}

  atMost(limit: number): boolean {
    const within = this.bytes <= limit;
    if (within) this.upTo = Math.min(this.upTo, limit);
    else this.above = Math.max(this.above, limit);
    return within;
  }
}

type Condition = (problem: CommonProblem, size: Size) => boolean;

const always: Condition = () => true;
const alone: Condition = ({ world }) => world === 1;
const pair: Condition = ({ world }) => world === 2;
const ordered: Condition = (problem) => problem.ordered;
const compressed: Condition = (problem) => problem.compress === true;
const small: Condition = (_, size) => size.atMost(SMALL_BYTES);
const swappable: Condition = ({ world, sharedPair }, size) => world === 2 && (sharedPair || size.atMost(SEGMENT_BYTES));
const tinyEach: Condition = ({ world }, size) =>
  size.atMost(world > MOST_DIRECT_ALLTOALL ? MEDIUM_BLOCK_BYTES : SMALL_BLOCK_BYTES);
const both =
  (first: Condition, second: Condition): Condition =>
  (problem, size) =>
    first(problem, size) && second(problem, size);

const hostsOf = ({ hosts, world }: CommonProblem): number => hosts?.length ?? world;

const halvable: Condition = (problem, size) => {
  if (!problem.reorder || problem.sharedHost) return false;
  const count = hostsOf(problem);
  if (small(problem, size)) return problem.world > MOST_GATHERED || count < problem.world;
  return size.atMost(count * HALVING_BYTES[(count & (count - 1)) === 0 ? "powerOfTwo" : "otherwise"]);
};
const byHost: Condition = (problem, size) =>
  problem.reorder === true && hostsOf(problem) < problem.world && !small(problem, size);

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
  allgather:     [[alone, handOver], [pair, ringAllgather], [small, bruckAllgather], [always, ringAllgather]],
  gather:        [[small, bruckGather], [always, directGather]],
  scatter:       [[small, treeScatter], [always, directScatter]],
  alltoall:      [[tinyEach, bruckAlltoall], [always, directAlltoall]],
  scan:          [[small, foldScan], [always, chainScan]],
  synchronize:   [[always, synchronize]],
  treeBroadcast: [[always, treeBroadcast]],
  // On blocks whose lengths the ranks do not know.
  wholeAllgather: [[always, wholeAllgather]],
  wholeGather:    [[always, wholeGather]],
  wholeScatter:   [[always, wholeScatter]],
  wholeAlltoall:  [[always, wholeAlltoall]],
  // On memory that all ranks can read.
  regionAllreduce:   [[always, regionAllreduce]],
  peerAllreduce:     [[always, peerAllreduce]],
  peerReduce:        [[always, peerReduce]],
  peerReduceScatter: [[always, peerReduceScatter]],
  peerBroadcast:     [[always, peerBroadcast]],
  peerAllgather:     [[always, peerAllgather]],
} satisfies Record<string, [Condition, Algorithm][]>;

export type Pattern = keyof typeof CHOICES;

const ON_PEERS_ARRAYS: Partial<Record<Pattern, Pattern>> = {
  allreduce: "peerAllreduce",
  reduce: "peerReduce",
  reduceScatter: "peerReduceScatter",
  broadcast: "peerBroadcast",
  allgather: "peerAllgather",
};

const ON_WHOLE_BLOCKS = {
  allgather: "wholeAllgather",
  gather: "wholeGather",
  scatter: "wholeScatter",
  alltoall: "wholeAlltoall",
} as const;

export type BlockPattern = keyof typeof ON_WHOLE_BLOCKS;

export interface Choice {
  route: Route;
  algorithm: Algorithm;
  /** Whether the ranks first vote on reading each other's arrays, and take this route only if that vote fails. */
  votes: boolean;
  /** Present if one stretched plan serves all of these lengths that are a whole number of `unit`s from this one. */
  lengths?: { shortest: number; longest: number; unit: number };
}

export function routeFor(work: Work<Pattern>, placement: Placement): Choice {
  const { pattern, signature, role } = work;
  const [problem, elementBytes] = [commonProblemOf(work, placement), ELEMENT_BYTES[work.type]];
  const size = sizeOf(pattern, problem, elementBytes);
  if (role === "read")
    return { route: "arrays", algorithm: choose(ON_PEERS_ARRAYS[pattern]!, problem, size), votes: false };
  if (role === "vote") return { route: "vote", algorithm: choose(pattern, problem, size), votes: false };

  // The other stages move lists, uneven chunks, or what only prepares their call.
  const onOneArray = pattern === signature.collective && !signature.shape && !signature.compress;
  const inMemory = (): boolean => onOneArray && !size.atMost(LEAST_SHARED_BYTES - 1);
  const quickerByLink = (): boolean =>
    problem.sharedPair === true && !(IN_CHUNKS.includes(pattern) && !size.atMost(CACHED_BYTES));
  const votes = placement.lent && pattern in ON_PEERS_ARRAYS && inMemory() && !quickerByLink();
  if (placement.region !== undefined && pattern === "allreduce" && inMemory() && size.atMost(MOST_REGION_BYTES))
    return { route: "region", algorithm: choose("regionAllreduce", problem, size), votes };

  const choice = { route: "links", algorithm: choose(pattern, problem, size), votes } as const;
  const unit = onOneArray && !votes ? unitOf(pattern, problem, size, elementBytes) : undefined;
  if (unit === undefined) return choice;
  const shortest = Math.max(unit, Math.floor(size.above / elementBytes) + 1);
  const longest = Math.floor(Math.min(size.upTo / elementBytes, (MOST_STRETCHED_COUNT - 1) / problem.world));
  return { ...choice, lengths: { shortest, longest, unit } };
}

/**
 * For a call on blocks, the pattern that swaps them whole; or nothing if their lengths go first. Between hosts the ring
 * passes an allgather's block over the network once, where whole blocks would take a copy for each rank.
 */
export function wholePatternFor(pattern: BlockPattern, { world, hosts }: Placement): Pattern | undefined {
  if (world > MOST_FULLY_LINKED || (pattern === "allgather" && hosts && world > 2)) return undefined;
  return ON_WHOLE_BLOCKS[pattern];
}

/** Whether a group is one whose ranks each link to all, and make a region. */
export function isSharedHost(world: number, sharesMemory: boolean): boolean {
  return sharesMemory && world > 2 && world <= MOST_FULLY_LINKED;
}

/** Of each rank's part of the region. */
export function regionBytes(world: number): number {
  return world * REGION_PIECE * SEGMENT_BYTES;
}

/** Whether an array is worth a mapping of its own. A process can have only so many. */
export function isWorthMapping(bytes: number): boolean {
  return bytes >= LEAST_SHARED_BYTES;
}

/** Whether the ranks map each other's arrays in an `alloc` of this size. */
export function lendsArrays(bytes: number, { world, sharesMemory }: Placement): boolean {
  return sharesMemory && world > 1 && world <= MOST_LENDERS && isWorthMapping(bytes);
}

/** The row of the table for a problem, for those who prove or count schedules. */
export function algorithmFor(pattern: Pattern, problem: CommonProblem, elementBytes: number): Algorithm {
  return choose(pattern, problem, sizeOf(pattern, problem, elementBytes));
}

function choose(pattern: Pattern, problem: CommonProblem, size: Size): Algorithm {
  return CHOICES[pattern].find(([applies]) => applies(problem, size))![1];
}

/** In an allgather it is the mean of the ranks' chunks, and in an all-to-all the longest block. */
function sizeOf(pattern: Pattern, { world, counts, widest }: CommonProblem, elementBytes: number): Size {
  const length = pattern === "alltoall" ? widest! : total(counts) / (pattern === "allgather" ? world : 1);
  return new Size(elementBytes * length);
}

/** The step between lengths whose schedules differ only in their sizes, and by as much at each step; if there is one. */
function unitOf(
  pattern: Pattern,
  { world, reorder }: CommonProblem,
  size: Size,
  elementBytes: number,
): number | undefined {
  // Two ranks swap their arrays whole, so their chunks do not matter.
  const swaps = pattern === "allreduce" && world === 2;
  const unit = swaps || pattern === "broadcast" || pattern === "allgather" ? 1 : world;
  // Halving and the ring of hosts cut an array in other places than its chunks.
  const most = pattern === "allreduce" && !swaps && reorder ? SMALL_BYTES : SEGMENT_BYTES;
  // A plan is stretched from those of two lengths under three units, which must be of one segment too.
  return 3 * unit * elementBytes <= SEGMENT_BYTES && size.atMost(most) ? unit : undefined;
}
