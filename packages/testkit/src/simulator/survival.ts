/** One run of a job with `minWorld`, whose members die, stop, leave, are cut off, come late and come back. */

import { type Group, type JoinOptions, SilvicError } from "@silvic/ring";
import { elasticOver, joinOver } from "@silvic/ring/internal";
import { Random } from "../random.js";
import { History, ITEMS } from "./history.js";
import { Machine, Cluster } from "./machine.js";
import { drawSurvival, isOfNetwork, type Mishap, nameOf, strike, type Survival } from "./mishaps.js";
import type { Outcome } from "./run.js";

const [STEPS, STALL_MS, TIMEOUT_MS, LIMIT_MS] = [5, 4000, 3000, 3_600_000];
const REGROUP_KIND = 7;

/** `finished` are the processes that got to the end: the ranks, then the newcomers, then those that were started again. */
export async function survive(seed: number, given?: Survival): Promise<Outcome & { finished: number[] }> {
  const random = new Random(seed);
  const { world: size, minWorld, mishaps, newcomers, byHand, steps = STEPS } = given ?? drawSurvival(random);
  const cluster = new Cluster(random, size + newcomers.length, 64);
  const { machines, clock } = cluster;
  const [running, succeeded, errors] = [new Set<number>(), new Set<number>(), new Map<number, string>()];
  const notices = machines.map(() => new AbortController());
  const [struck, history] = [[] as Mishap[], new History()];
  const { problems } = history;
  const isGone = (process: number): boolean =>
    machines[process]!.dead || struck.some(({ name, victim }) => name === "stop" && victim === process);
  const pause = (process: number, timeout: number): Promise<unknown> => machines[process]!.wait([], { timeout });

  function arm(mishap: Mishap): void {
    const { name, victim, bytes, inRegroup, returnsAfter } = mishap;
    const machine = machines[victim]!;
    function spring(): void {
      struck.push(mishap);
      strike(mishap, machines);
      if (name === "leave") notices[victim]!.abort();
      if (returnsAfter !== undefined)
        start(machines.push(new Machine(cluster, machine.host, machine.walls)) - 1, victim, returnsAfter);
    }
    machine.trap = { bytes, counts: ({ kind }) => !inRegroup || kind === REGROUP_KIND, spring };
  }

  let begin: (() => void) | undefined;
  const begun = new Promise<void>((resolve) => (begin = resolve)).then(() => mishaps.forEach(arm));

  async function step(process: number, group: Group): Promise<void> {
    await pause(process, random.size(300));
    const sum = await group.allreduce(1);
    if (sum !== group.world) problems.push(`${sum} ranks took part in a call of ${group.world}`);
    history.finishedCall(group);
    begin!();
  }

  function withElastic(process: number, enter: () => Promise<Group>): Promise<unknown> {
    const body = async (group: Group, { log }: { log: string[] }, commit: () => Promise<void>): Promise<void> => {
      history.entered(group);
      history.resumed(process, log);
      while (log.length < steps) {
        await step(process, group);
        // No call follows the work, so the others may be in their commit before this rank has done its share.
        await pause(process, random.size(50));
        history.worked(log.length, group.shard(ITEMS));
        log.push(`${log.length} in ${group.generation}`);
        await commit();
        history.committed(process, log);
      }
    };
    return elasticOver(enter, { log: [] as string[] }, body, { leave: notices[process]?.signal });
  }

  async function loop(process: number, enter: () => Promise<Group>): Promise<void> {
    let group = await enter();
    try {
      for (let done = 0; !notices[process]?.signal.aborted; group = await group.regroup()) {
        if (!isGone(process)) history.entered(group);
        try {
          if ((done = await group.allreduce(done, { op: "max" })) >= 2) return void succeeded.add(process);
          await step(process, group);
          await step(process, group);
          done++;
        } catch (error) {
          if (!["peer-lost", "timeout"].includes((error as SilvicError).code)) throw error;
        }
      }
    } finally {
      await group.close();
    }
  }

  async function program(process: number, rank: number | undefined, delay: number): Promise<void> {
    const coordinator = `${machines[0]!.host}:5000`;
    const options: JoinOptions = { minWorld, stallTimeout: STALL_MS, timeout: TIMEOUT_MS, coordinator };
    if (process >= size) await begun.then(() => clock.sleep(delay));
    if (rank !== undefined) Object.assign(options, { rank, world: size });
    else {
      const member = machines[random.below(size)]!;
      if (member.ports.length > 0) options.coordinator = `${member.host}:${random.pick(member.ports)}`;
    }
    const enter = (): Promise<Group> =>
      joinOver(machines[process]!, options, {}).catch((error: unknown) => {
        // The job may be over, or out of reach, by the time that a latecomer looks for it.
        throw process >= size && error instanceof SilvicError ? new SilvicError(error.code, "came too late") : error;
      });
    await (byHand ? loop(process, enter) : withElastic(process, enter).then(() => succeeded.add(process)));
  }

  function start(process: number, rank: number | undefined, delay = 0): void {
    running.add(process);
    void program(process, rank, delay)
      .catch((error: Error) => {
        errors.set(process, error.message);
        const hasLeft = notices[process]?.signal.aborted && (error as SilvicError).code === "closed";
        const isOut = error instanceof SilvicError && /regroup reached|left out|newcomers|too late/.test(error.message);
        // Several faults of the network can make three regroups in a row come to nothing.
        const hasGivenUp =
          ["peer-lost", "timeout"].includes((error as SilvicError).code) && struck.filter(isOfNetwork).length > 1;
        if (!hasLeft && !isOut && !hasGivenUp && !isGone(process))
          problems.push(`process ${process} threw ${error.stack}`);
      })
      .finally(() => running.delete(process));
  }

  for (const process of machines.keys())
    start(process, process < size ? process : undefined, newcomers[process - size]);
  if (!(await clock.runUntil(() => [...running].every(isGone), LIMIT_MS)))
    problems.push(`processes ${[...running].join()} hang`);

  // Where all losses can be proven, or a majority is untouched, those who are untouched must get to the end.
  const untouched = [...Array(size).keys()].filter((process) => !struck.some(({ victim }) => victim === process));
  const allAre = (...names: Mishap["name"][]): boolean => struck.every(({ name }) => names.includes(name));
  const majority = allAre("kill", "leave", "kill with resets", "stop") && 2 * untouched.length > machines.length;
  // By hand there is no last barrier, so those who are through may leave too few behind.
  const bound =
    untouched.length >= minWorld && (allAre("kill", "leave") || majority) && !(byHand && succeeded.size > 0);
  const short = untouched.find((process) => !succeeded.has(process));
  if (bound && short !== undefined) problems.push(`process ${short} should have finished: ${errors.get(short)}`);
  const isOneLink = struck.length === 1 && allAre("cut", "resets") && size > Math.max(2, minWorld);
  if (isOneLink && succeeded.size === 0) problems.push(`one bad link has ended the job: ${[...errors.values()][0]}`);
  if (allAre("leave") && history.repeatedWork) problems.push("work was done twice, though nobody was lost");

  const outcome = {
    world: size,
    struck: struck.map(nameOf),
    time: clock.now,
  };
  const [found, finished] = [[...problems], [...succeeded].sort((a, b) => a - b)];
  return { ...outcome, finished, problems: [...found, ...(await cluster.end(() => running.size === 0, isGone))] };
}
