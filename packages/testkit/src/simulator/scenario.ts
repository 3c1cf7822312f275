/** What one simulated run consists of: written out for a regression, or drawn from a seed. */

import type { Random } from "../random.js";
import { CALL_NAMES } from "../script.js";
import { FAULTS } from "./faults.js";

export interface PlannedFault {
  name: string;
  victim: number;
  /** The call in whose place it comes, or from which its bytes are counted. Without one they count from the start. */
  call?: number | undefined;
  /** It strikes when the victim has written this many. */
  bytes?: number | undefined;
}

export interface Scenario {
  world: number;
  /** Names of the script's calls; "split" is one of them made in a subgroup. */
  calls: string[];
  faults: PlannedFault[];
  /** The most bytes in an array. */
  largest?: number | undefined;
  /** Whether every pair of ranks is linked before the first call. */
  fullyLinked?: boolean | undefined;
  /** Whether what a rank writes stays in its process for a moment, as on the portable back end. */
  holdsWrites?: boolean | undefined;
  /** The ranks pass for being on up to this many hosts, in any order. */
  hosts?: number | undefined;
  key?: string | undefined;
}

/** Linking every pair takes the square of the world, in real time too. */
const LARGEST_DENSE_WORLD = 20;

export function drawScenario(random: Random): Scenario {
  const world = random.chance(0.01) ? 17 + random.below(48) : 2 + random.size(random.chance(0.85) ? 6 : 14);
  const largest = world < 5 && random.chance(0.01) ? 540_000 : random.pick([100, 9000]);
  const calls = Array.from({ length: world > 16 ? 2 : 1 + random.below(5) }, () => random.pick(CALL_NAMES));
  // A victim that misbehaves needs a collective to do so in.
  const misbehavesAt = random.below(calls.length + 1);
  calls.splice(misbehavesAt, 0, random.pick(["allreduce", "broadcast", "barrier", "reduce"]));

  const faults: PlannedFault[] = [];
  const victims = [...Array(world).keys()];
  for (let count = Math.min(random.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 3]), world - 1); count > 0; count--) {
    const [name, victim] = [random.pick(Object.keys(FAULTS)), victims.splice(random.below(victims.length), 1)[0]!];
    // The first bytes of a link for frames are its handshake, so those are hit too.
    const bytes = 1 + (random.chance(0.5) ? random.size(20_000) : random.below(3000));
    faults.push(FAULTS[name]!.instead ? { name, victim, call: misbehavesAt } : { name, victim, bytes });
  }
  if (faults.every(({ call }) => call === undefined) && random.chance(0.25))
    calls.splice(random.below(calls.length), 0, "split");
  const fullyLinked = world <= LARGEST_DENSE_WORLD && random.chance(world > 8 ? 0.05 : 0.15);
  return {
    world,
    calls,
    faults,
    largest,
    fullyLinked,
    hosts: 1 + random.size(world),
    key: random.chance(0.1) ? "sixteen bytes or more" : undefined,
  };
}
