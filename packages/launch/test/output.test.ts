/** Whole lines, none lost, in bounded memory. */

import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { launch } from "../dist/index.js";
import { LineSplitter, linesOf, Tail } from "../src/lines.js";
import { IDLE, linesByRank, node, running, scratch, sh, SILVIC, silvicRun, start } from "./jobs.js";

test("megabytes printed just before process.exit arrive in whole lines, with stdout and stderr on one pipe", async () => {
  const script = `
    for (let i = 0; i < 30; i++) {
      console.log(i, "o".repeat(100_000), process.env.SILVIC_RANK);
      console.error(i, "e".repeat(100_000), process.env.SILVIC_RANK);
    }
    process.exit(0);`;
  const command = [process.execPath, SILVIC, "run", "-n", "2", ...node(script)];
  const { stdout, status } = await start([...sh('"$@" 2>&1 | cat'), "sh", ...command]).ended;
  const lines = stdout.replace(/o{100000}|e{100000}/g, (run) => run[0]).split("\n");
  expect(status).toBe(0);
  expect(lines.length).toBe(121);
  for (const ending of ["o 0", "e 0", "o 1", "e 1"]) {
    const expected = Array.from({ length: 30 }, (_, i) => `[${ending[2]}] ${i} ${ending}`);
    expect(lines.filter((line) => line.endsWith(ending))).toEqual(expected);
  }
});

test("a rank's child blocks only on output that leads to the launcher", async () => {
  const chatter = `for (let i = 0; i < 20; i++) console.log("x".repeat(100_000));`;
  const script = `
    const ignored = child_process.spawn(process.execPath, ["-e", '${chatter} process.send("done")'], {
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    ignored.on("message", () => {
      ignored.kill();
      child_process.spawn(process.execPath, ["-e", '${chatter} process.exit()'], { stdio: "inherit" });
    });`;
  expect((await linesByRank(node(script), { world: 1, timeout: 50_000 }))[0]).toHaveLength(20);
});

test("prefixes line up, and each stream keeps to its own", async () => {
  const script = "case $SILVIC_RANK in 2) printf 'a\\n\\nb';; 10) echo c >&2;; esac";
  const ending = await silvicRun(["-n", "11", ...sh(script)]).ended;
  expect(ending).toMatchObject({ stdout: "[ 2] a\n[ 2] \n[ 2] b\n", stderr: "[10] c\n", status: 0 });
});

test("a reader that has stalled holds the rank back, and the timeout still ends the command", async () => {
  const cwd = scratch();
  const script = "yes | head -n 5000000; touch finished";
  const { child } = silvicRun(["-n", "1", "--no-prefix", "--timeout", "500ms", ...sh(script)], { cwd });
  child.stdout.pause();
  expect(await once(child, "exit")).toEqual([124, null]);
  expect(existsSync(join(cwd, "finished"))).toBe(false);
});

test("a reader that leaves ends the job quietly", async () => {
  const job = silvicRun(["-n", "1", "--no-prefix", ...sh("echo $$; exec yes")]);
  const pids = await job.lines(1);
  job.child.stdout.destroy();
  expect(await job.ended).toMatchObject({ status: 1, stderr: "" });
  expect(running(pids)).toEqual([]);
});

test("an onLine that throws ends the job with its error", async () => {
  const error = new Error("from onLine");
  const pids: string[] = [];
  const onLine = ({ line }: { line: string }): void => {
    pids.push(line);
    throw error;
  };
  await expect(launch(sh(`echo $$; ${IDLE}`), { world: 2, onLine })).rejects.toBe(error);
  expect(pids).toHaveLength(1);
  expect(running(pids)).toEqual([]);
});

function split(text: string, chunkBytes: number, longest?: number): string[] {
  const bytes = Buffer.from(text);
  const splitter = new LineSplitter(longest);
  const blocks = [];
  for (let at = 0; at < bytes.length; at += chunkBytes) blocks.push(splitter.push(bytes.subarray(at, at + chunkBytes)));
  return [...blocks, splitter.end()].flatMap((block) => (block ? linesOf(block) : []));
}

const line = fc.string({ unit: fc.constantFrom("a", " ", "é", "€", "😀"), maxLength: 60, size: "max" });
const chunkBytes = fc.integer({ min: 1, max: 20 });

test("lines do not depend on how their bytes were chunked", () => {
  const property = fc.property(fc.array(line), fc.constantFrom("\n", "\r\n"), chunkBytes, (lines, newline, size) => {
    expect(split(lines.map((each) => each + newline).join("") + "last", size)).toEqual([...lines, "last"]);
  });
  fc.assert(property, { seed: 1 });
});

test("an endless line is cut between characters, and nothing is lost", () => {
  const property = fc.property(line, chunkBytes, (text, size) => {
    const pieces = split(text, size, 32);
    expect(pieces.join("")).toBe(text);
    for (const piece of pieces) expect(Buffer.byteLength(piece)).toBeLessThanOrEqual(32 + 3);
  });
  fc.assert(property, { seed: 2 });
});

test("bytes that are not text are cut too", () => {
  const splitter = new LineSplitter(32);
  const blocks = Array.from({ length: 100 }, () => splitter.push(Buffer.from([0x80])));
  expect(blocks.filter(Boolean).length).toBeGreaterThanOrEqual(2);
});

test("the tail keeps the end of the output and no more than 8 KiB", () => {
  const tail = new Tail();
  tail.push(Buffer.from(`${"x".repeat(100_000)}\n`));
  tail.push(Buffer.from("a\nb\n"));
  expect(tail.last(2)).toEqual(["a", "b"]);
  expect(tail.last(3).join("\n").length).toBeLessThanOrEqual(8192);
});
