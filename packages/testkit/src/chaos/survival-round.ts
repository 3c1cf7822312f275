/** One round of chaos for a job that regroups: real processes in `elastic`, kills or a cut, and what the survivors end with. */

import { setTimeout as sleep } from "node:timers/promises";
import { TRANSPORTS } from "../backends.js";
import { makeHosts } from "../hosts.js";
import { reports, startRanks } from "../programs.js";
import type { Random } from "../random.js";
import type { Round } from "./round.js";

/** How soon after the fault the survivors must be through twenty more steps. A cut waits out a stall, and then a regroup. */
export const LOSSES = { "kills, regrouping": 5000, "cut, regrouping": 15_000 } as const;

const SOURCE = `
  const [gradients, left] = [new Float64Array(Number(process.env.ELEMENTS)), Number(process.env.LEFT)];
  const options = { minWorld: left, ...JSON.parse(process.env.LIMITS) };
  report(await outcome(ring.elastic({ steps: 0, after: 0, weights: gradients.slice() }, async (group, state, commit) => {
    while (state.after < 20) {
      await group.allreduce(gradients.fill(1), { background: state.steps % 2 > 0 });
      for (let at = 0; at < gradients.length; at++) state.weights[at] += gradients[at] / group.world;
      if (group.world === left) state.after++;
      state.steps++;
      await commit();
      if (state.steps === 1 && group.generation === 0) report();
    }
    return { members: group.members, steps: state.steps, right: state.weights.every((weight) => weight === state.steps) };
  }, options)));`;

interface Report {
  value?: { members: number[]; steps: number; right: boolean };
  error?: { message: string };
  at: number;
}

export async function playSurvival(
  random: Random,
  loss: keyof typeof LOSSES,
  transport = random.pick(TRANSPORTS),
): Promise<Round> {
  const world = 3 + random.below(3);
  const hosts = loss === "cut, regrouping" ? makeHosts(world) : undefined;
  const staying = [...Array(world).keys()];
  const victims = Array.from(
    { length: hosts ? 1 : 1 + random.below(2) },
    () => staying.splice(random.below(staying.length), 1)[0]!,
  );
  const env = {
    ...transport.env,
    ...{ ELEMENTS: `${1 + random.size(500_000)}`, LEFT: `${staying.length}` },
    ...(hosts ? { LIMITS: '{"stallTimeout":2000,"timeout":6000}', SILVIC_SHARED_MEMORY: "0" } : { LIMITS: "{}" }),
  };
  const ranks = startRanks(world, SOURCE, (rank) => ({ env, ...(hosts && { prefix: hosts[rank]!.enter }) }));
  await reports(ranks);
  await sleep(random.size(100));

  const struckAt = Date.now();
  for (const victim of victims) {
    if (hosts)
      hosts[victim]!.run(
        "nft -f -",
        "table inet cut { chain input { type filter hook input priority 0; drop; }\n chain output { type filter hook output priority 0; drop; }\n}\n",
      );
    else ranks[victim]!.kill("SIGKILL");
    // The second kill lands in the regroup, or soon after it.
    await sleep(random.size(40));
  }

  const heard = await reports<Report>(staying.map((rank) => ranks[rank]!));
  const wanted = JSON.stringify({ members: staying, steps: heard[0]!.value?.steps, right: true });
  const problems = heard
    .filter(({ value }) => JSON.stringify(value) !== wanted)
    .map((report) => JSON.stringify(report));
  if (hosts && (await ranks[victims[0]!]!.next<Report>()).value) problems.push("the rank that was cut off went on too");
  return {
    description: `${loss} of ${victims.join(" and ")} among ${world} over ${transport.name}`,
    detectionMs: Math.max(...heard.map(({ at }) => at - struckAt)),
    problems,
  };
}
