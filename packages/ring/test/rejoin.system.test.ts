/** Real processes that are killed, and started again with the same variables. */

import { readFileSync } from "node:fs";
import { BACKENDS, type Host, makeHosts, Program, reports, startRanks, whyNoHosts } from "@silvic/testkit";
import { KEY, upTo, vacantAddress, vacantFile } from "@silvic/testkit/places";
import { describe, expect, test } from "vitest";

/** Reports once it has run a step, and again when a step has had the member `LAST`. */
const LOOP = `
  let began = false;
  report(await ring.elastic({ steps: 0, sum: 0, seen: [] }, async (group, state, commit) => {
    while (!state.seen.includes(Number(process.env.LAST))) {
      state.sum += await group.allreduce(group.rank === 0 ? 1 : 0);
      state.steps++;
      state.seen = [...new Set([...state.seen, ...group.members])];
      await commit();
      if (!began) report(), (began = true);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return { members: group.members, seen: state.seen, whole: state.sum === state.steps };
  }));`;

async function expectToFinish(programs: Program[], members: number[]): Promise<void> {
  const seen = upTo(members.at(-1)! + 1);
  expect(await reports(programs)).toEqual(programs.map(() => ({ members, seen, whole: true })));
  for (const { exited } of programs) expect(await exited).toMatchObject({ code: 0, stderr: "" });
}

const kill = (program: Program): Promise<unknown> => (program.kill("SIGKILL"), program.exited);

