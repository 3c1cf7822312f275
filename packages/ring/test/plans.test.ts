/** The caches of plans. Whatever they have seen, they must give the plan that would be made afresh. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HEAD, ROW } from "../../sys/src/plans/layout.js";
import { kernelFor } from "../../sys/src/kernels.js";
import { NO_OPTIONS } from "../src/calls/arguments.js";
import { Families } from "../src/calls/families.js";
import { overList } from "../src/calls/lists.js";
import { countsFor, Plans } from "../src/calls/plans.js";
import { Fifo } from "../src/execution/fifo.js";
import { PlanCache } from "../src/execution/plan-cache.js";
import { signatureOf } from "../src/execution/plan.js";
import { unplaced } from "../src/schedules/work.js";

const familiesOf = (rank, world, more = {}) => new Families(new Plans(rank, { ...unplaced(world), ...more }));

/** What a plan does at a stretch, as one for that length alone would have it. */
function unstretched(plan, stretch) {
  const { table } = plan;
  const cells = [HEAD.scratch];
  for (let row = HEAD.length; row < table.length; row += ROW.length)
    cells.push(row + ROW.size, row + ROW.target + 1, row + ROW.source + 1);
  const fixed = table.slice();
  for (const cell of cells) fixed.set([table[cell] + table[cell + 1] * stretch, 0], cell);
  const header = plan.header.slice();
  header[3] += stretch * plan.countStep;
  return `${plan.algorithm} ${header} ${fixed}`;
}

const PLACEMENTS = [
  () => ({}),
  (world) => ({ sharedPair: world === 2, sharedHost: world > 2, region: world > 2 ? 77 : undefined }),
  (world) => ({ sharedPair: world === 2, sharedHost: world > 2, lent: true }),
  (world) => (world > 2 ? { hosts: [[0], Array.from({ length: world - 1 }, (_, at) => at + 1)] } : {}),
];

describe("a family's way", () => {
  test("is the one that would be planned afresh, for its length and for every other that it says it serves", () => {
    const edge = fc.tuple(fc.constantFrom(0, 4096, 32_768, 262_144), fc.integer({ min: -12, max: 12 }));
    const call = fc.record({
      collective: fc.constantFrom(
        "allreduce",
        "allreduce",
        "reduce",
        "broadcast",
        "reduceScatter",
        "allgather",
        "scan",
      ),
      Kind: fc.constantFrom(Float32Array, Float64Array, Int32Array),
      options: fc.constantFrom(NO_OPTIONS, {}, { op: "max" }, { ordered: true }, { reorder: true }),
      inPlace: fc.boolean(),
      sizes: fc.array(fc.oneof(edge, fc.tuple(fc.constant(0), fc.nat(40_000))), { minLength: 1, maxLength: 6 }),
    });
    let stretched = 0;
    const property = fc.property(
      fc.integer({ min: 1, max: 9 }),
      fc.nat(),
      fc.constantFrom(...PLACEMENTS),
      fc.array(call, { minLength: 1, maxLength: 4 }),
      (world, rank, placementOf, calls) => {
        const families = familiesOf(rank % world, world, placementOf(world));
        for (const { collective, Kind, options, inPlace, sizes } of calls) {
          const afresh = (length) => {
            const { plans } = familiesOf(rank % world, world, placementOf(world));
            const { signature } = new Families(plans).sizedPlanFor(collective, new Kind(0), options, inPlace).plan;
            const count = length * (collective === "allgather" ? world : 1);
            const counts = countsFor(collective, length, world);
            const work = {
              pattern: collective,
              signature: { ...signature, count },
              type: signature.type,
              counts,
              inPlace,
            };
            return unstretched(plans.planFor(work), 0);
          };
          for (const [bytes, offset] of sizes) {
            const length = Math.max(0, bytes / Kind.BYTES_PER_ELEMENT + offset);
            const { plan, unit, shortest, longest } = families.sizedPlanFor(
              collective,
              new Kind(length),
              options,
              inPlace,
            );
            const last = longest - ((longest - shortest) % unit);
            expect([shortest <= length, length <= longest, (length - shortest) % unit]).toEqual([true, true, 0]);
            for (const each of new Set([length, shortest, last]))
              expect(unstretched(plan, Math.floor(each / unit))).toBe(afresh(each));
            stretched += Number(last > shortest);
          }
        }
      },
    );
    fc.assert(property, { seed: 5, numRuns: 120 });
    expect(stretched).toBeGreaterThan(300);
  });

  test("is one of a few for a thousand small lengths, and is kept for a large one", () => {
    const families = familiesOf(1, 4);
    const sizedPlanOf = (length, options = {}) =>
      families.sizedPlanFor("allreduce", new Float32Array(length), options, false);
    expect(new Set(Array.from({ length: 1000 }, (_, at) => sizedPlanOf(4 + 13 * at))).size).toBe(2 * 4);
    for (const length of [0, 3, 4, 1024, 1025, 65_536, 100_000])
      expect(sizedPlanOf(length)).toBe(sizedPlanOf(length, NO_OPTIONS));
    expect(sizedPlanOf(1024)).toBe(sizedPlanOf(4));
    expect(families.barrier).toBe(families.barrier);
    expect(families.barrier).toMatchObject({ algorithm: "agree", signature: { collective: "barrier" } });
  });

  test("differs for a call in place, which has nothing to copy", () => {
    const families = familiesOf(0, 1);
    const stepsOf = (inPlace) =>
      families.sizedPlanFor("allgather", new Int8Array(5), {}, inPlace).plan.table[HEAD.steps];
    expect([false, true, false].map(stepsOf)).toEqual([1, 0, 1]);
  });

  test("has the work to vote on only where the ranks vote", () => {
    const sizedPlanOf = (length, lent) =>
      familiesOf(0, 2, { lent }).sizedPlanFor("allgather", new Int32Array(length), {}, true);
    expect([sizedPlanOf(8191, true).votesOn, sizedPlanOf(70_000, false).votesOn]).toEqual([undefined, undefined]);
    expect(sizedPlanOf(8192, true).votesOn).toMatchObject({
      pattern: "allgather",
      counts: [8192, 8192],
      inPlace: true,
    });
  });

  test("is not given for an array that has been transferred, though one like it has been seen", () => {
    const [families, array] = [familiesOf(0, 2), new Int32Array(4)];
    for (const each of [array, new Int32Array(0)]) families.sizedPlanFor("allreduce", each, {}, false);
    structuredClone(array.buffer, { transfer: [array.buffer] });
    expect(() => families.sizedPlanFor("allreduce", array, {}, false)).toThrow("array's buffer has been transferred");
    expect(() => families.sizedPlanFor("allreduce", "1234", {}, false)).toThrow("array must be a typed array");
  });
});

