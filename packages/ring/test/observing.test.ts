import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterTest, reports, startRanks, temporaryFolder } from "@silvic/testkit";
import { expect, test } from "vitest";
import { failuresOf, groupsOf, onAll } from "./groups.js";

test("calls, links and the failure go to diagnostics channels", async () => {
  const seen = [];
  const note = (event, name) =>
    event.rank === 0 && !event.purpose?.startsWith("messages") && seen.push({ name, ...event });
  for (const name of ["call:start", "call:end", "link", "failure"]) {
    subscribe(`silvic:${name}`, note);
    afterTest(() => unsubscribe(`silvic:${name}`, note));
  }
  const groups = await groupsOf(2);
  await onAll(groups, (group) => group.allreduce(new Int32Array(3), { op: "max" }));
  await failuresOf(groups, (group) => group.broadcast(new Int8Array(group.rank)));
  const call = { group: "world", sequence: 1, collective: "allreduce", call: "allreduce(max, int32 × 3)" };
  expect(seen).toMatchObject([
    { name: "silvic:link", peer: 1, purpose: "data", transport: groups[0].describe().links[0].transport },
    { name: "silvic:call:start", ...call },
    { name: "silvic:call:end", ...call, milliseconds: expect.any(Number), error: undefined },
    { name: "silvic:call:start", sequence: 2 },
    { name: "silvic:call:end", sequence: 2, error: { code: "mismatch" } },
    { name: "silvic:failure", error: { code: "mismatch" } },
  ]);
});

test("stats count the program's calls, bytes and time, and not the join's", async () => {
  const groups = await groupsOf(2);
  expect(groups[0].stats()).toEqual({
    calls: 0,
    bytesSent: 0,
    bytesReceived: 0,
    milliseconds: 0,
    waitingMilliseconds: 0,
  });
  const early = groups[0].allreduce(new Float32Array(100));
  const began = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 30));
  const late = performance.now() - began;
  await Promise.all([early, groups[1].allreduce(new Float32Array(100))]);
  const stats = groups[0].stats();
  expect(stats).toMatchObject({ calls: 1, bytesSent: 32 + 400, bytesReceived: 32 + 400 });
  expect(stats.milliseconds).toBeGreaterThanOrEqual(late);
  expect(stats.waitingMilliseconds).toBeGreaterThan(0);
  expect(stats.waitingMilliseconds).toBeLessThanOrEqual(stats.milliseconds);
});

test("with SILVIC_TRACE each rank writes trace events, also when it fails, and no key", async () => {
  const folder = join(temporaryFolder(), "traces");
  const source = `
    const group = await ring.join();
    await group.barrier();
    report();
    await told();
    await group.allreduce(new Float32Array(rank));`;
  const ranks = startRanks(2, source, { env: { SILVIC_TRACE: folder, SILVIC_KEY: "a key that must stay out" } });
  await reports(ranks);
  for (const rank of ranks) rank.tell();
  await Promise.all(ranks.map(({ exited }) => exited));

  const texts = readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8"));
  expect(texts).toHaveLength(2);
  texts.forEach((text, pid) => {
    expect(text).not.toContain("must stay out");
    expect(
      JSON.parse(`${text.trimEnd().slice(0, -1)}]`).filter(({ ph, name }) => ph !== "M" && name !== "link"),
    ).toMatchObject([
      { pid, ph: "B", name: "barrier", ts: expect.any(Number) },
      { pid, ph: "E" },
      { pid, ph: "B", name: "allreduce" },
      { pid, ph: "E", args: { error: expect.stringMatching(/out of step/) } },
      { pid, ph: "i", name: "failure", args: { code: "mismatch", peers: [0, 1] } },
    ]);
  });
});
