/** Jobs that regroup, in named situations. Each runs with its mishaps at several bytes, and with both kinds of program. */

import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { survive } from "../src/simulator/survival.js";
import { simulate } from "./seeds.js";

beforeAll(() => void vi.spyOn(process, "emitWarning").mockImplementation(() => {}));
afterAll(() => void vi.restoreAllMocks());

const at = (name, victim, inRegroup = false) => ({ name, victim, inRegroup });

test.each([
  ["rank 0 and two others die", 5, [at("kill", 0), at("kill", 2), at("kill", 4)], []],
  ["the proposer dies during the regroup", 4, [at("kill", 3), at("kill", 0, true)], []],
  ["the proposer stops during the regroup", 5, [at("kill", 3), at("stop", 0, true)], []],
  ["the network parts into even halves", 4, [at("halves", 0)], []],
  ["a stopped rank wakes", 3, [at("sleep", 1)], []],
  ["a newcomer dies while it joins", 3, [at("kill", 3)], [0]],
  [
    "a rank stops in the commit that lets a newcomer in, which some get through",
    5,
    [at("stop", 2)],
    [0],
    [40, 80, 120, 160, 200, 240, 280],
  ],
])("one job goes on, or none, when %s", async (_, world, mishaps, newcomers, bytes = [1, 33, 100, 180]) => {
  for (const count of bytes) {
    const armed = mishaps.map((mishap) => ({ ...mishap, bytes: count }));
    const { problems, struck } = await survive(count, {
      world,
      minWorld: 2,
      newcomers,
      mishaps: armed,
      byHand: count % 2 === 1,
    });
    expect({ count, problems, struck: struck.length }).toEqual({ count, problems: [], struck: mishaps.length });
  }
});

test("100 seeds of survivors all end rightly", async () => {
  expect(await simulate(0, 100, "--survivors")).toMatchObject({ seeds: 100, failed: 0 });
});
