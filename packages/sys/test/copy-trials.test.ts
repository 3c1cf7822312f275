import { expect, test } from "vitest";
import { COPY } from "../src/internal.js";
import { CLAIMING, CopyTrials, STREAMING } from "../src/native/copy-trials.js";

/** Returns a function that makes some copies on a fake clock, and gives the share that each way got. */
function machine() {
  let now = 0;
  const trials = new CopyTrials(() => now);
  return (timeOf) => {
    const shares = [0, 0, 0];
    for (let copy = 0; copy < 4096; copy++) {
      const kernel = trials.begin();
      now += timeOf(kernel, copy);
      trials.end(65_536);
      shares[kernel] += 1 / 4096;
    }
    return shares;
  };
}

const NEAR = { [COPY]: 55, [CLAIMING]: 45, [STREAMING]: 42 };
const FAR = { [COPY]: 240, [CLAIMING]: 220, [STREAMING]: 42 };

test("streaming is chosen only where it wins by far, and the choice follows the machine", () => {
  const copy = machine();
  expect(copy((kernel) => NEAR[kernel])[CLAIMING]).toBeGreaterThan(0.98);
  expect(copy((kernel) => FAR[kernel])[STREAMING]).toBeGreaterThan(0.98);
  expect(copy((kernel) => (kernel === COPY ? 40 : NEAR[kernel]))[COPY]).toBeGreaterThan(0.98);
});

test("a copy during which the rank lost its core does not decide", () => {
  const shares = machine()((kernel, copy) => NEAR[kernel] + (kernel === CLAIMING && copy % 4 === 0 ? 1e6 : 0));
  expect(shares[CLAIMING]).toBeGreaterThan(0.98);
});
