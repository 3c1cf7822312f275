import { once } from "node:events";
import { join as joinPath } from "node:path";
import { join, SilvicError } from "@silvic/ring";
import { closing, Program, reports, startRanks, temporaryFolder, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test, vi } from "vitest";
import { sessionOf } from "../src/group.js";
import { localGroups } from "../src/join.js";
import { failuresOf, groupsOf, onAll } from "./groups.js";

const SURVIVOR = `
  const first = await ring.join({ minWorld: 2, stallTimeout: Number(process.env.STALL ?? 60_000) });
  await first.barrier();
  report();
  await told();
  await outcome(first.barrier());
  const { value: group, error } = await outcome(first.regroup({ timeout: Number(process.env.STALL ?? 60_000) }));
  report(error ?? [group.rank, group.generation, group.members, group.lost, await group.allreduce(rank)]);
  await told();`;

describe.each(TRANSPORTS)("over $name", ({ env }) => {
  test("the survivors of rank 0 and another go on, in their old order", async () => {
    const ranks = startRanks(4, SURVIVOR, { env });
    await reports(ranks);
    for (const [rank, program] of ranks.entries())
      if (rank % 2 === 0) program.kill("SIGKILL");
      else program.tell();
    expect(await reports([ranks[1], ranks[3]])).toEqual([0, 1].map((rank) => [rank, 1, [1, 3], [0, 2], 4]));
  });

  test("elastic applies each step once, through a loss of rank 0 and a newcomer", async () => {
    const source = `
      report(await ring.elastic({ log: [], weights: new Float64Array(9) }, async (group, state, commit) => {
        while (!state.log.at(-1)?.includes("3")) {
          if (state.log.length === 5 && rank === 0) process.kill(process.pid, "SIGKILL");
          await group.barrier();
          if (state.log.at(-1) === "0,1,2" && group.generation > 0) report("regrouped");
          state.log.push(group.members.join());
          state.weights[0]++;
          await commit();
        }
        return { steps: state.log.length, applied: state.weights[0], seen: [...new Set(state.log)], early: state.log[4] };
      }, { minWorld: 2 }));`;
    const shared = { ...env, SILVIC_COORDINATOR: `file:${joinPath(temporaryFolder(), "coordinator")}` };
    const [, ...survivors] = startRanks(3, source, { env: shared });
    await reports(survivors);
    const [first, ...others] = await reports([...survivors, new Program(source, { env: shared })]);
    expect(first).toMatchObject({ applied: first.steps, seen: ["0,1,2", "1,2", "1,2,3"], early: "0,1,2" });
    expect(others).toEqual([first, first]);
  });
});

test("a stopped rank is left out, and told so when it wakes", async () => {
  const ranks = startRanks(
    3,
    SURVIVOR.replace("await told();", "await told(); if (rank === 1) process.kill(process.pid, 'SIGSTOP');"),
    { env: { STALL: "2000" } },
  );
  await reports(ranks);
  for (const rank of ranks) rank.tell();
  expect(await reports([ranks[0], ranks[2]])).toEqual([0, 1].map((rank) => [rank, 1, [0, 2], [1], 2]));
  ranks[1].kill("SIGCONT");
  expect(await ranks[1].next()).toMatchObject({
    code: "rejected",
    message: expect.stringContaining("member 1 was left out"),
  });
});

test("too few are told at once whom they reached", async () => {
  const ranks = startRanks(3, SURVIVOR);
  await reports(ranks);
  for (const rank of ranks.slice(0, 2)) rank.kill("SIGKILL");
  ranks[2].tell();
  const message = "rank 2: regroup reached rank 2, but not ranks 0 and 1: that is fewer than minWorld, 2";
  expect(await ranks[2].next()).toMatchObject({ code: "peer-lost", peers: [0, 1], message });
});

test("a healthy regroup lets a newcomer in, last", async () => {
  const shared = { minWorld: 1, coordinator: `file:${joinPath(temporaryFolder(), "coordinator")}`, host: "127.0.0.1" };
  let groups = await Promise.all([0, 1].map((rank) => join({ ...shared, rank, world: 2 })));
  const newcomer = join(shared);
  while (groups[0].world === 2) groups = await onAll(groups, (group) => group.regroup());
  groups = [...groups, await newcomer].map(closing);
  expect(groups.map(({ rank, members, joined }) => [rank, members, joined])).toEqual(
    [0, 1, 2].map((rank) => [rank, [0, 1, 2], [2]]),
  );
  expect(await onAll(groups, (group) => group.allreduce(1))).toEqual([3, 3, 3]);
});

test("an abort is final, and a regroup needs minWorld", async () => {
  const groups = await groupsOf(2, undefined, { minWorld: 1 });
  groups[1].abort("enough");
  for (const error of await failuresOf(groups, (group) => group.regroup())) expect(error.code).toBe("aborted");
  await expect((await groupsOf(2))[0].regroup()).rejects.toMatchObject({
    code: "config",
    message: expect.stringContaining("minWorld"),
  });
});

describe.each([...TRANSPORTS, { name: "TLS", env: { SILVIC_ENCRYPT: "1", SILVIC_KEY: "sixteen bytes or more" } }])(
  "over $name",
  ({ env }) => {
    test.each([2, 5])("one of %i goes on when all the others are killed straight after the join", async (world) => {
      const source = `
        const group = await ring.join({ minWorld: 1 });
        if (rank < world - 1) process.kill(process.pid, "SIGKILL");
        await outcome(group.barrier());
        report((await group.regroup()).members);`;
      expect(await startRanks(world, source, { env }).at(-1).next()).toEqual([world - 1]);
    });
  },
);

test("ranks that are late together are not taken for a bad link, however often", async () => {
  let groups = await groupsOf(4, undefined, { minWorld: 2 });
  for (let round = 0; round < 3; round++) {
    for (const { code, peers, link } of await failuresOf(groups.slice(0, 2), (group) =>
      group.barrier({ timeout: 200 }),
    ))
      expect({ code, peers, link }).toEqual({ code: "timeout", peers: [2, 3], link: undefined });
    await onAll(groups, ({ signal }) => signal.aborted || once(signal, "abort"));
    groups = await onAll(groups, (group) => group.regroup().then(closing));
  }
  expect(groups[0].members).toEqual([0, 1, 2, 3]);
});

test("a link that is blamed twice costs its higher end, unless a generation has ended in good health between", async () => {
  let groups = (await localGroups(3, { minWorld: 2 })).map(closing);
  const regroup = async () =>
    (groups = await onAll(groups, (group) => group.regroup().then(closing, (error) => error)));
  async function breakLink() {
    sessionOf(groups[0]).fail(new SilvicError("peer-lost", "a bad link", { rank: 0, peers: [1, 2], link: true }));
    for (const error of await failuresOf(groups, (group) => group.barrier())) expect(error.link).toBe(true);
    await regroup();
  }
  for (const next of [breakLink, regroup, breakLink]) await next();
  expect(groups[0].members).toEqual([0, 1, 2]);
  await breakLink();
  expect(groups.map(({ members, code }) => members ?? code)).toEqual([[0, 1], [0, 1], "rejected"]);
});

test("a regroup that a final failure overtakes rejects with that failure", async () => {
  const groups = (await localGroups(2, { minWorld: 1 })).map(closing);
  const { member } = sessionOf(groups[0]);
  vi.spyOn(member.regrouper, "announce").mockImplementation(async () => [...member.sessions][0].abort("enough"));
  const [error] = await onAll(groups, (group) => group.regroup().then(closing, (error) => error));
  expect(error).toMatchObject({ code: "aborted", message: expect.stringContaining("enough") });
});
