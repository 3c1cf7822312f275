/** One run: the real rendezvous and executor, a scenario's calls and its faults, on fake machines. */

import { type Group, SilvicError } from "@silvic/ring";
import { joinOver } from "@silvic/ring/internal";
import { Random } from "../random.js";
import { type Action, randomAction } from "../script.js";
import { FAULTS, type Scene, type Verdict } from "./faults.js";
import { Cluster } from "./machine.js";
import { drawScenario, type PlannedFault, type Scenario } from "./scenario.js";

export interface Outcome {
  world: number;
  /** The faults that struck before the program was over. */
  struck: string[];
  /** Fake milliseconds. */
  time: number;
  problems: string[];
}

/** Far past the join's timeout and the stall timeout. */
const [STALL_MS, LIMIT_MS] = [60_000, 600_000];

/** What a rank may write on its control connections, for each rank of the world: a few rounds of asking, and an abort. */
const CONTROL_BYTES = 6000;

/** The seed draws all that the scenario leaves open: arrays, delays, and how reads and writes are cut. */
export async function simulate(seed: number, given?: Scenario): Promise<Outcome> {
  const random = new Random(seed);
  const {
    world: size,
    calls,
    faults,
    largest = 100,
    fullyLinked,
    holdsWrites,
    hosts,
    key,
  } = given ?? drawScenario(random);
  const cluster = new Cluster(random, size, Math.ceil((largest * size) / 300) + 7, holdsWrites);
  const { machines, clock } = cluster;
  if (hosts) for (const machine of machines) machine.hostId = `${random.below(hosts)}`;
  const actions = calls.map((name) =>
    name === "split"
      ? [Math.ceil(size / 2), Math.floor(size / 2)].map((half) => randomAction(random, half, largest))
      : randomAction(random, size, largest, name),
  );

  const problems: string[] = [];
  const verdicts = new Map<PlannedFault, Verdict>();
  const sceneOf = (fault: PlannedFault): Scene => ({
    random,
    machines,
    victim: fault.victim,
    strike: (verdict) => verdicts.set(fault, verdict),
  });
  const excused = (rank: number): boolean =>
    [...verdicts.keys()].some(({ name, victim }) => victim === rank && FAULTS[name]!.fatal);

  function arm(rank: number, at: number | undefined): void {
    const fault = faults.find(({ victim, call }) => victim === rank && call === at);
    const kind = fault && FAULTS[fault.name]!;
    if (!kind?.spring) return;
    machines[rank]!.trap = {
      bytes: fault!.bytes ?? 1,
      counts: ({ carriesFrames }) => carriesFrames || !kind.framesOnly,
      spring: (stream) => kind.spring!(sceneOf(fault!), stream),
    };
  }

  /** `ranks` gives the whole group's numbers for those in the error. */
  function judge(rank: number, error: unknown, ranks?: readonly number[]): void {
    if (excused(rank)) return;
    if (!(error instanceof SilvicError)) return void problems.push(`rank ${rank} threw ${(error as Error).stack}`);
    const peers = error.peers.map((peer) => ranks?.[peer] ?? peer);
    if (!isRight(error, peers, [...verdicts.values()], running.size < size)) {
      const guilty = [...verdicts].map(([{ name }, { guilty }]) => `${name} of [${guilty.join()}]`).join(", ");
      problems.push(`wrong error, ${error.code} of [${peers.join()}] after ${guilty || "no fault"}: ${error.message}`);
    }
  }

  async function perform(rank: number, action: Action, group: Group): Promise<void> {
    if (!(await action.run(group)) && !excused(rank))
      problems.push(`rank ${rank} got a wrong result from ${action.name}`);
  }

  async function program(rank: number): Promise<void> {
    arm(rank, undefined);
    await clock.sleep(random.size(300));
    const options = { rank, world: size, coordinator: `${machines[0]!.host}:5000`, stallTimeout: STALL_MS, key };
    const group = await joinOver(machines[rank]!, options, {});
    try {
      if (fullyLinked) await linkAll(group);
      for (const [at, action] of actions.entries()) {
        const misbehaving = faults.filter(({ name, call }) => call === at && "instead" in FAULTS[name]!);
        const own = misbehaving.find(({ victim }) => victim === rank);
        if (own) return void (await FAULTS[own.name]!.instead!(sceneOf(own), group));
        arm(rank, at);
        if (Array.isArray(action)) {
          const half = await group.split({ color: rank % 2 });
          await perform(rank, action[rank % 2]!, half).catch((error: unknown) => judge(rank, error, half.ranks));
        } else await perform(rank, action, group);
        if (misbehaving.length > 0) problems.push(`rank ${rank} finished a call that the victim never made`);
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
  const struck = [...verdicts.keys()].map(({ name }) => name);
  const loudest = Math.max(...machines.map(({ controlBytes }) => controlBytes));
  if (loudest > CONTROL_BYTES * size) problems.push(`a rank wrote ${loudest} bytes on its control connections`);
  problems.push(...(await cluster.end(() => running.size === 0, excused)));
  return { world: size, struck, time, problems };
}

function linkAll(group: Group): Promise<unknown> {
  const others = [...Array(group.world).keys()].filter((peer) => peer !== group.rank);
  const calls = others.flatMap((peer) => [
    group.send(new Int8Array(1), { to: peer }),
    group.recv(new Int8Array(1), { from: peer }),
  ]);
  return Promise.all(calls);
}

/** After several faults, an error may tell of any of them, but still of no rank that is not at fault. */
function isRight({ code, message }: SilvicError, peers: number[], verdicts: Verdict[], someLeft: boolean): boolean {
  const codes = verdicts.flatMap((verdict) => verdict.codes);
  if (codes.length === 0) return false;
  // A rank that starts after rank 0's join has failed has nobody to hear the cause from.
  if (code === "timeout" && message.includes("could not reach rank 0")) return true;
  // A culprit outside a subgroup has no number in it.
  const named = peers.length > 0 || message.includes("the parent group failed");
  // Until the join is over, a rank that cannot be reached may only be late.
  const late = code === "timeout" && message.includes("join") && codes.some((each) => each !== "mismatch");
  // A rank with no descriptors, whose only peers have finished and left, cannot tell the rest why it has gone.
  const unheard =
    someLeft && codes.includes("io") && code === "peer-lost" && /could not open a link|nobody is left/.test(message);
  const isAmong = ({ codes, guilty }: Verdict): boolean => codes.includes("io") && peers.includes(guilty[0]!);
  if (unheard && message.includes("nobody is left")) return verdicts.some(isAmong);
  const must = verdicts.length === 1 ? verdicts[0]!.must : undefined;
  const guilty = peers.every((peer) => verdicts.some((verdict) => verdict.guilty.includes(peer)));
  return (late || unheard || codes.includes(code)) && named && guilty && (must === undefined || peers.includes(must));
}
