/** The rule for who goes on after a loss. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nextGeneration, unwitnessed } from "../src/regroup/generation.js";
import { generationOf, idsOf, listed, offerOf } from "./generations.js";

/** `offers` has, by id, what differs from a plain offer. */
function censusOf(reached, { dead = [], minWorld = 1, wasAwaited = false, offers = {} } = {}) {
  return {
    offers: new Map(reached.map((id) => [id, offerOf(id, offers[id])])),
    dead: new Set(dead),
    minWorld,
    wasAwaited,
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
    leftOut: [],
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
      why: "that is no majority of 4, and those that did not answer may be going on by themselves",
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

  test("are at least minWorld, towards which newcomers count unless the members are a minority", () => {
    const offers = { 0: { newcomers: [newcomer("a")] } };
    expect(next(FOUR, [0, 1], { dead: [2, 3], minWorld: 3 })).toEqual({
      why: "that is fewer than minWorld, 3",
      missing: [2, 3],
      final: true,
    });
    expect(idsOf(next(FOUR, [0, 1], { dead: [2, 3], minWorld: 3, offers }))).toEqual([0, 1, 4]);
    expect(next(FIVE, [0, 1], { dead: [2, 3, 4], minWorld: 3, offers }).why).toMatch(/fewer than minWorld/);
  });

  test("are no minority for which the others had timed out, as those may have finished the job", () => {
    expect(next(FOUR, [0], { dead: [1, 2, 3], wasAwaited: true }).why).toMatch(/they may have gone on without it$/);
    expect(idsOf(next(FOUR, [0, 1], { dead: [2, 3], wasAwaited: true }))).toEqual([0, 1]);
  });
});

describe("the newcomers of a generation", () => {
  const last = generationOf([0, 1, 2, 3, 4], { joined: [3, 4] });

  test("count like any member once it has formed", () => {
    expect(next(last, [0, 1]).why).toMatch(/no majority of 5/);
  });

  test("neither count nor stay if a member never heard from all, as none of them can have got in", () => {
    const offers = { 1: { formed: false } };
    expect(next(last, [0, 1, 3], { offers })).toMatchObject({ members: [{ id: 0 }, { id: 1 }], lost: [2, 3, 4] });
    expect(next(last, [1, 3, 4], { offers }).why).toMatch(/no majority of 3/);
  });
});

describe("members that were left out without proof", () => {
  const leftOut = [{ absent: [3, 4].map(listed), witnesses: [0, 1, 2] }];
  const later = generationOf([0, 1, 2, 5, 6], { leftOut });

  test("are remembered, with who saw it, if they are enough for a group", () => {
    expect(next(FIVE, [0, 1, 2], { minWorld: 2 }).leftOut).toEqual(leftOut);
    expect(next(FIVE, [0, 1, 2], { minWorld: 3 }).leftOut).toEqual([]);
    expect(next(FIVE, [0, 1, 2], { minWorld: 2, dead: [4] }).leftOut).toEqual([]);
  });

  test("stay remembered until they are proven dead, and their witnesses until those are lost", () => {
    expect(next(later, [1, 5, 6], { dead: [0, 2, 3] }).leftOut).toEqual([{ absent: [listed(4)], witnesses: [1] }]);
    expect(next(later, [1, 5, 6], { dead: [0, 2, 3, 4] }).leftOut).toEqual([]);
  });

  test("keep the job from going on once no witness lives, until too few of them can be left", () => {
    expect(next(later, [5, 6], { dead: [0, 1, 2], minWorld: 2 }).why).toBe(
      "all who saw members 3 and 4 left out are gone, and without proof of death those could form a second group",
    );
    expect(idsOf(next(later, [5, 6], { dead: [0, 1, 2, 3], minWorld: 2 }))).toEqual([5, 6]);
    expect(unwitnessed(later, censusOf([0, 5, 6], { dead: [0, 3] }))).toEqual([4]);
  });
});

describe("a link that a failure blames", () => {
  const blaming = (...ids) => ({ offers: { 0: { blamed: ids } } });
  const once = next(FOUR, [0, 1, 2, 3], blaming(1, 3));

  test("costs nobody the first time, and its higher end the second", () => {
    expect(once).toMatchObject({ lost: [], badLinks: ["1,3"] });
    expect(next(once, [0, 1, 2, 3], blaming(1, 2))).toMatchObject({ lost: [], badLinks: ["1,3", "1,2"] });
    expect(next(once, [0, 1, 2, 3], blaming(1, 3))).toMatchObject({ lost: [3], badLinks: ["1,3"] });
  });

  test("is no link if the failure blames one member or three, or one that is lost", () => {
    for (const [reached, ids] of [
      [[0, 1, 2, 3], [1]],
      [
        [0, 1, 2, 3],
        [1, 2, 3],
      ],
      [
        [0, 1, 2],
        [1, 3],
      ],
    ])
      expect(next(FOUR, reached, blaming(...ids)).badLinks).toEqual([]);
  });

  test("takes the witness and the newcomers of the end that goes with it", () => {
    const last = { ...once, leftOut: [{ absent: [listed(9)], witnesses: [2, 3] }] };
    const offers = { 0: { blamed: [1, 3] }, 3: { newcomers: [newcomer("a")] } };
    expect(next(last, [0, 1, 2, 3], { offers })).toMatchObject({ joined: [], leftOut: [{ witnesses: [2] }] });
  });

  test("is forgotten after sixteen others", () => {
    const badLinks = Array.from({ length: 16 }, (_, at) => `${at + 10},99`);
    expect(next({ ...FOUR, badLinks }, [0, 1, 2, 3], blaming(1, 3)).badLinks).toEqual([...badLinks.slice(1), "1,3"]);
  });
});
