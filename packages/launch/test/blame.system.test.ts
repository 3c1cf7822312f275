/** Ranks at fault that take their time, and saving work when a job ends. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { faultyJob } from "./faulty-job.js";
import { failureOf, PACKAGE, scratch, silvicRun } from "./jobs.js";

const JOB = { world: 3, cwd: PACKAGE, timeout: 100_000 };

/** Longer than the second that every rank gets. */
const CLEAN_UP = "outlast(); await new Promise((resolve) => setTimeout(resolve, 2000));";
const HANG = "await new Promise((resolve) => setTimeout(resolve, 100_000));";

const THROWS = `try { throw new Error("bad " + "row"); } finally { await group.close(); ${CLEAN_UP} }`;

test.each([
  ["alone", []],
  ["behind a wrapper that replaces NODE_OPTIONS", ["sh", "-c", 'NODE_OPTIONS= "$@"; exit', "sh"]],
])("a rank that throws and is slow to clean up is in the last lines, with its error: %s", async (_, wrapper) => {
  const words = ["-n", "3", "--grace", "1m", ...wrapper, ...faultyJob(THROWS)];
  const { status, stderr } = await silvicRun(words, { cwd: PACKAGE }).ended;
  expect(stderr).toMatch(/^silvic: rank 1 exited with code 1; its last output:\n.*^ {2}Error: bad row/ms);
  expect(status).toBe(1);
});

test("a rank that leaves early with code 0 may clean up too", async () => {
  const leaves = `await group.close(); ${CLEAN_UP} console.log("cleaned up"); process.exit(0);`;
  expect(await failureOf(faultyJob(leaves), { ...JOB, grace: 60_000 })).toMatchObject({
    rank: 1,
    exitCode: 1,
    message: expect.stringMatching(/^rank 1 is at fault, and exited with code 0 .* it closed after call 1\)$/),
    output: "cleaned up",
  });
});

test("a rank that cleans up for longer than the grace period is stopped, and named", async () => {
  const error = await failureOf(faultyJob(`await group.close(); ${HANG}`), { ...JOB, grace: 100 });
  expect(error).toMatchObject({ rank: 1, message: expect.stringContaining("is at fault, and was stopped") });
});

test("a rank that the others timed out on is named, and not waited for", async () => {
  const source = `
    import { join } from "@silvic/ring";
    const group = await join();
    if (group.rank === 1) ${HANG}
    await group.barrier({ timeout: 1000 });`;
  const error = await failureOf([process.execPath, "--input-type=module", "-e", source], { ...JOB, grace: 3_600_000 });
  expect(error).toMatchObject({ rank: 1, message: expect.stringMatching(/was stopped .* did not finish within 1 s/) });
});

test("a rank that exits with code 0 and never joins is named", async () => {
  const source = `
    import { join } from "@silvic/ring";
    if (process.env.SILVIC_RANK === "1") console.log("nothing to do");
    else await join({ timeout: 1000 });`;
  const error = await failureOf([process.execPath, "--input-type=module", "-e", source], { ...JOB, world: 2 });
  expect(error).toMatchObject({ rank: 1, output: "nothing to do", message: expect.stringContaining("did not join") });
});

test("a subgroup's blame is read in the job's numbering, and one that a rank got over does not count", async () => {
  const run = (then: string) => {
    const source = `
      import { join } from "@silvic/ring";
      const group = await join();
      const pair = await group.split({ color: group.rank === 0 ? 0 : 1 });
      if (group.rank === 1) await pair.close();
      ${then}`;
    return failureOf([process.execPath, "--input-type=module", "-e", source], { ...JOB, grace: 100 });
  };
  const [blamed, forgiven] = await Promise.all([
    run(`if (group.rank === 2) await pair.barrier(); ${HANG}`),
    run(`await pair.barrier().catch(() => {}); await group.barrier(); if (group.rank === 2) process.exit(3); ${HANG}`),
  ]);
  expect([blamed.rank, forgiven.rank]).toEqual([1, 2]);
});

test.each(["a peer is killed", "the launcher gets SIGTERM"])("the documented pattern saves when %s", async (event) => {
  const page = readFileSync(join(PACKAGE, "../../docs/launch.md"), "utf8");
  const [, pattern] = /^```ts\n([^`]*"SIGTERM"[^`]*)^```/m.exec(page)!;
  const folder = scratch();
  const source = `
    import { writeFile } from "node:fs/promises";
    import { setTimeout } from "node:timers/promises";
    import { join } from "@silvic/ring";
    let rounds = 0;
    async function train(group) {
      for (;;) {
        await group.barrier();
        if (++rounds === 1) console.log(group.rank, process.pid);
        await setTimeout(10);
      }
    }
    // It outlasts the launcher's SIGTERM.
    const saveCheckpoint = () => setTimeout(1500).then(() => writeFile("${folder}/" + process.env.SILVIC_RANK, ""));
    ${pattern}`;
  const words = ["-n", "2", "--no-prefix", "--grace", "1m", process.execPath, "--input-type=module", "-e", source];
  const job = silvicRun(words, { cwd: PACKAGE });
  const pid = Number((await job.lines(2)).sort()[1].split(" ")[1]);
  if (event.includes("peer")) process.kill(pid, "SIGKILL");
  else job.child.kill("SIGTERM");
  await job.ended;
  expect(readdirSync(folder).sort()).toEqual(event.includes("peer") ? ["0"] : ["0", "1"]);
});
