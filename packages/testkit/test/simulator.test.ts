import { READABLE } from "@silvic/sys";
import { expect, test } from "vitest";
import { Random } from "../src/random.js";
import { Cluster } from "../src/simulator/machine.js";
import { simulate } from "./seeds.js";

test("in the simulator every call ends in the right result or the right error", async () => {
  expect(await simulate(2000, 20)).toMatchObject({ seeds: 20, failed: 0 });
});

test("a process that wakes without end is stopped and marked", async () => {
  const { machines, clock } = new Cluster(new Random(1), 1, 8);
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
