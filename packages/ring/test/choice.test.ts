/** `routeFor`, on both sides of each of its thresholds. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  algorithmFor,
  isSharedHost,
  isWorthMapping,
  lendsArrays,
  regionBytes,
  routeFor,
  wholePatternFor,
} from "../src/schedules/choice.js";
import { commonProblemOf, unplaced } from "../src/schedules/work.js";

const [KiB, MiB] = [2 ** 10, 2 ** 20];
const SIZES = { uint8: 1, int32: 4, float32: 4, float64: 8 };
const SHARED = { sharesMemory: true, sharedHost: true, region: 0 };
const hostsOf = (count, each) => ({
  hosts: Array.from({ length: count }, (_, host) => Array.from({ length: each }, (_, at) => host * each + at)),
});

/** For a call in which each rank gives `bytes`. `given` has fields of the signature, the work and the placement. */
function choiceFor(pattern, world, bytes, given = {}) {
  const { type = "float32", role, collective = pattern, op, ordered, reorder, compress, shape, ...placement } = given;
  const length = bytes / SIZES[type];
  const counts = pattern === "allgather" ? Array(world).fill(length) : [length];
  const signature = { collective, type, op, ordered, reorder, compress, shape };
  const work = {
    pattern,
    signature,
    type,
    role,
    ...(pattern === "alltoall" ? { counts: [1], widest: length } : { counts }),
  };
  return routeFor(work, { ...unplaced(world), ...placement });
}

const [LOOSE, ORDERED, HALF] = [{ reorder: true }, { ordered: true }, { compress: "bfloat16" }];

describe("the algorithm", () => {
  // prettier-ignore
  test.each([
    ["allreduce",     2,  256 * KiB, "swapAllreduce",      "ringAllreduce"],
    ["allreduce",     2,  256 * KiB, "swapAllreduce",      "chainAllreduce", ORDERED],
    ["allreduce",     2,  256 * KiB, "swapAllreduce",      "swapAllreduce", { sharedPair: true }],
    ["allreduce",     3,  4 * KiB,   "foldAllreduce",      "ringAllreduce"],
    ["allreduce",     3,  4 * KiB,   "foldAllreduce",      "chainAllreduce", ORDERED],
    ["allreduce",     8,  4 * KiB,   "foldAllreduce",      "halvingAllreduce", LOOSE],
    ["allreduce",     9,  4 * KiB,   "halvingAllreduce",   "halvingAllreduce", LOOSE],
    ["allreduce",     4,  4 * KiB,   "halvingAllreduce",   "halvingAllreduce", { ...LOOSE, ...hostsOf(2, 2) }],
    ["allreduce",     4,  4 * KiB,   "foldAllreduce",      "ringAllreduce", { ...LOOSE, sharedHost: true }],
    ["allreduce",     4,  256 * KiB, "halvingAllreduce",   "ringAllreduce", LOOSE],
    ["allreduce",     4,  256 * KiB, "halvingAllreduce",   "ringAllreduce", { ...LOOSE, ...hostsOf(4, 1) }],
    ["allreduce",     6,  24 * KiB,  "halvingAllreduce",   "ringAllreduce", LOOSE],
    ["allreduce",     6,  128 * KiB, "halvingAllreduce",   "hostRingAllreduce", { ...LOOSE, ...hostsOf(2, 3) }],
    ["allreduce",     6,  128 * KiB, "ringAllreduce",      "ringAllreduce", hostsOf(2, 3)],
    ["allreduce",     6,  4 * KiB,   "ringAllreduce",      "hostRingAllreduce", { ...LOOSE, ...HALF, ...hostsOf(2, 3) }],
    ["allreduce",     2,  4 * KiB,   "ringAllreduce",      "ringAllreduce", HALF],
    ["allreduce",     2,  4 * KiB,   "chainAllreduce",     "chainAllreduce", { ...HALF, ...ORDERED }],
    ["allreduce",     1,  4 * KiB,   "keep",               "keep", HALF],
    ["reduce",        3,  4 * KiB,   "foldReduce",         "ringReduce"],
    ["reduce",        3,  4 * KiB,   "foldReduce",         "chainReduce", ORDERED],
    ["reduce",        1,  4 * KiB,   "keep",               "keep"],
    ["reduceScatter", 3,  4 * KiB,   "foldReduceScatter",  "ringReduceScatter"],
    ["reduceScatter", 3,  4 * KiB,   "foldReduceScatter",  "chainReduceScatter", ORDERED],
    ["reduceScatter", 2,  4 * KiB,   "ringReduceScatter",  "ringReduceScatter", ORDERED],
    ["reduceScatter", 3,  4 * KiB,   "ringReduceScatter",  "ringReduceScatter", HALF],
    ["reduceScatter", 3,  4 * KiB,   "chainReduceScatter", "chainReduceScatter", { ...HALF, ...ORDERED }],
    ["reduceScatter", 1,  4 * KiB,   "handOver",           "handOver"],
    ["broadcast",     3,  4 * KiB,   "treeBroadcast",      "chainBroadcast"],
    ["broadcast",     2,  4 * KiB,   "treeBroadcast",      "treeBroadcast"],
    ["broadcast",     1,  4 * KiB,   "keep",               "keep"],
    ["allgather",     3,  4 * KiB,   "bruckAllgather",     "ringAllgather"],
    ["allgather",     2,  4 * KiB,   "ringAllgather",      "ringAllgather"],
    ["allgather",     1,  4 * KiB,   "handOver",           "handOver"],
    ["gather",        3,  4 * KiB,   "bruckGather",        "directGather"],
    ["scatter",       3,  4 * KiB,   "treeScatter",        "directScatter"],
    ["scan",          3,  4 * KiB,   "foldScan",           "chainScan"],
    ["alltoall",      16, 256,       "bruckAlltoall",      "directAlltoall"],
    ["alltoall",      17, 32 * KiB,  "bruckAlltoall",      "directAlltoall"],
    ["barrier",       3,  0,         "agree",              "agree"],
    ["synchronize",   3,  0,         "synchronize",        "synchronize"],
    ["join",          3,  4 * KiB,   "rollCall",           "rollCall"],
  ])("of %s on %i ranks is, up to %i bytes, %s and then %s, given %j", (pattern, world, bytes, upTo, past, given) => {
    const names = [bytes, bytes + 4].map((size) => choiceFor(pattern, world, size, given).algorithm.name);
    expect(names).toEqual([upTo, past]);
  });

  test.each([
    [{ op: "sum" }, false],
    [{ op: "prod" }, false],
    [{ op: "min" }, true],
    [{ op: "max" }, true],
    [{ op: "sum", type: "int32" }, true],
    [{ op: "sum", type: "int32", ordered: true }, false],
  ])("may fold %j in any order: %s", (given, loose) => {
    expect(choiceFor("allreduce", 4, 8 * KiB, given).algorithm.name === "halvingAllreduce").toBe(loose);
  });
});

