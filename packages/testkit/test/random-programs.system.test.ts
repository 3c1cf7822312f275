import { expect, test } from "vitest";
import { runSeeds } from "./seeds.js";

test("150 random programs are exact, and between them take every route, algorithm and short cut", async () => {
  expect(await runSeeds("random-programs", 0, 150)).toMatchObject({ seeds: 150, failed: 0, neverTaken: [] });
});

test("two programs fail the check, as they cannot take every way", async () => {
  await expect(runSeeds("random-programs", 0, 2)).rejects.toMatchObject({
    stdout: expect.stringMatching(/"failed":0,"neverTaken":\["\w/),
  });
});