describe("each option that decides a plan", () => {
  const CALLS = [
    ["allreduce", Float32Array, {}, { op: "sum", type: "float32", root: undefined, exclusive: false }],
    ["allreduce", Int32Array, {}, { type: "int32" }],
    ["allreduce", Float32Array, { op: "avg" }, { op: "avg" }],
    ["allreduce", Float32Array, { ordered: true }, { ordered: true }],
    ["allreduce", Float32Array, { reorder: true }, { reorder: true }],
    ["allreduce", Float32Array, { compress: "float16" }, { compress: "float16" }],
    ["allreduce", Float32Array, { compress: "bfloat16" }, { compress: "bfloat16" }],
    ["allreduce", Uint16Array, {}, { type: "uint16" }],
    ["allreduce", Uint16Array, { dtype: "bfloat16" }, { type: "bfloat16" }],
    ["broadcast", Float32Array, {}, { root: 0, op: undefined }],
    ["broadcast", Float32Array, { root: 2 }, { root: 2 }],
    ["reduce", Float32Array, { root: 1 }, { root: 1, op: "sum" }],
    ["allgather", Float32Array, {}, { op: undefined, root: undefined, count: 27 }],
    ["scan", Float32Array, {}, { exclusive: false }],
    ["scan", Float32Array, { exclusive: true }, { exclusive: true }],
  ];

  test("reaches the signature of a call on one array, whatever was called before", () => {
    const families = familiesOf(0, 3);
    for (const calls of [CALLS, CALLS.toReversed()]) {
      const fresh = familiesOf(0, 3);
      for (const [collective, Kind, options, wanted] of [...calls, ...calls]) {
        const { plan, unit } = fresh.sizedPlanFor(collective, new Kind(9), options, false);
        const plain = { ordered: false, reorder: false };
        expect(signatureOf(plan, Math.floor(9 / unit))).toMatchObject({ collective, count: 9, ...plain, ...wanted });
      }
    }
    expect(() => families.sizedPlanFor("scan", new Float32Array(9), { op: "avg" }, false)).toThrow("scan has no avg");
  });

  test("reaches that of a list that is passed again", () => {
    const [group, lists] = [familiesOf(0, 3), new Map()];
    for (const [collective, Kind, options, wanted] of CALLS.slice(0, 11)) {
      if (!lists.has(Kind)) lists.set(Kind, [new Kind(4), new Kind(5)]);
      const { signature } = overList(group, collective, lists.get(Kind), options, undefined);
      expect(signature).toMatchObject({ collective, count: 9, shape: "list", ...wanted });
    }
  });

  test("is read from a getter of the options' class too", () => {
    class Options {
      get op() {
        return "min";
      }
    }
    const families = familiesOf(0, 3);
    const opOf = (options) => families.sizedPlanFor("allreduce", new Int8Array(1), options, false).plan.signature.op;
    expect([opOf({}), opOf(new Options())]).toEqual(["sum", "min"]);
  });
});

