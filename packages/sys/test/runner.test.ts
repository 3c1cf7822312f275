/** The runner by itself, on plans that no schedule would make. `@silvic/ring` tests it against the executor. */

import { hasNative } from "@silvic/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { networkNamed, ViewList, WHOLE } from "../src/internal.js";
import { kernelFor } from "../src/kernels.js";
import { HEAD, KIND, ROW, RUN } from "../src/plans/layout.js";

const [DATA, OUT] = [0, 1];

/** Adds `8 + 4 × stretch` bytes of DATA into OUT, from its second element on. */
function adding() {
  const table = new Float64Array(HEAD.length + ROW.length);
  table.set([0, 1, kernelFor("sum", "int32"), 4, 1, 32]);
  table.set([KIND.local, -1, -1, 0, 1, 8, 4, OUT, 4, 0, DATA, 0, 0], HEAD.length);
  return table;
}

describe.skipIf(!hasNative)("the runner", () => {
  const planOf = (table) => ({ table, header: new Int32Array(8), countStep: 0, linked: true });
  const runOn = (runner, plan, stretch, data, out) => (
    runner.runAtOnce(plan, stretch, data, out, 1, 0, false),
    runner.outcome
  );
  const run = (table, ...rest) => runOn(networkNamed("native").runner(), planOf(table), ...rest);

  test("stretches a plan, over arrays and lists, and refuses a span that reaches outside them", () => {
    const [data, out] = [Int32Array.of(1, 2, 3, 4), new Int32Array(5)];
    const list = new ViewList([out.subarray(0, 2), out.subarray(2, 2), out.subarray(2)]);
    expect([run(adding(), 0, data, out), run(adding(), 2, data, list)]).toEqual([RUN.done, RUN.done]);
    expect([run(adding(), 3, data, out), run(adding(), 2, data, out.subarray(1))]).toEqual([RUN.outside, RUN.outside]);
    expect([...out]).toEqual([0, 2, 4, 3, 4]);
  });

  test("looks each array up at every run", () => {
    for (const operandOf of [(array) => array, (array) => new ViewList([array])]) {
      const [runner, plan, out] = [networkNamed("native").runner(), planOf(adding()), new Int32Array(100)];
      const operand = operandOf(out);
      expect(runOn(runner, plan, 0, new Int32Array(2), operand)).toBe(RUN.done);
      structuredClone(out.buffer, { transfer: [out.buffer] });
      expect(runOn(runner, plan, 0, new Int32Array(2), operand)).toBe(RUN.outside);
    }
  });

  test("repeats a plan only on an array of the same kind, of a length that it was told, and in time", () => {
    const table = adding();
    // Adds the second `stretch` elements to the first.
    table.set([KIND.local, -1, -1, 0, 1, 0, 4, DATA, 0, 0, DATA, 0, 4], HEAD.length);
    const runner = networkNamed("native").runner();
    expect(runOn(runner, planOf(table), 2, new Int32Array(5), undefined)).toBe(RUN.done);
    const repeated = (array) => (runner.repeat(array) === undefined ? [...array].join("") : "no");
    const ones = (length, Kind = Int32Array) => new Kind(length).fill(1);
    runner.allowRepeats(3, 7, 2, Infinity);
    expect([1, 3, 4, 7, 9].map((length) => repeated(ones(length)))).toEqual(["no", "211", "no", "2221111", "no"]);
    expect([ones(5, Float32Array), ones(5, Uint32Array), [1, 1, 1], 5, null].map(repeated)).toEqual(
      Array(5).fill("no"),
    );
    runner.allowRepeats(3, 7, 2, networkNamed("native").now());
    expect(repeated(ones(5))).toBe("no");
  });

  test("touches nothing outside its blocks, whatever a plan of whole arrays holds", () => {
    const outcomes = new Set();
    const damage = fc.array(fc.tuple(fc.nat(adding().length - 1), fc.integer({ min: -2, max: 18 })), { maxLength: 3 });
    const property = fc.property(damage, fc.array(fc.nat(4), { maxLength: 18 }), (changes, lengths) => {
      const table = adding();
      table.set([KIND.local, -1, -1, 0, 0, WHOLE, 0, 1, 0, 0, 0, 0, 0], HEAD.length);
      for (const [cell, value] of changes) if (cell !== HEAD.length + ROW.link) table[cell] = value;
      const whole = new Int32Array(5 * lengths.length + 5).fill(7);
      const blocks = lengths.map((length, at) => whole.subarray(5 * at + 1, 5 * at + 1 + length).fill(1));
      outcomes.add(run(table, 0, blocks));
      for (const block of blocks) block.fill(7);
      return whole.every((value) => value === 7);
    });
    fc.assert(property, { seed: 12, numRuns: 2000 });
    expect([...outcomes]).toEqual(expect.arrayContaining([RUN.done, RUN.asking, RUN.outside]));
  });

  test("touches nothing outside its arrays, whatever a plan holds", () => {
    const odd = fc.oneof(fc.integer({ min: -2, max: 70 }), fc.constantFrom(NaN, Infinity, 0.5, 2 ** 32, 2 ** 63));
    const damage = fc.array(fc.tuple(fc.nat(adding().length - 1), odd), { maxLength: 3 });
    const outcomes = new Set();
    const property = fc.property(damage, odd, fc.boolean(), (changes, stretch, cut) => {
      const table = adding();
      // A step that is made a receive must not find one of this process's sockets.
      for (const [cell, value] of changes) if (cell !== HEAD.length + ROW.link) table[cell] = value;
      const whole = new Int32Array(60).fill(7);
      outcomes.add(run(cut ? table.subarray(1) : table, stretch, whole.subarray(10, 20), whole.subarray(30, 50)));
      return [...whole.subarray(0, 10), ...whole.subarray(20, 30), ...whole.subarray(50)].every((value) => value === 7);
    });
    fc.assert(property, { seed: 12, numRuns: 2000 });
    expect([...outcomes]).toEqual(expect.arrayContaining([RUN.done, RUN.waiting, RUN.outside]));
  });
});
