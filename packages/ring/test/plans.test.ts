import { HEAD, ROW } from "@silvic/sys/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Families } from "../src/calls/families.js";
import { freshPlan, sizesOf } from "../src/calls/planning.js";
import { Fifo } from "../src/execution/fifo.js";
import { PlanCache } from "../src/execution/plan-cache.js";
import { signatureOf } from "../src/execution/plan.js";
import { SEGMENT_BYTES, SMALL_BYTES } from "../src/schedules/choice.js";

const placeOf = (rank, world, sharedPair = false) => ({ rank, world, sharedPair, plans: new PlanCache() });

/** The table of a plan for one length only. */
function unstretched({ table }, stretch) {
  const cells = [HEAD.scratch];
  for (let row = HEAD.length; row < table.length; row += ROW.length)
    cells.push(row + ROW.size, row + ROW.target + 1, row + ROW.source + 1);
  const fixed = table.slice();
  for (const cell of cells) fixed.set([table[cell] + table[cell + 1] * stretch, 0], cell);
  return [...fixed];
}

test("a stretched plan is the plan that would have been made for the length, whichever length it was made for", () => {
  const edge = fc.tuple(fc.constantFrom(0, SMALL_BYTES, SEGMENT_BYTES), fc.integer({ min: -20, max: 20 }));
  const lengths = fc.array(fc.oneof(edge, fc.tuple(fc.constant(0), fc.nat(40_000))), { minLength: 1, maxLength: 12 });
  const call = fc.record({
    collective: fc.constantFrom("allreduce", "reduce", "broadcast", "reduceScatter", "allgather"),
    Kind: fc.constantFrom(Float32Array, Float64Array),
    op: fc.constantFrom("sum", "avg"),
    ordered: fc.boolean(),
    inPlace: fc.boolean(),
    sharedPair: fc.boolean(),
  });
  let stretched = 0;
  const property = fc.property(
    fc.integer({ min: 1, max: 9 }),
    fc.nat(),
    fc.nat(),
    call,
    lengths,
    (world, rank, root, call, lengths) => {
      const { collective, Kind, op, ordered, inPlace } = call;
      const group = placeOf(rank % world, world, call.sharedPair);
      const families = new Families(group);
      for (const [bytes, offset] of lengths) {
        const array = new Kind(Math.max(0, bytes / Kind.BYTES_PER_ELEMENT + offset));
        const plan = families.planFor(collective, array, { op, ordered, root: root % world }, inPlace);
        const stretch = Math.floor(array.length / plan.unit);
        const signature = signatureOf(plan, stretch);
        expect(signature.count).toBe(array.length * (collective === "allgather" ? world : 1));
        const sizes = { ...sizesOf(group, collective, array.length), inPlace };
        expect(unstretched(plan, stretch)).toEqual([
          ...freshPlan(group, collective, signature, signature.type, sizes).table,
        ]);
        stretched += Number(stretch > 2);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 400 });
  expect(stretched).toBeGreaterThan(1000);
});

test("a thousand small lengths need a few plans", () => {
  const families = new Families(placeOf(1, 4));
  const arrays = Array.from({ length: 1000 }, (_, at) => new Float32Array(4 + 13 * at));
  expect(new Set(arrays.map((array) => families.planFor("allreduce", array, {}, false))).size).toBe(2 * 4);
});

test("the cache is bounded, and a loop a little too long for it still finds most of its plans", () => {
  const [cache, home] = [new PlanCache(), new Map()];
  let found = 0;
  for (let call = 0; call < 50_000; call++) {
    if (home.has(call % 5000)) found++;
    else cache.keep(home, call % 5000, { table: new Float64Array(10) });
  }
  expect(home.size).toBe(4096);
  expect(found).toBeGreaterThan(25_000);
  cache.keep(home, "large", { table: new Float64Array(2 ** 20) });
  expect([...home.keys()]).toEqual(["large"]);
});

test("a line gives what an array would", () => {
  const property = fc.property(
    fc.array(fc.constantFrom("push", "push", "shift", "pop"), { size: "large" }),
    (moves) => {
      const [line, array] = [new Fifo(), []];
      moves.forEach((move, item) => {
        for (const each of [line, array]) each[move](item);
        expect([line.first, line.last]).toEqual([array[0], array.at(-1)]);
      });
      expect(line.drain()).toEqual(array);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 30 });
});
