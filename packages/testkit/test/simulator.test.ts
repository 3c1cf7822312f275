import { expect, test } from "vitest";
import { simulate } from "./simulate.js";

test("in the simulator every call ends in the right result or the right error", async () => {
  const { failed, struck } = await simulate(0, 100);
  expect(failed).toBe(0);
  expect(Object.keys(struck).sort()).toEqual([
    "abort",
    "absent",
    "close",
    "cut",
    "kill",
    "mismatch",
    "reset",
    "stall",
    "stop",
  ]);
});

test("a seed runs the same way every time", async () => {
  const [first, second] = await Promise.all([simulate(7, 12), simulate(7, 12)]);
  expect(first).toEqual(second);
});
