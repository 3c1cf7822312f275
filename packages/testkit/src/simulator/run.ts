/** One seed: the real rendezvous and executor, a random program and at most one fault, on fake machines. */

import { type Group, SilvicError } from "@silvic/ring";
import { joinOver } from "@silvic/ring/internal";
import { Random } from "../random.js";
import { type Action, randomAction } from "../script.js";
import { FAULTS, type Scene, type Verdict } from "./faults.js";
import { World } from "./machine.js";

export interface Outcome {
  world: number;
  fault: string;
  /** Whether the fault struck before the program was over. */
  struck: boolean;
  /** Fake milliseconds. */
  time: number;
  problems: string[];
}

/** Far past the join's timeout and the stall timeout. */
const [STALL_MS, LIMIT_MS] = [60_000, 600_000];

export async function simulate(seed: number): Promise<Outcome> {
  const random = new Random(seed);
  const size = random.chance(0.02) ? 17 + random.below(48) : 2 + random.size(random.chance(0.8) ? 6 : 14);
  const largest = size < 5 && random.chance(0.02) ? 540_000 : random.pick([100, 9000]);
  const world = new World(random, size, Math.ceil((largest * size) / 300) + 7);
  const { machines, clock } = world;

  const name = random.pick(Object.keys(FAULTS));
  const fault = FAULTS[name]!;
  const actions = Array.from({ length: size > 16 ? 2 : 1 + random.below(5) }, () =>
    randomAction(random, size, largest),
  );
  // A misbehaving victim needs a collective to misbehave in, and a last one tells every rank of any failure.
  const faultAt = random.below(actions.length + 1);
  actions.splice(
    faultAt,
    0,
    randomAction(random, size, largest, random.pick(["allreduce", "broadcast", "barrier", "reduce"])),
  );
  const splitAt = !fault.instead && random.chance(0.25) ? random.below(actions.length) : -1;
  const inSubgroup = [Math.ceil(size / 2), Math.floor(size / 2)].map((half) => randomAction(random, half, largest));
  const key = random.chance(0.2) ? "sixteen bytes or more" : undefined;

  const problems: string[] = [];
  let verdict: Verdict | undefined;
  const scene: Scene = { random, machines, victim: random.below(size), strike: (struck) => (verdict = struck) };
  fault.arm?.(scene);
  const excused = (rank: number): boolean => rank === scene.victim && fault.fatal === true && verdict !== undefined;

  /** `ranks` gives the whole group's numbers for those in the error. */
  function judge(rank: number, error: unknown, ranks?: readonly number[]): void {
    if (excused(rank)) return;
    if (!(error instanceof SilvicError)) return void problems.push(`rank ${rank} threw ${(error as Error).stack}`);
    // A rank that starts after rank 0's join has failed has nobody to hear the cause from.
    if (verdict && error.code === "timeout" && error.message.includes("could not reach rank 0")) return;
    const peers = error.peers.map((peer) => ranks?.[peer] ?? peer);
    // A culprit outside a subgroup has no number in it.
    const named = peers.length > 0 || error.message.includes("the parent group failed");
    // Until the join is over, a rank that cannot be reached may only be late.
    const late = error.code === "timeout" && error.message.includes("join") && verdict?.codes.includes("peer-lost");
    const right =
      (late || verdict?.codes.includes(error.code)) && named && peers.every((peer) => verdict!.guilty.includes(peer));
    if (!right || (verdict?.must !== undefined && !peers.includes(verdict.must))) {
      problems.push(
        `wrong error, ${error.code} of [${peers.join()}] where [${verdict?.guilty.join()}] failed: ${error.message}`,
      );
    }
  }

  async function perform(rank: number, action: Action, group: Group): Promise<void> {
    if (!(await action.run(group)) && !excused(rank))
      problems.push(`rank ${rank} got a wrong result from ${action.name}`);
  }

  async function program(rank: number): Promise<void> {
    await clock.sleep(random.size(300));
    const options = { rank, world: size, coordinator: `${machines[0]!.host}:5000`, stallTimeout: STALL_MS, key };
    const group = await joinOver(machines[rank]!, options, {});
    try {
      for (const [at, action] of actions.entries()) {
        if (at === faultAt && fault.instead && rank === scene.victim) return void (await fault.instead(scene, group));
        if (at === splitAt) {
          const half = await group.split({ color: rank % 2 });
          await perform(rank, inSubgroup[rank % 2]!, half).catch((error: unknown) => judge(rank, error, half.ranks));
        }
        await perform(rank, action, group);
        if (at === faultAt && fault.instead) problems.push(`rank ${rank} finished a call that the victim never made`);
      }
    } finally {
      await group.close();
    }
  }

  const running = new Set(machines.keys());
  for (const rank of running) {
    void program(rank)
      .catch((error: unknown) => judge(rank, error))
      .finally(() => running.delete(rank));
  }
  if (!(await clock.runUntil(() => [...running].every(excused), LIMIT_MS)))
    problems.push(`ranks ${[...running].join()} hang`);
  const time = clock.now;

  // The victim gets to end too, so that nothing of this run stays in memory.
  const victim = machines[scene.victim]!;
  if (victim.frozen) {
    victim.kill();
    victim.thaw();
    machines.forEach((machine) => victim.unreachable.add(machine));
  }
  await clock.runUntil(
    () => running.size === 0 && machines.every(({ sockets }) => sockets.size === 0),
    time + LIMIT_MS,
  );
  const spinning = [...machines.keys()].filter((rank) => machines[rank]!.spun);
  if (spinning.length > 0) problems.unshift(`ranks ${spinning.join()} spin`);
  const leaky = [...machines.keys()].filter((rank) => machines[rank]!.sockets.size > 0 && !excused(rank));
  if (leaky.length > 0) problems.push(`ranks ${leaky.join()} left sockets open`);
  return { world: size, fault: name, struck: verdict !== undefined, time, problems };
}