describe.each(BACKENDS)("on the %s back end", (backend) => {
  test.each(["host:port", "file"])("by %s, rank 0 and then rank 2 are killed and run again", async (by) => {
    const env = {
      ...{ SILVIC_BACKEND: backend, SILVIC_WORLD: "3", SILVIC_LOCAL_WORLD: "3", SILVIC_MIN_WORLD: "2", LAST: "4" },
      ...{ SILVIC_TOKEN: "7", SILVIC_KEY: KEY, SILVIC_ENCRYPT: "1" },
      SILVIC_COORDINATOR: by === "file" ? `file:${vacantFile()}` : await vacantAddress(),
    };
    const start = (rank: number): Program => new Program(LOOP, { env: { ...env, SILVIC_RANK: `${rank}` } });
    const ranks = upTo(3).map(start);
    await reports(ranks);
    for (const rank of [0, 2]) {
      await kill(ranks[rank]!);
      await (ranks[rank] = start(rank)).next();
    }
    await expectToFinish(ranks, [1, 3, 4]);
  });

  test.skipIf(whyNoHosts()).for(["train:29400", "file"])("a watch on %s keeps no process alive", async (place) => {
    const hosts = makeHosts(2);
    name(hosts, "train", hosts[0]!);
    const source = `
      const group = await ring.join();
      await group.barrier();
      if (rank === 0) process.kill(process.pid, "SIGKILL");
      await outcome(group.barrier());
      report((await group.regroup()).members);`;
    const coordinator = place === "file" ? `file:${vacantFile()}` : place;
    const env = { SILVIC_BACKEND: backend, SILVIC_WORLD: "3", SILVIC_MIN_WORLD: "2", SILVIC_COORDINATOR: coordinator };
    const [, ...survivors] = upTo(3).map(
      (rank) =>
        new Program(source, {
          prefix: hosts[Math.min(rank, 1)]!.enter,
          env: { ...env, SILVIC_RANK: `${rank}`, TEST_RANK: `${rank}` },
        }),
    );
    expect(await reports(survivors)).toEqual([0, 1].map(() => [1, 2]));
    for (const { exited } of survivors) expect(await exited).toMatchObject({ code: 0 });
  });

  test.skipIf(whyNoHosts())("the manifest's pods are replaced, pod 0 at a new address behind its name", async () => {
    const page = readFileSync(new URL("../../../docs/lost-ranks.md", import.meta.url), "utf8");
    const [, manifest = ""] = /## A Kubernetes Job[^]*?```yaml([^]*?)```/.exec(page) ?? [];
    const pairs = [...manifest.matchAll(/\{ name: (SILVIC_\w+), value: "?([^" ]+)"? \}/g)];
    const variables = Object.fromEntries(pairs.map(([, name, value]) => [name, value]));
    expect(manifest).toMatch(/name: SILVIC_KEY\s+valueFrom/);
    expect(manifest).toContain(`completions: ${variables.SILVIC_WORLD}\n`);
    const env = { ...variables, SILVIC_KEY: KEY, SILVIC_BACKEND: backend, LAST: "6" };
    const start = (index: number, host: Host): Program =>
      new Program(LOOP, { prefix: host.enter, env: { ...env, JOB_COMPLETION_INDEX: `${index}` } });

    const hosts = makeHosts(7);
    const [podZero] = variables.SILVIC_COORDINATOR.split(":");
    name(hosts, podZero, hosts[0]!);
    const pods = upTo(Number(variables.SILVIC_WORLD)).map((index) => start(index, hosts[index]!));
    await reports(pods);
    await Promise.all([kill(pods[0]!), kill(pods[3]!)]);
    [pods[0], pods[3]] = [start(0, hosts[5]!), start(3, hosts[6]!)];
    name(hosts, podZero, hosts[5]!);
    await reports([pods[0], pods[3]]);
    await expectToFinish(pods, [1, 2, 4, 5, 6]);
  });
});

test.skipIf(whyNoHosts())("a member that computes for longer than a greeting may take still finds rank 0", async () => {
  const source = `
    report(await ring.elastic({}, async (group, _, commit) => {
      if (group.generation === 0 && rank === 0) process.kill(process.pid, "SIGKILL");
      if (group.generation === 1) report();
      for (; !group.members.includes(2); await commit()) if (group.world === 1) compute(5500);
      return group.members;
    }));`;
  const hosts = makeHosts(2);
  const env = {
    SILVIC_WORLD: "2",
    SILVIC_MIN_WORLD: "1",
    SILVIC_KEY: KEY,
    SILVIC_COORDINATOR: `${hosts[0]!.address}:29400`,
  };
  const start = (rank: number): Program =>
    new Program(source, { prefix: hosts[rank]!.enter, env: { ...env, SILVIC_RANK: `${rank}`, TEST_RANK: `${rank}` } });
  const [, survivor] = upTo(2).map(start);
  await survivor!.next();
  expect([await start(0).next(), await survivor!.next()]).toEqual([0, 1].map(() => [1, 2]));
});

test("a program that is run again is kept out of a later part of itself", async () => {
  const source = `
    const { error } = await outcome(ring.elastic({}, () => {}));
    if (error) report(error);
    else await ring.elastic({}, async (group, _, commit) => {
      for (report(group.members); ; await commit()) await new Promise((resolve) => setTimeout(resolve, 10));
    });`;
  const env = { SILVIC_MIN_WORLD: "1", SILVIC_COORDINATOR: `file:${vacantFile()}` };
  const ranks = startRanks(2, source, { env });
  await reports(ranks);
  await kill(ranks[1]!);
  const again = new Program(source, { env: { ...env, SILVIC_RANK: "1", SILVIC_WORLD: "2" } });
  const message = expect.stringContaining(
    "this process is at its join number 1, but the running job is at join number 2",
  );
  expect(await again.next()).toMatchObject({ code: "rejected", message });
});

test.each([
  ["threads", "new Worker(inner, { eval: true, execArgv: [] })"],
  [
    "children",
    'spawn(process.execPath, ["-e", inner], { env: { ...process.env, SILVIC_RANK_HELD: "" }, stdio: "inherit" })',
  ],
])("the %s of ranks whose group is open meet each other, and not that group", async (_, starting) => {
  const source = `
    const [{ Worker }, { spawn }] = [await import("node:worker_threads"), await import("node:child_process")];
    const inner = 'require("@silvic/ring").join().then((group) => require("fs").writeSync(1, "[" + group.members + "]\\\\n"))';
    await (await ring.join()).barrier();
    ${starting};
    await told();`;
  const ranks = startRanks(2, source, { env: { SILVIC_MIN_WORLD: "1", SILVIC_JOIN_TIMEOUT: "20s" } });
  expect(await reports(ranks)).toEqual(ranks.map(() => [0, 1]));
});

test.skipIf(whyNoHosts())(
  "a member takes the coordinator over for all hosts, though its name means loopback on its own",
  async () => {
    const hosts = makeHosts(2);
    name([hosts[1]!], "train", hosts[0]!);
    hosts[0]!.writeEtc("hosts", "127.0.1.1 train\n");
    const env = { SILVIC_WORLD: "3", SILVIC_MIN_WORLD: "1", SILVIC_COORDINATOR: "train:29400", LAST: "3" };
    const start = (rank: number): Program =>
      new Program(LOOP, { prefix: hosts[rank >> 1]!.enter, env: { ...env, SILVIC_RANK: `${rank}` } });
    const ranks = upTo(3).map(start);
    await reports(ranks);
    await Promise.all([kill(ranks[0]!), kill(ranks[2]!)]);
    const back = start(2);
    await back.next();
    await expectToFinish([ranks[1]!, back], [1, 3]);
  },
);

test("a member takes the coordinator's port over once a rank 0 that was left out lets it go", async () => {
  const source = `
    await ring.elastic({}, async (group, _, commit) => {
      if (group.members[group.rank] === 0) process.kill(process.pid, "SIGSTOP");
      for (report(group.members); ; await commit()) await new Promise((resolve) => setTimeout(resolve, 10));
    }, rank ? { stallTimeout: 1000, timeout: 4000 } : {});`;
  const env = { SILVIC_MIN_WORLD: "2", SILVIC_COORDINATOR: await vacantAddress() };
  const [stopped, survivor] = startRanks(3, source, { env });
  while ((await survivor!.next<number[]>()).includes(0));
  await kill(stopped!);
  expect(await new Program(source, { env }).next()).toEqual([1, 2, 3]);
});

/** Makes `text` mean `target` on all hosts. */
function name(hosts: Host[], text: string, target: Host): void {
  for (const host of hosts) host.writeEtc("hosts", `127.0.0.1 localhost\n${target.address} ${text}\n`);
}
