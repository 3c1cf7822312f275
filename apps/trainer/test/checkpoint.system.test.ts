import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { digest } from "../src/model/files";
import { fixture, folder, get, put, sampleRows, soleError, start, succeed, TASKS, toCsv, whenPrinted } from "./harness";

put("data.csv", toCsv(sampleRows(1500)));

const savedRounds = (name: string): number => JSON.parse(get(name).split("\n")[2]!).rounds.length;

test("a run resumed after Ctrl-C and after SIGKILL, on other numbers of workers, ends in the same bytes", async () => {
  const command = `train data.csv ${TASKS.multiclass} --rounds 150 --leaves 4 --subsample 0.8 --feature-fraction 0.8 --valid-fraction 0.1`;
  const resumable = `${command} --checkpoint run.ckpt --out resumed.txt`;
  const first = start(`${resumable} --workers 2`);
  await whenPrinted(first.child, /round 15\//);
  first.child.kill("SIGINT");
  expect((await first.ended).stderr).toMatch(/Saved \d+ rounds in run.ckpt/);
  const interrupted = savedRounds("run.ckpt");
  expect(interrupted).toBeGreaterThanOrEqual(15);

  const second = start(`${resumable} --workers 1`);
  await whenPrinted(second.child, /\nround \d+/);
  second.child.kill("SIGKILL");
  await second.ended;
  expect(savedRounds("run.ckpt")).toBeGreaterThan(interrupted);
  expect(existsSync(join(folder, "resumed.txt"))).toBe(false);

  await Promise.all([succeed(`${resumable} --workers 3`), succeed(`${command} --workers 1 --out unbroken.txt`)]);
  expect(get("resumed.txt")).toBe(get("unbroken.txt"));
});

const PINNED = `${TASKS.binary} --rounds 3 --leaves 5 --workers 1`;
const pinned = readFileSync(fixture("format-1.checkpoint"), "utf8");

test("a checkpoint of format 1 still resumes, to the model of format 1", async () => {
  put("old.ckpt", pinned);
  const { stderr } = await start(`train data.csv ${PINNED} --checkpoint old.ckpt --out old.txt`).ended;
  expect(stderr).toContain("resuming after round 3");
  expect(get("old.txt")).toBe(readFileSync(fixture("format-1.model"), "utf8"));
});

test("cut back to its first round, it grows the other trees as that release did", async () => {
  const [title, , body] = pinned.split("\n");
  const stored = JSON.parse(body!);
  const early = JSON.stringify({ ...stored, rounds: stored.rounds.slice(0, 1) });
  put("early.ckpt", `${title}\n${digest(early)}\n${early}\n`);
  const { stderr } = await start(`train data.csv ${PINNED} --checkpoint early.ckpt --out early.txt`).ended;
  expect(stderr).toContain("resuming after round 1");
  expect(get("early.txt")).toBe(readFileSync(fixture("format-1.model"), "utf8"));
});

const changed = sampleRows(1500);
changed[700]![6] = changed[700]![6] === "yes" ? "no" : "yes";
put("changed.csv", toCsv(changed));

test.concurrent.each([
  ["data", "changed.csv", pinned, "was made from other data"],
  ["parameters", "data.csv --l2 1", pinned, "was made with --l2 0, not 1"],
  ["damage", "data.csv", pinned.slice(0, -40), "is damaged"],
  ["format", "data.csv", pinned.replace("checkpoint 1", "checkpoint 3"), "of format 3"],
])("a checkpoint is refused, and kept, for its %s", async (name, flags, content, message) => {
  put(name, content);
  expect(await soleError(start(`train ${flags} ${PINNED} --checkpoint ${name}`).ended)).toContain(message);
  expect(get(name)).toBe(content);
});
