/** The link to a host, and the two things that an agent keeps in step over it. */

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closing, temporaryFolder } from "@silvic/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchBoard } from "../src/hosts/agent/board-watch.js";
import { CoordinatorMirror } from "../src/hosts/agent/coordinator.js";
import { frameAround } from "../src/hosts/link/beat.js";
import { AgentLink } from "../src/hosts/link/link.js";
import { until } from "./jobs.js";

vi.mock("../src/time.js", () => ({ now: () => Date.now() }));

test("calls arrive whole and in order, however the bytes are cut and whatever beats lie between", () => {
  const value = fc.oneof(fc.string(), fc.uint8Array({ maxLength: 300 }), fc.constant(null));
  fc.assert(
    fc.property(fc.array(value), fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 }), (values, cuts) => {
      const [frames, heard] = [[], []];
      const sender = new AgentLink((frame) => frames.push(frame, frameAround(new Uint8Array(0))));
      for (const each of values) sender.remote("list").tell("push", each);
      const receiver = new AgentLink(() => {});
      receiver.expose("list", heard);
      const bytes = Buffer.concat(frames);
      for (let [at, turn] = [0, 0]; at < bytes.length;)
        receiver.receive(bytes.subarray(at, (at += cuts[turn++ % cuts.length])));
      expect(heard).toEqual(values);
    }),
    { seed: 1 },
  );
});

test("text that a login's program prints ends the link, and is not waited on as a frame", async () => {
  const link = new AgentLink(() => {});
  const asked = link.remote("host").ask("describe");
  link.receive(Buffer.from("You have new mail.\n"));
  await expect(asked).rejects.toThrow("something else wrote to its connection");
});

test("a host shows a task only once no later task of its batch can begin", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let board = -9;
  const shown = [];
  watchBoard(
    () => board,
    10,
    100,
    (begun) => shown.push(begun),
  );
  // The order is slow to arrive, and the limit counts from the batch's first task.
  vi.advanceTimersByTime(300);
  for (board = 10; board < 19; board++) vi.advanceTimersByTime(11);
  expect(shown).toEqual([]);
  vi.advanceTimersByTime(200);
  board = -19;
  vi.advanceTimersByTime(200);
  expect([shown, vi.getTimerCount()]).toEqual([[19, -19], 0]);
});

test("a coordinator file's own changes are told, and a late removal spares a newer notice", async () => {
  const [file, changes] = [join(temporaryFolder(), "coordinator"), []];
  const mirror = closing(new CoordinatorMirror(file, (change) => changes.push(change)));
  mirror.apply({ before: "", text: "first" });
  writeFileSync(file, "second");
  mirror.apply({ before: "first", text: "" });
  expect(readFileSync(file, "utf8")).toBe("second");
  rmSync(file);
  await until(() => changes.length === 2);
  expect(changes).toEqual([
    { before: "first", text: "second" },
    { before: "second", text: "" },
  ]);
  mirror.apply({ before: "", text: "third" });
  mirror.apply({ before: "third", text: "" });
  expect(existsSync(file)).toBe(false);
});
