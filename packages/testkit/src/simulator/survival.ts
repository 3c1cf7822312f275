/** One run of a job with `minWorld`, whose members die, stop, are cut off and come late. */

import { type Group, type JoinOptions, SilvicError } from "@silvic/ring";
import { elasticOver, joinOver } from "@silvic/ring/internal";
import { Random } from "../random.js";
import { History } from "./history.js";
import { type Machine, World } from "./machine.js";
import type { Outcome } from "./run.js";

const MISHAPS = ["kill", "kill", "kill", "stop", "sleep", "partition", "halves", "cut"] as const;

export interface Mishap {
  name: (typeof MISHAPS)[number];
  victim: number;
  /** It strikes when the victim has written this many bytes after the join: on any connection, or on those of a regroup. */
  bytes: number;
  inRegroup?: boolean | undefined;
}

export interface Survival {
  world: number;
  minWorld: number;
  mishaps: Mishap[];
  /** When each newcomer starts, after the join. Its machine's number follows the world's. */
  newcomers: number[];
  /** Whether the program is a loop of its own round `regroup`, in place of `elastic`. */
  byHand?: boolean | undefined;
}

const [STEPS, STALL_MS, TIMEOUT_MS, LIMIT_MS] = [5, 4000, 3000, 3_600_000];
const REGROUP_KIND = 7;

function drawSurvival(random: Random): Survival {
  const world = 2 + random.size(random.chance(0.9) ? 4 : 10);
  const newcomers = Array.from({ length: random.pick([0, 0, 1, 1, 2]) }, () => random.size(8000));
  const victims = [...Array(world + newcomers.length).keys()];
  const mishaps = Array.from({ length: Math.min(random.pick([1, 1, 2, 2, 3, 4]), victims.length) }, (_, at): Mishap => {
    const victim = victims.splice(random.chance(0.3) ? 0 : random.below(victims.length), 1)[0]!;
    const inRegroup = at > 0 && random.chance(0.6);
    return {
      name: random.pick(MISHAPS),
      victim,
      inRegroup,
      bytes: 1 + random.below(inRegroup ? random.pick([200, 900, 2500]) : 1500),
    };
  });
  return { world, minWorld: 1 + random.size(world - 1), mishaps, newcomers, byHand: random.chance(0.3) };
}

