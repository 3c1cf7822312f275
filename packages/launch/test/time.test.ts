/** Times in flags. */

import fc from "fast-check";
import { parseDuration } from "@silvic/wire/internal";
import { expect, test } from "vitest";
import { formatTime } from "../src/time.js";

test("a time is a number and a unit", () => {
  expect(["500ms", "90s", "10m", "1.5h", "0s", "1 s"].map(parseDuration)).toEqual([
    500, 90_000, 600_000, 5_400_000, 0, 1000,
  ]);
  for (const bad of ["", "5", "s", "-1s", "1d", "1e3s", "1s2", "1S"]) expect(parseDuration(bad)).toBeUndefined();
});

test("a time reads back as it was written", () => {
  const property = fc.property(fc.nat(100_000), fc.constantFrom(1, 1000, 60_000, 3_600_000), (amount, unit) => {
    expect(parseDuration(formatTime(amount * unit))).toBe(amount * unit);
  });
  fc.assert(property, { seed: 4 });
});
