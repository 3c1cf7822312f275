import { READABLE } from "@silvic/sys";
import { expect, test } from "vitest";
import { Random } from "../src/random.js";
import { World } from "../src/simulator/machine.js";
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

test.each([
  ["a rank is killed with its last frame still in the process", 9559, "kill"],
  ["a rank answers a stall's question and then leaves", 20_157, "stall"],
  ["a link is reset during the join, with its verdict on the way", 21_031, "reset"],
  ["a goodbye is held up at a stopped rank", 21_260, "stop"],
  ["a goodbye finds only ranks that have left", 32_894, "stall"],
  ["a send waits for a rank whose collective has a stalled link", 41_802, "stall"],
  ["a link stalls as a subgroup forms, while the other ranks wait in the parent", 42_348, "stall"],
  ["a link is reset with a call's last frame still in the process", 58_717, "reset"],
])("the error is right when %s", async (_, seed, fault) => {
  const { failed, struck } = await simulate(seed, 1);
  expect({ failed, struck }).toEqual({ failed: 0, struck: { [fault]: 1 } });
});

test("a process that wakes without end is stopped and marked", async () => {
  const { machines, clock } = new World(new Random(1), 1, 8);
  const [machine] = machines;
  const socket = await machine.listen({ host: machine.host, port: 0 });
  socket.close();
  const spin = async () => {
    for (;;) await machine.wait([{ socket, events: READABLE }], {});
  };
  void spin();
  expect(await clock.runUntil(() => machine.spun, 1000)).toBe(true);
});

test("a seed runs the same way every time", async () => {
  const [first, second] = await Promise.all([simulate(7, 12), simulate(7, 12)]);
  expect(first).toEqual(second);
});
