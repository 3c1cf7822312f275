/** The rule for who goes on after a loss. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BAD_LINK_MS, nextGeneration } from "../src/regroup/generation.js";
import { generationOf, idsOf, listed, offerOf } from "./generations.js";

/** `offers` has, by id, what differs from a plain offer. */
function censusOf(reached, { dead = [], minWorld = 1, offers = {} } = {}) {
  return {
    offers: new Map(reached.map((id) => [id, offerOf(id, offers[id])])),
    dead: new Set(dead),
    minWorld,
  };
}
const next = (last, reached, more) => nextGeneration(last, censusOf(reached, more));
const newcomer = (nonce) => ({ nonce, endpoint: { hosts: [nonce], port: 2 } });
const [FOUR, FIVE] = [generationOf([0, 1, 2, 3]), generationOf([0, 1, 2, 3, 4])];

test("the next generation has the survivors in their order, with their new channels, and then the newcomers", () => {
  const offers = { 0: { newcomers: [newcomer("a")] }, 5: { newcomers: [newcomer("b")] } };
  expect(next(generationOf([0, 2, 5]), [5, 0], { dead: [2], offers })).toEqual({
    number: 4,
    members: [
      { ...listed(0), channel: 10 },
      { ...listed(5), channel: 15 },
      { ...newcomer("a"), id: 6, channel: 0 },
      { ...newcomer("b"), id: 7, channel: 0 },
    ],
    lost: [2],
    joined: [6, 7],
    nextId: 8,
    earlierJoins: 0,
    badLinks: [],
  });
});

test("no newcomer comes in if any member says that none may", () => {
  const offers = { 0: { newcomers: [newcomer("a")] }, 1: { newcomers: null } };
  expect(idsOf(next(generationOf([0, 1]), [0, 1], { offers }))).toEqual([0, 1]);
});

describe("those who go on", () => {
  test("are a strict majority, or all the others are proven dead", () => {
    expect(idsOf(next(FIVE, [0, 1, 2]))).toEqual([0, 1, 2]);
    expect(idsOf(next(FIVE, [4], { dead: [0, 1, 2, 3] }))).toEqual([4]);
    expect(next(FOUR, [0, 1], { dead: [2] })).toEqual({
      why: "that is not a majority of the 4 ranks, and the ranks that did not answer may be continuing as a group of their own",
      reached: [0, 1],
      missing: [2, 3],
      final: false,
    });
  });

  test("do not include a member that has died since it answered", () => {
    expect(idsOf(next(FIVE, [0, 1, 2, 3], { dead: [1] }))).toEqual([0, 2, 3]);
  });

  test("are never two groups, however the living are parted", () => {
    const sides = fc.array(fc.constantFrom("near", "far", "dead"), { minLength: 2, maxLength: 9 });
    const property = fc.property(sides, (fates) => {
      const all = (fate) => [...fates.keys()].filter((id) => fates[id] === fate);
      const goesOn = (side) =>
        all(side).length > 0 && "members" in next(generationOf([...fates.keys()]), all(side), { dead: all("dead") });
      return !(goesOn("near") && goesOn("far"));
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });

  test("are at least minWorld, towards which newcomers count", () => {
    const offers = { 0: { newcomers: [newcomer("a")] } };
    expect(next(FOUR, [0, 1], { dead: [2, 3], minWorld: 3 })).toEqual({
      why: "that is fewer than minWorld, 3",
      reached: [0, 1],
      missing: [2, 3],
      final: true,
    });
    expect(idsOf(next(FOUR, [0, 1], { dead: [2, 3], minWorld: 3, offers }))).toEqual([0, 1, 4]);
  });
});

describe("the newcomers of a generation", () => {
  const last = generationOf([0, 1, 2, 3, 4], { joined: [3, 4] });

  test("count like any member once it has formed", () => {
    expect(next(last, [0, 1]).why).toMatch(/not a majority of the 5/);
  });

  test("neither count nor stay if a member never heard from all, as none of them can have got in", () => {
    const offers = { 1: { formed: false } };
    expect(next(last, [0, 1, 3], { offers })).toMatchObject({ members: [{ id: 0 }, { id: 1 }], lost: [2, 3, 4] });
    expect(next(last, [1, 3, 4], { offers }).why).toMatch(/not a majority of the 3/);
  });
});

describe("a link that a failure blames", () => {
  const ALL = [0, 1, 2, 3];
  const blaming = (...badLink) => ({ offers: { 0: { badLink } } });
  const after = (...times) => ({ offers: times.map((worked) => ({ worked, badLink: [1, 3] })) });
  const linkOf = (low, high, age = 0) => ({ ends: [low, high], age });
  const once = next(FOUR, ALL, blaming(1, 3));

  test("costs nobody the first time, and its higher end the second", () => {
    expect(once).toMatchObject({ lost: [], badLinks: [linkOf(1, 3)] });
    expect(next(once, ALL, blaming(1, 2))).toMatchObject({ lost: [], badLinks: [linkOf(1, 3), linkOf(1, 2)] });
    expect(next(once, ALL, blaming(1, 3))).toMatchObject({ lost: [3], badLinks: [linkOf(1, 3)] });
  });

  test("is not noted if one of its ends is lost", () => {
    expect(next(FOUR, [0, 1, 2], blaming(1, 3)).badLinks).toEqual([]);
  });

  test("takes the newcomers of the end that goes with it", () => {
    const offers = { 0: { badLink: [1, 3] }, 3: { newcomers: [newcomer("a")] } };
    expect(next(once, ALL, { offers }).joined).toEqual([]);
  });

  test("is forgotten once the job has worked for ten minutes on all its members, over any number of generations", () => {
    const older = next(once, ALL, { offers: [900, 700, 800, 900].map((worked) => ({ worked })) });
    expect(older.badLinks).toEqual([linkOf(1, 3, 700)]);
    const left = BAD_LINK_MS - 700;
    expect(next(older, ALL, after(left, left, left - 1, left)).lost).toEqual([3]);
    expect(next(older, ALL, after(left, left, left, left))).toMatchObject({ lost: [], badLinks: [linkOf(1, 3)] });
  });

  test("is forgotten after sixteen others", () => {
    const badLinks = Array.from({ length: 16 }, (_, at) => linkOf(at + 10, 99));
    expect(next({ ...FOUR, badLinks }, ALL, blaming(1, 3)).badLinks).toEqual([...badLinks.slice(1), linkOf(1, 3)]);
  });
});
