/** `silvic trace`, on the traces of real jobs and on written ones whose clocks disagree. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEvents, type TraceEvent } from "../src/trace/events.js";
import { failureOf, PACKAGE, scratch, SILVIC, start } from "./jobs.js";

const trace = (...words: string[]) => start([process.execPath, SILVIC, "trace", ...words]).ended;

function merged(folder: string): (TraceEvent & { pid: number })[] {
  return JSON.parse(readFileSync(join(folder, "trace.json"), "utf8")).traceEvents;
}

test("a real job's two joins: the rank that came last, and the one that was killed", async () => {
  // Rank 2 makes its call a while after the others have said that they are in theirs.
  const script = `
    import { join } from "@silvic/ring";
    import { setTimeout } from "node:timers/promises";
    let group = await join();
    const word = new Uint8Array(1);
    if (group.rank === 2) await Promise.all([0, 1].map((from) => group.recv(word, { from }))).then(() => setTimeout(500));
    const sum = group.allreduce(1);
    if (group.rank !== 2) await group.send(word, { to: 2 });
    await sum;
    await group.close();
    process.on("SIGTERM", () => {});
    group = await join();
    if (group.rank === 1) process.kill(process.pid, "SIGKILL");
    await group.barrier();`;
  const folder = scratch();
  const command = [process.execPath, "--input-type=module", "-e", script];
  await failureOf(command, { world: 3, cwd: PACKAGE, env: { SILVIC_TRACE: folder } });

  const { status, stdout } = await trace(folder);
  expect(status).toBe(0);
  const [, first, second] = stdout.split(/^Join \d of 2, a world of 3$/m);
  expect(first).toMatch(/The others waited for rank 2, .* came last to 1 of 1 collectives/);
  expect(first).not.toContain("Failure");
  expect(second).toMatch(/Failure on ranks? 0.* lost rank 1 /);
  const calls = merged(folder).filter(({ name }) => name === "allreduce");
  expect(new Set(calls.map(({ pid }) => pid)).size).toBe(3);
});

/** A rank of three, whose calls end each second and take these milliseconds. Its clock is `lead` ms ahead. */
function writeTrace(folder: string, rank: number, started: number, lead: number, durations: number[], cut = 0): void {
  const events = durations.flatMap((duration, index) => {
    const end = started + lead + 1000 * (index + 1);
    const args = { group: "world", sequence: index + 1, call: "barrier()" };
    return [
      { ph: "B", name: "barrier", ts: 1000 * (end - duration), tid: 0, args },
      { ph: "E", ts: 1000 * end, tid: 0 },
    ];
  });
  const lines = [{ ph: "M", name: "process_name", args: { world: 3, host: `host${rank}` } }, ...events];
  const text = `[\n${lines.map((event) => `${JSON.stringify(event)},\n`).join("")}`;
  writeFileSync(
    join(folder, `rank-${rank}.${(started + lead).toString(36)}-1-0-0.json`),
    text.slice(0, text.length - cut),
  );
}

test("clocks that are hours apart mislead neither the verdict nor the merged file", async () => {
  const folder = scratch();
  [0, -7_200_000, 3_600_000].forEach((lead, rank) => {
    writeTrace(folder, rank, 1e12, lead, rank === 1 ? [1, 1, 9] : [301, 201, 5]);
    writeTrace(folder, rank, 1e12 + 9000, lead, [50, 50, 50].with(rank, 1));
  });
  const { stdout } = await trace(folder);
  expect(stdout.match(/^(The others|No one).*/gm)).toEqual([
    "The others waited for rank 1, 500 ms in all: it came last to 2 of 3 collectives.",
    "No one rank kept the others waiting.",
  ]);
  const ends = merged(folder).filter(({ ph }) => ph === "E");
  expect([ends.length, new Set(ends.map(({ ts }) => ts)).size]).toEqual([18, 6]);
  // The merged file is no trace to the next run.
  expect((await trace(folder)).stdout).toBe(stdout);
});

test("a trace that is cut inside a line, and a join that a rank missed, are reported", async () => {
  const folder = scratch();
  for (const rank of [0, 1]) writeTrace(folder, rank, 1e12, 0, [5]);
  for (const rank of [0, 1, 2]) writeTrace(folder, rank, 1e12 + 9000, 0, [5, 5], rank === 1 ? 10 : 0);
  const [, first, second] = (await trace(folder)).stdout.split(/^Join .*/m);
  expect(first).toContain("There is no trace of rank 2.");
  expect(second).toContain("The trace of rank 1 stops inside call 2, barrier()");
  expect(second).not.toContain("no trace");
});

test("a folder that is missing or has no traces is an error", async () => {
  const folder = scratch();
  expect(await trace(folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^silvic: .* holds no traces/),
  });
  expect(await trace(join(folder, "none"))).toMatchObject({ status: 2, stderr: expect.stringContaining("ENOENT") });
});

test("cut at any byte, a trace gives exactly the events before the cut", () => {
  const event = fc.record(
    { ph: fc.constant("i"), ts: fc.nat(), name: fc.string({ unit: "grapheme" }) },
    { noNullPrototype: true },
  );
  const whole = fc.property(fc.array(event), fc.nat(), (events, random) => {
    const lines = ["[\n", ...events.map((one) => `${JSON.stringify(one)},\n`)];
    const bytes = Buffer.from(lines.join(""));
    const cut = random % (bytes.length + 1);
    const before = events.filter((_, i) => Buffer.byteLength(lines.slice(0, i + 2).join("")) - 2 <= cut);
    expect(parseEvents(bytes.subarray(0, cut))).toEqual(before);
  });
  fc.assert(whole, { seed: 1 });
});
