import { expect, test } from "vitest";
import { simulate } from "./seeds.js";

test("2,000 seeds of the simulator, on worlds up to 64, all end rightly", { timeout: 420_000 }, async () => {
  const { seeds, failed, largestWorld } = await simulate(1000, 2000);
  expect([seeds, failed]).toEqual([2000, 0]);
  expect(largestWorld).toBeGreaterThan(56);
});
