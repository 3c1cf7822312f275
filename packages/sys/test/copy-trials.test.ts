import { expect, test } from "vitest";
import { COPY } from "../src/internal.js";
import { bestStrategy, CLAIMING, STREAMING, TRIAL_COPIES } from "../src/native/copy-trials.js";

const TRIALS = TRIAL_COPIES / 3;
const costsOf = (timeOf) => Float64Array.from({ length: TRIAL_COPIES }, (_, at) => timeOf(Math.floor(at / TRIALS), at));

const NEAR = { [COPY]: 55, [CLAIMING]: 45, [STREAMING]: 42 };
const FAR = { [COPY]: 240, [CLAIMING]: 220, [STREAMING]: 42 };

test("streaming is chosen only where it wins by far", () => {
  expect(bestStrategy(costsOf((strategy) => NEAR[strategy]))).toBe(CLAIMING);
  expect(bestStrategy(costsOf((strategy) => FAR[strategy]))).toBe(STREAMING);
  expect(bestStrategy(costsOf((strategy) => (strategy === COPY ? 40 : NEAR[strategy])))).toBe(COPY);
});

test("a copy during which the rank lost its core does not decide", () => {
  expect(
    bestStrategy(costsOf((strategy, at) => NEAR[strategy] + (strategy === CLAIMING && at % 4 === 0 ? 1e6 : 0))),
  ).toBe(CLAIMING);
});
