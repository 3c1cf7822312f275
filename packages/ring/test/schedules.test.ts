import { evenChunks, Random } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { algorithmFor, CHOICES } from "../src/schedules/choice.js";
import { SCRATCH } from "../src/schedules/schedule.js";
import { plainPattern, prove, scheduleFor, schedulesOf } from "./proofs.js";
import fc from "fast-check";

const SECOND_STAGES = ["directGather", "directScatter", "directAlltoall", "rollCall"];
const REDUCTIONS = ["allreduce", "reduce", "reduceScatter"];

/** The ranks of each host, in any mixture; nothing for one host. */
function randomHosts(world, random) {
  const [count, hosts] = [1 + random.below(world), new Map()];
  for (let rank = 0; rank < world; rank++) {
    const host = count === world ? rank : random.below(count);
    hosts.set(host, [...(hosts.get(host) ?? []), rank]);
  }
  return hosts.size > 1 ? [...hosts.values()] : undefined;
}

function randomTask(name, world, random, most) {
  const pattern = plainPattern(name);
  const [hosts, ordered] = [randomHosts(world, random), REDUCTIONS.includes(pattern) && random.chance(0.4)];
  const uneven = () => Array.from({ length: world }, () => (random.chance(0.3) ? 0 : random.below(most + 1)));
  const length = random.pick([0, 1, world - 1, random.below(world * most)]);
  const counts =
    { broadcast: [length], barrier: [], join: new Array(world).fill(random.below(2)) }[pattern] ??
    (["allreduce", "reduce", "scan"].includes(pattern) ? evenChunks(length, world) : uneven());
  const reduces = REDUCTIONS.includes(pattern);
  return {
    world,
    counts,
    matrix: pattern === "alltoall" ? counts.map(uneven) : undefined,
    widest: most,
    sharedPair: random.chance(0.5),
    segment: random.pick([1, 2, 3, 12]),
    root: random.below(world),
    ordered,
    hosts,
    sharedHost: !hosts && world > 2 && random.chance(0.5),
    reorder: name === "allreduce" && !ordered && random.chance(0.7),
    compress: ["allreduce", "reduceScatter"].includes(name) && random.chance(0.3),
    exclusive: random.chance(0.5),
    average: reduces && random.chance(0.5),
    inPlace: ["allgather", "reduceScatter"].includes(pattern) && !name.startsWith("whole") && random.chance(0.5),
  };
}

/** The element's size steers the table: of no size every array is small, and of a huge one none is. */
function proveChoice(pattern, task, elementBytes) {
  const algorithm = algorithmFor(pattern, task, elementBytes);
  // The ranks have memory to read only where there are several.
  if (task.world === 1 && /^(peer|region|synchronize)/.test(pattern)) return algorithm;
  prove(
    pattern,
    schedulesOf(algorithm, task),
    task,
    !SECOND_STAGES.includes(algorithm.name) && !pattern.startsWith("peer"),
  );
  return algorithm;
}

describe.each(Object.keys(CHOICES))("%s", (pattern) => {
  test("every algorithm in the table is right for every world from 1 to 33", () => {
    const random = new Random(1);
    const proved = new Set();
    for (let world = 1; world <= 33; world++) {
      for (const elementBytes of pattern === "allreduce" ? [0, 1500, 1e9] : [0, 1e9]) {
        for (let round = 0; round < (world < 10 ? 6 : 1) * (REDUCTIONS.includes(pattern) ? 3 : 1); round++) {
          const task = randomTask(pattern, world, random, world < 10 ? 9 : 3);
          // The largest length, so that the large algorithm is the one chosen.
          if (round === 0 && ["allreduce", "reduce"].includes(pattern)) task.counts = evenChunks(3 * world - 1, world);
          proved.add(proveChoice(pattern, task, elementBytes));
        }
      }
    }
    expect(proved).toEqual(new Set(CHOICES[pattern].map(([, algorithm]) => algorithm)));
  });

  test("so it is for any lengths, segment and root", () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 7 }),
      fc.nat(),
      fc.constantFrom(0, 1500, 1e9),
      (world, seed, size) => {
        proveChoice(pattern, randomTask(pattern, world, new Random(seed), 14), size);
      },
    );
    fc.assert(property, { seed: 4, numRuns: 100 });
  });
});

