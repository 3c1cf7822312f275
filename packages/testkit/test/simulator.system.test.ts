import { expect, test } from "vitest";
import { simulate } from "./simulate.js";

test("2,000 seeds of the simulator, on worlds up to 64, all end rightly", { timeout: 420_000 }, async () => {
  expect(await simulate(1000, 2000)).toMatchObject({ seeds: 2000, failed: 0, largestWorld: 64 });
});