describe("a stage's plan", () => {
  const signature = { collective: "alltoall", type: "int32" };
  const work = { pattern: "alltoall", signature, type: "int32", counts: [1, 2, 3], incoming: [1, 5, 6], widest: 900 };

  test("is kept for the same work, and for no work that differs in any field", () => {
    const { plans } = familiesOf(0, 3);
    const changes = [
      {},
      { counts: [1, 3, 2] },
      { incoming: [1, 6, 5] },
      { widest: 6 },
      { type: "float64" },
      { signature: { ...signature, root: 1 } },
      { pattern: "gather" },
      { pattern: "allgather" },
      { pattern: "allgather", counts: [9000, 9000, 9000] },
      { pattern: "allgather", counts: [9000, 9000, 9000], inPlace: true },
    ];
    const made = changes.map((change) => plans.planFor({ ...work, ...change }));
    expect(new Set(made.map((plan) => unstretched(plan, 0))).size).toBe(changes.length);
    changes.forEach((change, at) => expect(plans.planFor({ ...work, ...change })).toBe(made[at]));
  });

  const reduction = (op, more) => ({
    pattern: "allreduce",
    signature: { collective: "allreduce", op, type: "float32", count: 30_000, ...more },
    type: "float32",
    counts: [10_000, 10_000, 10_000],
  });

  test("folds with the call's operator, sums for an average, and takes the greatest in a vote", () => {
    const kernelOf = (work) => familiesOf(0, 3).plans.planFor(work).table[HEAD.kernel];
    expect([reduction("min"), reduction("avg"), { ...reduction("min"), role: "vote" }].map(kernelOf)).toEqual(
      ["min", "sum", "max"].map((op) => kernelFor(op, "float32")),
    );
  });

  test("names its route, and the region if it goes through that", () => {
    const { plans } = familiesOf(0, 3, { sharedHost: true, region: 77 });
    const [through, past] = [{}, { compress: "float16" }].map((more) => plans.planFor(reduction("sum", more)));
    expect([through.signature, past.signature]).toMatchObject([
      { route: "region", memory: 77 },
      { route: "links", memory: undefined },
    ]);
    const rows = Array.from(
      { length: through.table[HEAD.steps] },
      (_, at) => HEAD.length + (through.table[HEAD.sends] + at) * ROW.length,
    );
    // The last step collects rank 2's result: the third piece of the third part, of three pieces of 64 KiB each.
    expect(through.table[rows.at(-1) + ROW.source + 1]).toBe((2 * 3 + 2) * 65_536);
  });

  test("that reads the peers' arrays finds the root's after `out` and those of the ranks before", () => {
    const counts = countsFor("broadcast", 9000, 3);
    const signature = { collective: "broadcast", root: 2 };
    const read = {
      pattern: "broadcast",
      signature,
      type: "int32",
      counts,
      role: "read",
      peers: { after: 5, each: 9000 },
    };
    const { table } = familiesOf(0, 3).plans.planFor(read);
    const row = HEAD.length + table[HEAD.sends] * ROW.length;
    expect([table[row + ROW.size], table[row + ROW.source + 1]]).toEqual([4 * 9000, 4 * (5 + 2 * 9000)]);
  });

  test("counts its key towards the cache's bound, as the key of a large world is long", () => {
    const { plans } = familiesOf(0, 3);
    const first = plans.planFor(work);
    plans.planFor({ ...work, signature: { ...signature, padding: "x".repeat(2 ** 23) } });
    expect(plans.planFor(work)).not.toBe(first);
  });

  test("that is among some ranks goes between just those, from their root", () => {
    const broadcast = {
      pattern: "broadcast",
      signature: { collective: "share", root: 4 },
      type: "uint8",
      counts: [9000],
    };
    const movesOf = (rank) => {
      const { table } = familiesOf(rank, 6).plans.planFor({ ...broadcast, among: [1, 4] });
      return [0, 1].map((row) => [ROW.peer, ROW.size].map((cell) => table[HEAD.length + row * ROW.length + cell]));
    };
    expect([movesOf(4), movesOf(1)]).toEqual([
      [
        [1, 9000],
        [1, 0],
      ],
      [
        [4, 0],
        [4, 9000],
      ],
    ]);
  });
});

test("the cache is bounded, and a loop a little too long for it still finds most of its plans", () => {
  const [cache, home] = [new PlanCache(), new Map()];
  let found = 0;
  for (let call = 0; call < 50_000; call++) {
    if (home.has(call % 5000)) found++;
    else cache.keep(home, call % 5000, "a plan", 80);
  }
  expect(home.size).toBe(4096);
  expect(found).toBeGreaterThan(25_000);
  cache.keep(home, "large", "a plan", 2 ** 23 + 1);
  expect([...home.keys()]).toEqual(["large"]);
  for (const key of ["one half", "the other"]) cache.keep(home, key, "a plan", 2 ** 22);
  expect([...home.keys()]).toEqual(["one half", "the other"]);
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