describe("cost", () => {
  const taskFor = (rank, world, length) => ({ rank, world, counts: evenChunks(length, world), root: 0 });

  test.each([
    "allreduce",
    "reduce",
    "reduceScatter",
    "broadcast",
    "allgather",
    "gather",
    "scatter",
    "alltoall",
    "barrier",
  ])("a small %s takes log2 world steps", (pattern) => {
    for (const world of [2, 5, 33, 1024]) {
      const { sends } = scheduleFor(pattern, { ...taskFor(1, world, 16), widest: 1 }, 4);
      expect(sends).toHaveLength(Math.ceil(Math.log2(world)));
    }
  });

  test.each([2, 3, 8])(
    "a large allreduce on %i ranks sends the fewest bytes possible, and needs little scratch",
    (world) => {
      const length = 24 * 2 ** 20;
      const { sends, scratch } = scheduleFor("allreduce", taskFor(0, world, length), 4);
      expect(sends.reduce((sum, { from }) => sum + from.length, 0)).toBe((2 * length * (world - 1)) / world);
      expect(scratch * 4).toBeLessThanOrEqual(2 ** 18);
    },
  );

  test.each([
    [
      "in blocks",
      [
        [0, 1],
        [2, 3],
      ],
    ],
    [
      "interleaved",
      [
        [0, 2],
        [1, 3],
      ],
    ],
    ["uneven", [[0, 3, 4], [1], [2, 5]]],
  ])("with `reorder`, a host whose ranks are %s sends the least possible across the network", (_, hosts) => {
    const [world, length] = [hosts.flat().length, 6 * 2 ** 20];
    for (const ranks of hosts) {
      const sends = ranks.flatMap(
        (rank) => scheduleFor("allreduce", { ...taskFor(rank, world, length), hosts, reorder: true }, 4).sends,
      );
      const across = sends.reduce((sum, { peer, from }) => sum + (ranks.includes(peer) ? 0 : from.length), 0);
      expect(across).toBe((2 * length * (hosts.length - 1)) / hosts.length);
    }
  });

  test("a large reduce keeps a few segments of scratch, not a copy of the array", () => {
    expect(scheduleFor("reduce", taskFor(3, 8, 2 ** 26), 4).scratch * 4).toBeLessThanOrEqual(2 ** 21);
  });
});

describe("the checker rejects", () => {
  const base = { world: 4, counts: [3, 3, 3, 3], segment: 1, root: 0, ordered: false, average: false, inPlace: false };
  const broken = (damage, { pattern = "allreduce", size = 1e9, ...changes } = {}) => {
    const task = { ...base, ...changes };
    const schedules = schedulesOf(algorithmFor(pattern, task, size), task);
    const check = () => prove(pattern, schedules, task, !pattern.startsWith("peer"));
    check();
    damage(schedules);
    return check;
  };
  const pair = { world: 2, counts: [2, 2], sharedPair: true };

  test.each([
    ["a send with no receive", broken(([{ steps }]) => steps.pop()), /deadlock/],
    [
      "a frame of the wrong length",
      broken(([{ sends }]) => (sends[0].from = { ...sends[0].from, length: 0 })),
      /wrong length/,
    ],
    [
      "a send that does not wait for its data",
      broken(([{ sends }]) => sends.forEach((send) => (send.after = 0))),
      /races|before it is sent/,
    ],
    [
      "a span overwritten before it is sent",
      broken((all) => all.forEach(({ steps }) => Object.assign(steps[0], { kind: "receive", after: 0 })), pair),
      /races|before it is sent/,
    ],
    [
      "ranks that rely on buffering",
      broken((all) => all.forEach(({ steps }) => (steps[0].kind = "receive")), pair),
      /deadlock/,
    ],
    [
      "a trail into another span than its send's",
      broken(([{ steps }]) => (steps[0].into = { ...steps[0].into, start: 1 }), pair),
      /does not trail/,
    ],
    [
      "a read of a peer's array that no frame has made safe",
      broken((all) => all.forEach(({ sends }) => (sends[0].after = sends[1].after = 0)), { pattern: "peerAllreduce" }),
      /may not have written|may be reading/,
    ],
    [
      "a rank that ends while its array may be read",
      broken((all) => all.forEach(({ sends }) => sends.forEach((send) => (send.after = 0))), {
        pattern: "peerBroadcast",
        counts: [3],
      }),
      /ends while/,
    ],
    ["a contribution that is lost", broken(([{ steps }]) => (steps[0].reduce = false)), /wrong values/],
    ["a contribution that counts twice", broken(([{ steps }]) => (steps.at(-1).reduce = true)), /wrong values/],
    [
      "a span outside its buffer",
      broken(([{ sends }]) => (sends[0].from = { buffer: SCRATCH, start: 0, length: 1 })),
      /outside/,
    ],
    [
      "a barrier that does not hear from all",
      broken((all) => all.forEach(({ sends, steps }) => (sends.pop(), steps.pop())), {
        pattern: "barrier",
        counts: [],
      }),
      /without hearing/,
    ],
    [
      "a call that does not begin with its neighbours",
      broken(
        (all) =>
          all.forEach(
            ({ sends, steps }) =>
              ([sends[0].peer, sends[1].peer, steps[0].peer, steps[1].peer] = [
                sends[1].peer,
                sends[0].peer,
                steps[1].peer,
                steps[0].peer,
              ]),
          ),
        { pattern: "barrier", counts: [] },
      ),
      /neighbours/,
    ],
  ])("%s", (_, check, problem) => expect(check).toThrow(problem));

  test("a fold in another order", () => {
    const schedules = schedulesOf(algorithmFor("allreduce", base, 1e9), base);
    expect(() => prove("allreduce", schedules, { ...base, ordered: true }, true)).toThrow(/wrong values/);
  });
});