export async function survive(seed: number, given?: Survival): Promise<Outcome & { finished: number }> {
  const random = new Random(seed);
  const { world: size, minWorld, mishaps, newcomers, byHand } = given ?? drawSurvival(random);
  const world = new World(random, size + newcomers.length, 64);
  const { machines, clock } = world;
  const running = new Set(machines.keys());
  const [struck, succeeded] = [[] as Mishap[], new Set<number>()];
  const history = new History((id) => id < size && running.has(id) && !machines[id]!.frozen);
  const { problems } = history;
  const isGone = (process: number): boolean =>
    machines[process]!.dead || struck.some(({ name, victim }) => name === "stop" && victim === process);

  function arm(mishap: Mishap): void {
    machines[mishap.victim]!.trap = {
      bytes: mishap.bytes,
      counts: ({ kind }) => !mishap.inRegroup || kind === REGROUP_KIND,
      spring: () => (struck.push(mishap), strike(mishap, machines, random)),
    };
  }

  let begin: (() => void) | undefined;
  const begun = new Promise<void>((resolve) => (begin = resolve)).then(() => mishaps.forEach(arm));

  async function step(group: Group): Promise<void> {
    await clock.sleep(random.size(300));
    const begunAt = clock.now;
    const sum = await group.allreduce(1);
    if (sum !== group.world) problems.push(`${sum} ranks took part in a call of ${group.world}`);
    history.finishedCall(group, begunAt, clock.now);
    begin!();
  }

  function withElastic(process: number, enter: () => Promise<Group>): Promise<unknown> {
    const body = async (group: Group, { log }: { log: string[] }, commit: () => Promise<void>): Promise<void> => {
      history.entered(group);
      history.resumed(process, log);
      while (log.length < STEPS) {
        await step(group);
        log.push(`${log.length} in ${group.generation}`);
        if (!group.signal.aborted) history.committed(process, log);
        await commit();
      }
    };
    return elasticOver(enter, { log: [] as string[] }, body, {});
  }

  async function loop(process: number, enter: () => Promise<Group>): Promise<void> {
    let group = await enter();
    try {
      for (let done = 0; ; group = await group.regroup()) {
        if (!isGone(process)) history.entered(group);
        try {
          if ((done = await group.allreduce(done, { op: "max" })) >= 2) return;
          await step(group);
          await step(group);
          done++;
        } catch (error) {
          if (!["peer-lost", "timeout"].includes((error as SilvicError).code)) throw error;
        }
      }
    } finally {
      await group.close();
    }
  }

  async function program(process: number): Promise<void> {
    const options: JoinOptions = {
      minWorld,
      stallTimeout: STALL_MS,
      timeout: TIMEOUT_MS,
      coordinator: `${machines[0]!.host}:5000`,
    };
    if (process < size) Object.assign(options, { rank: process, world: size });
    else {
      await begun.then(() => clock.sleep(newcomers[process - size]!));
      const member = machines[random.below(size)]!;
      if (member.ports.length > 0) options.coordinator = `${member.host}:${random.pick(member.ports)}`;
    }
    await (byHand ? loop : withElastic)(process, () => joinOver(machines[process]!, options, {}));
    succeeded.add(process);
  }

  const errors = new Map<number, string>();
  for (const process of running) {
    void program(process)
      .catch((error: Error) => {
        errors.set(process, error.message);
        const expected = error instanceof SilvicError && /regroup reached|left out|newcomer/.test(error.message);
        if (!expected && !isGone(process)) problems.push(`process ${process} threw ${error.stack}`);
      })
      .finally(() => running.delete(process));
  }
  if (!(await clock.runUntil(() => [...running].every(isGone), LIMIT_MS)))
    problems.push(`processes ${[...running].join()} hang`);

  // Where all losses are deaths, or a majority is untouched, those who are untouched must get to the end.
  const untouched = [...Array(size).keys()].filter((process) => !struck.some(({ victim }) => victim === process));
  const onlyDeaths = struck.every(({ name }) => name === "kill");
  const majority =
    struck.every(({ name }) => ["kill", "stop"].includes(name)) && 2 * untouched.length > machines.length;
  // By hand there is no last barrier, so those who are through may leave too few behind.
  const bound = untouched.length >= minWorld && (onlyDeaths || majority) && !(byHand && succeeded.size > 0);
  const short = untouched.find((process) => !succeeded.has(process));
  if (bound && short !== undefined) problems.push(`process ${short} should have finished: ${errors.get(short)}`);

  const outcome = {
    world: size,
    struck: struck.map(({ name, inRegroup }) => (inRegroup ? `${name} in a regroup` : name)),
    time: clock.now,
  };
  const [found, finished] = [[...problems], succeeded.size];
  return { ...outcome, finished, problems: [...found, ...(await world.end(() => running.size === 0, isGone))] };
}

function strike({ name, victim }: Mishap, machines: Machine[], random: Random): void {
  const machine = machines[victim]!;
  const { clock } = machine.world;
  if (name === "kill") return machine.kill();
  if (name === "stop" || name === "sleep") {
    machine.frozen = true;
    if (name === "sleep") clock.after(random.below(5 * STALL_MS), () => machine.thaw());
    return;
  }
  const others = machines.filter((other) => other !== machine);
  const near = [
    machine,
    ...others.filter((_, at) => (name === "halves" ? at % 2 === 1 : name === "partition" && random.chance(0.3))),
  ];
  const far = name === "cut" ? [random.pick(others)] : machines.filter((other) => !near.includes(other));
  for (const one of near) for (const other of far) one.cutFrom(other);
  if (random.chance(0.5))
    clock.after(random.below(10 * STALL_MS), () => machines.forEach(({ unreachable }) => unreachable.clear()));
}
