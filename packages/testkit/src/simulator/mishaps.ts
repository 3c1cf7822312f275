/** What can befall a job that regroups: written out for a regression, or drawn from a seed. */

import type { Random } from "../random.js";
import type { Machine, Wall } from "./machine.js";
import { IDLE_MS } from "./stream.js";

const OF_NETWORK = ["partition", "halves", "cut", "resets"] as const;
const MISHAPS = ["kill", "kill", "kill", "kill with resets", "stop", "sleep", "leave", ...OF_NETWORK] as const;

const WALLS = ["drop", "drop", "reject", "reset", "refuse"] as const;

export interface Mishap {
  name: (typeof MISHAPS)[number];
  victim: number;
  /** It strikes when the victim has written this many bytes after the join: on any connection, or on those of a regroup. */
  bytes: number;
  inRegroup?: boolean | undefined;
  /** What parts the network. Whether it is ever taken away is drawn, unless `lasting` says. */
  wall?: Wall | undefined;
  lasting?: boolean | undefined;
  /** The length of a sleep, or the longest time until a reset; drawn if it is not given. */
  within?: number | undefined;
  /** For a rank that is killed: how long afterwards its command is run again. */
  returnsAfter?: number | undefined;
}

export interface Survival {
  world: number;
  minWorld: number;
  mishaps: Mishap[];
  /** When each newcomer starts, after the join. Its machine's number follows the world's. */
  newcomers: number[];
  /** Whether the program is a loop of its own round `regroup`, in place of `elastic`. */
  byHand?: boolean | undefined;
  /** How many steps `elastic` takes. */
  steps?: number | undefined;
}

/** A process sleeps, and a wall stands, for at most so long, unless it is for good. */
const [SLEEP_MS, WALL_MS] = [20_000, 40_000];

export function drawSurvival(random: Random): Survival {
  const world = 2 + random.size(random.chance(0.9) ? 4 : 10);
  const newcomers = Array.from({ length: random.pick([0, 0, 1, 1, 2]) }, () => random.size(8000));
  const victims = [...Array(world + newcomers.length).keys()];
  const mishaps = Array.from({ length: Math.min(random.pick([1, 1, 2, 2, 3, 4]), victims.length) }, (_, at): Mishap => {
    const victim = victims.splice(random.chance(0.3) ? 0 : random.below(victims.length), 1)[0]!;
    const [name, inRegroup] = [random.pick(MISHAPS), at > 0 && random.chance(0.6)];
    const bytes = 1 + random.below(inRegroup ? random.pick([200, 900, 2500]) : 1500);
    // Were all ranks to return, they would rightly start a new job.
    const returns = name === "kill" && victim < world && at < world - 1 && random.chance(0.4);
    return {
      name,
      victim,
      inRegroup,
      bytes,
      wall: random.pick(WALLS),
      ...(returns && { returnsAfter: random.size(3000) }),
    };
  });
  return { world, minWorld: 1 + random.size(world - 1), mishaps, newcomers, byHand: random.chance(0.3) };
}

/** All but "leave", which is for the program to do. */
export function strike({ name, victim, wall, lasting, within }: Mishap, machines: Machine[]): void {
  const machine = machines[victim]!;
  const { clock, random } = machine.cluster;
  if (name === "leave") return;
  if (name === "kill" || name === "kill with resets") return machine.kill(name !== "kill");
  if (name === "resets")
    return machine.streams.forEach((stream) => [stream, stream.peer].forEach((end) => end.cut(within ?? IDLE_MS)));
  if (name === "stop" || name === "sleep") {
    machine.frozen = true;
    if (name === "sleep") clock.after(within ?? random.below(SLEEP_MS), () => machine.thaw());
    return;
  }
  const others = machines.filter((other) => other !== machine);
  const near = [
    machine,
    ...others.filter((_, at) => (name === "halves" ? at % 2 === 1 : name === "partition" && random.chance(0.3))),
  ];
  const far = name === "cut" ? [random.pick(others)] : machines.filter((other) => !near.includes(other));
  for (const one of near) for (const other of far) one.cutFrom(other, wall);
  if (!(lasting ?? random.chance(0.5)))
    clock.after(random.below(WALL_MS), () => machines.forEach(({ walls }) => walls.clear()));
}

export function isOfNetwork({ name }: Mishap): boolean {
  return (OF_NETWORK as readonly string[]).includes(name);
}

export function nameOf(mishap: Mishap): string {
  const { name, inRegroup, wall = "drop", returnsAfter } = mishap;
  const how =
    isOfNetwork(mishap) && name !== "resets" ? ` by ${wall}` : returnsAfter === undefined ? "" : " and return";
  return `${name}${how}${inRegroup ? " in a regroup" : ""}`;
}
