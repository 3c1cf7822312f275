/** A random program: where its ranks are, and the steps that all of them take. All ranks draw the same one from its seed. */

import { type Transport, TRANSPORTS } from "../backends.js";
import { ELEMENTS } from "../oracle.js";
import { Random } from "../random.js";
import { type Action, CALL_NAMES, randomAction, SEQUENCE_NAMES } from "../script.js";

export const RUNTIMES = ["one thread", "threads", "processes"] as const;
export type Runtime = (typeof RUNTIMES)[number];

/** The most ranks that get a thread or a process each. */
export const LARGEST_CREW = 8;

export interface Layout {
  runtime: Runtime;
  world: number;
  /** By rank. */
  transports: Transport[];
  hosts: number[];
  encrypt: boolean;
  /** Whether the ranks that have no shared memory from the addon link as a pool's threads do. */
  threadLinks: boolean;
}

/** Group 0 is the whole group, and each split makes the next. A step is made in all subgroups of its split. */
export type Step =
  | { kind: "split"; colors: (number | undefined)[]; orders: number[] }
  | { kind: "alloc"; group: number; bytes: number }
  | { kind: "call"; group: number; actions: Action[]; label: string | undefined; loan: Loan | undefined }
  | { kind: "regroup" };

/** Room for a call's arrays, in what an earlier step has allocated. */
export interface Loan {
  /** The numbers of the steps that allocate. Mostly a rank takes the first. */
  from: number[];
  at: number;
  bytes: number;
  /** Whether all ranks take just that room, which lets them read each other's arrays. */
  unanimous: boolean;
}

/** These have routes besides the links, so they come more often. */
const ROUTED = ["allreduce", "allreduce", "allreduceAgain", "reduce", "reduceScatter", "broadcast", "allgather"];

/** These have other algorithms among many ranks, which few programs have. */
const SLOTTED = ["gather", "scatter", "alltoall"];

export function layoutOf(seed: number): Layout {
  const random = new Random(seed);
  const runtime = RUNTIMES[seed % RUNTIMES.length]!;
  const large = runtime === "one thread" ? random.pick([8, 9, 17]) : LARGEST_CREW;
  const many = runtime === "one thread" && random.chance(0.15);
  const world = many ? 9 : random.pick([1, 2, 2, 3, 3, 4, 4, 5, 6, large]);
  const usual = random.chance(0.5) ? TRANSPORTS[0]! : random.pick(TRANSPORTS);
  const [mixed, hosts] = [random.chance(0.1), random.chance(0.25) ? 2 + random.below(3) : 1];
  return {
    runtime,
    world,
    transports: Array.from({ length: world }, () => (mixed ? random.pick(TRANSPORTS) : usual)),
    hosts: Array.from({ length: world }, () => random.below(hosts)),
    encrypt: random.chance(0.04),
    threadLinks: runtime !== "processes" && random.chance(0.6),
  };
}

export function stepsOf(seed: number, world: number): Step[] {
  const random = new Random(~seed);
  const steps: Step[] = [];
  /** For each group, the sizes of its subgroups by colour, or nothing once a regroup has closed them. */
  const sizes: (number[] | undefined)[] = [[world]];
  const allocs: Extract<Step, { kind: "alloc" }>[] = [];
  let lent = 0;
  const largest = world > LARGEST_CREW ? 70_000 : random.pick([9000, 140_000, 600_000]);
  const lends = random.chance(0.5);

  function call(group: number): Step {
    const usual = random.pick([CALL_NAMES, CALL_NAMES, ROUTED, ROUTED, [...SEQUENCE_NAMES, "allreduceReordered"]]);
    const name = random.pick(world > LARGEST_CREW && random.chance(0.6) ? SLOTTED : usual);
    const element = random.chance(0.3) ? ELEMENTS.find(({ Array }) => Array === Float32Array) : undefined;
    const actions = sizes[group]!.map((size) => randomAction(random, size, largest, name, element));
    const label = random.chance(0.1) ? `step ${steps.length}` : undefined;
    // Another group's array is an ordinary one here.
    const from = allocs
      .filter((alloc) => alloc.group === group || random.chance(0.2))
      .map((alloc) => steps.indexOf(alloc));
    if (from.length === 0 || random.chance(0.2)) return { kind: "call", group, actions, label, loan: undefined };
    const bytes = 8 * Math.ceil(Math.min(2 * largest, world * Math.max(...actions.map(({ bytes }) => bytes))) / 8 + 2);
    const loan = { from: from.reverse(), at: (lent += bytes) - bytes, bytes, unanimous: random.chance(0.7) };
    for (const at of from) (steps[at] as (typeof allocs)[number]).bytes = lent;
    return { kind: "call", group, actions, label, loan };
  }

  for (let count = 6 + random.below(world > LARGEST_CREW ? 6 : 20); steps.length < count;) {
    const open = [...sizes.keys()].filter((group) => sizes[group]);
    const group = random.chance(0.5) ? 0 : random.pick(open);
    if (lends && allocs.length < 3 && random.chance(allocs.length === 0 ? 0.4 : 0.08)) {
      allocs.push({ kind: "alloc", group, bytes: random.size(40_000) });
      steps.push(allocs.at(-1)!);
    } else if (sizes.length < 3 && random.chance(0.06)) {
      const palette = random.pick([[0], [0, 1], [0, 0, 0, 1, undefined]]);
      const colors = Array.from({ length: world }, () => random.pick(palette));
      sizes.push([0, 1].map((color) => Math.max(1, colors.filter((each) => each === color).length)));
      steps.push({ kind: "split", colors, orders: colors.map(() => random.below(3)) });
    } else if (random.chance(0.01)) {
      sizes.fill(undefined, 1);
      steps.push({ kind: "regroup" });
    } else steps.push(call(group));
  }
  return steps;
}