test("the algorithms that the proofs take from the table are those of the route by links", () => {
  const task = { world: 3, counts: [400, 400, 400] };
  expect([1, 4].map((size) => algorithmFor("allreduce", task, size).name)).toEqual(["foldAllreduce", "ringAllreduce"]);
});

describe("the route", () => {
  const routeOf = (...call) => {
    const { route, votes, algorithm } = choiceFor(...call);
    return `${votes ? "a vote, or " : ""}${route} by ${algorithm.name}`;
  };

  test("of an allreduce is the region from 32 KiB to 256 MiB, where there is one", () => {
    const sizes = [32 * KiB - 1, 32 * KiB, 256 * MiB, 256 * MiB + 1];
    const [links, region] = ["links by ringAllreduce", "region by regionAllreduce"];
    const routes = (given) =>
      sizes.map((bytes) => routeOf("allreduce", 4, bytes, { ...SHARED, type: "uint8", ...given }));
    expect(routes({})).toEqual([links, region, region, links]);
    expect(routes({ region: undefined })).toEqual([links, links, links, links]);
    expect(routes({ lent: true })).toEqual([links, ...[region, region, links].map((route) => `a vote, or ${route}`)]);
  });

  test.each([
    ["reduce", "ringReduce", "peerReduce"],
    ["reduceScatter", "ringReduceScatter", "peerReduceScatter"],
    ["broadcast", "chainBroadcast", "peerBroadcast"],
    ["allgather", "ringAllgather", "peerAllgather"],
  ])("of %s begins with a vote from 32 KiB a rank, once arrays are lent", (pattern, usual, reading) => {
    const lent = { ...SHARED, lent: true };
    expect([
      routeOf(pattern, 4, 32 * KiB, SHARED),
      routeOf(pattern, 4, 32 * KiB - 4, lent),
      routeOf(pattern, 4, 32 * KiB, lent),
      routeOf(pattern, 4, 32 * KiB, { ...lent, role: "read" }),
    ]).toEqual([`links by ${usual}`, `links by ${usual}`, `a vote, or links by ${usual}`, `arrays by ${reading}`]);
  });

  test.each(["allreduce", "reduce", "broadcast", "reduceScatter", "allgather"])(
    "of %s on a pair's shared link has a vote only for chunks, past 4 MiB",
    (pattern) => {
      const votes = (bytes) => choiceFor(pattern, 2, bytes, { sharedPair: true, lent: true }).votes;
      expect([votes(4 * MiB), votes(4 * MiB + 8)]).toEqual([false, /Scatter|gather/.test(pattern)]);
    },
  );

  test.each(["allgather", "gather", "scatter", "alltoall"])(
    "of the blocks of %s is whole among up to 8 ranks",
    (pattern) => {
      const hosts = [[0], [1, 2]];
      const placements = [{ world: 8 }, { world: 9 }, { world: 2, hosts: [[0], [1]] }, { world: 3, hosts }];
      const whole = `whole${pattern[0].toUpperCase()}${pattern.slice(1)}`;
      const wanted = [whole, undefined, whole, pattern === "allgather" ? undefined : whole];
      expect(placements.map((placement) => wholePatternFor(pattern, placement))).toEqual(wanted);
    },
  );

  test("of an allreduce's vote and of its reading stage are their own", () => {
    const lent = { ...SHARED, lent: true };
    expect(routeOf("allreduce", 4, 16, { ...lent, role: "vote" })).toBe("vote by foldAllreduce");
    expect(routeOf("allreduce", 4, MiB, { ...lent, role: "read" })).toBe("arrays by peerAllreduce");
  });

  test.each([
    ["a list", "allreduce", { shape: "list" }],
    ["a call that compresses", "allreduce", HALF],
    ["a stage of another call", "allgather", { collective: "allgatherv" }],
    ["a scan", "scan", {}],
  ])("of %s is the links", (_, pattern, given) => {
    expect(routeOf(pattern, 4, MiB, { ...SHARED, lent: true, ...given })).toMatch(/^links/);
  });

  test("and the algorithm depend on nothing that a rank chooses for itself", () => {
    const property = fc.property(fc.nat(100_000), fc.boolean(), (length, lent) => {
      const signature = { collective: "reduceScatter" };
      const work = { pattern: "reduceScatter", signature, type: "int32", counts: [length, length, length] };
      const placement = { world: 3, ...SHARED, lent };
      expect(routeFor({ ...work, inPlace: true }, placement)).toEqual(routeFor(work, placement));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("the lengths that a stretched plan serves", () => {
  // prettier-ignore
  test.each([
    ["allreduce",     2,      8,         {},                                 [1, 65_536, 1]],
    ["allreduce",     2,      8,         LOOSE,                              [1, 65_536, 1]],
    ["allreduce",     2,      8,         { type: "uint8" },                  [1, 262_144, 1]],
    ["allreduce",     3,      40,        {},                                 [3, 1024, 3]],
    ["allreduce",     3,      8 * KiB,   {},                                 [1025, 65_536, 3]],
    ["allreduce",     3,      8 * KiB,   SHARED,                             [1025, 8191, 3]],
    ["allreduce",     3,      40,        LOOSE,                              [3, 1024, 3]],
    ["allreduce",     3,      8 * KiB,   LOOSE,                              undefined],
    ["allreduce",     3,      MiB,       {},                                 undefined],
    ["allreduce",     3,      40,        HALF,                               undefined],
    ["reduce",        2,      8 * KiB,   LOOSE,                              [1025, 65_536, 2]],
    ["reduce",        3,      8 * KiB,   { lent: true },                     [1025, 8191, 3]],
    ["reduce",        3,      64 * KiB,  { lent: true },                     undefined],
    ["broadcast",     3,      8 * KiB,   {},                                 [1025, 65_536, 1]],
    ["allgather",     3,      8,         {},                                 [1, 1024, 1]],
    ["allgather",     65_536, 8 * KiB,   {},                                 [1025, 32_767, 1]],
    ["reduceScatter", 10_922, 128 * KiB, { type: "float64" },                [10_922, 32_768, 10_922]],
    ["reduceScatter", 10_923, 128 * KiB, { type: "float64" },                undefined],
  ])("for %s on %i ranks at %i bytes, given %j, are %j", (pattern, world, bytes, given, wanted) => {
    const { lengths } = choiceFor(pattern, world, bytes, given);
    expect(lengths && [lengths.shortest, lengths.longest, lengths.unit]).toEqual(wanted);
  });
});

test("three to eight ranks that share memory have a region, with a piece of 64 KiB for each in each part", () => {
  expect([2, 3, 8, 9].map((world) => isSharedHost(world, true))).toEqual([false, true, true, false]);
  expect([isSharedHost(4, false), regionBytes(4)]).toEqual([false, 256 * KiB]);
});

test("two to 64 ranks that share memory lend each other arrays from 32 KiB", () => {
  const lends = (bytes, world) => lendsArrays(bytes, { ...unplaced(world), sharesMemory: true });
  expect([1, 2, 64, 65].map((world) => lends(32 * KiB, world))).toEqual([false, true, true, false]);
  expect([lends(32 * KiB - 1, 2), lendsArrays(MiB, unplaced(2)), isWorthMapping(32 * KiB)]).toEqual([
    false,
    false,
    true,
  ]);
});

test("a task folds as its call says, but a vote's folds plainly, and only float32 is compressed", () => {
  const signature = { collective: "reduce", op: "avg", root: 2, ordered: true, compress: "float16" };
  const problemOf = (more) =>
    commonProblemOf({ pattern: "reduce", signature, type: "float32", counts: [1], ...more }, unplaced(3));
  expect(problemOf({})).toMatchObject({ world: 3, root: 2, ordered: true, average: true, compress: true });
  expect(problemOf({ type: "float64" })).toMatchObject({ compress: false });
  expect(problemOf({ signature: { op: "sum" } })).toMatchObject({ root: 0, ordered: false, average: false });
  expect(problemOf({ role: "vote" })).toMatchObject({ ordered: false, average: false });
  expect(problemOf({ role: "vote" }).compress).toBeFalsy();
});
