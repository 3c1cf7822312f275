/** The runner in C against its reference, the executor. The simulator cannot see the runner, so these stand in for it. */

import { localGroupsOver } from "@silvic/ring/internal";
import { networkNamed } from "@silvic/sys/internal";
import { closing, hasNative, Random, randomAction, reports, startRanks, TRANSPORTS } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { failuresOf, onAll } from "./groups.js";

/** Each queue of calls gets a runner whose reads and writes are cut to `piece()` bytes, or for undefined, the executor. */
async function groupsWith(world, { sharedMemory }, piece) {
  const native = networkNamed("native");
  function runner(links) {
    const bytes = piece();
    const made = bytes && native.runner(links);
    made?.cutInto(bytes);
    return made;
  }
  return (await localGroupsOver(Array(world).fill({ ...native, runner }), { sharedMemory })).map(closing);
}

async function play(groups, actions) {
  const wrong = await onAll(groups, async (group) => {
    const names = [];
    for (const { name, run } of actions) if (!(await run(group))) names.push(`rank ${group.rank}: ${name}`);
    return names;
  });
  expect(wrong.flat()).toEqual([]);
  return groups.map((group) => [group.stats().bytesSent, group.stats().bytesReceived]);
}

describe.skipIf(!hasNative).each(TRANSPORTS.filter(({ backend }) => backend === "native"))(
  "over $name",
  (transport) => {
    test.each([
      { largest: 6000, pieces: [1, 3, 7, 31, 33, 57], worlds: [2, 3, 5] },
      { largest: 700_000, pieces: [1001, 4099, 70_001, 2 ** 20], worlds: [2, 4] },
    ])("runners cut to $pieces bytes, among executors, give the same results and traffic", async (round) => {
      for (const world of round.worlds) {
        const random = new Random(world + round.largest);
        const actions = Array.from({ length: round.largest > 6000 ? 10 : 40 }, () =>
          randomAction(random, world, round.largest),
        );
        const reference = await play(await groupsWith(world, transport, () => undefined), actions);
        for (const share of [1, 0.5]) {
          const piece = () => (random.chance(share) ? random.pick(round.pieces) : undefined);
          expect(await play(await groupsWith(world, transport, piece), actions)).toEqual(reference);
        }
      }
    });

    test("a list of more arrays than a system call takes, many of them empty or tiny, is one array to the peer", async () => {
      const pieces = [2 ** 20, undefined, 13];
      const lengths = Array.from({ length: 700 }, (_, at) => (at % 5 === 0 ? 0 : at % 3 === 0 ? 90 : at % 7));
      for (const world of [2, 3]) {
        let made = 0;
        await onAll(await groupsWith(world, transport, () => pieces[made++ % 3]), async (group) => {
          const listOf = (factor) => lengths.map((length, at) => new Float64Array(length).fill(at * factor));
          const list = await group.allreduce(listOf(group.rank + 1));
          expect(list).toEqual(listOf((world * (world + 1)) / 2));
          expect(await group.broadcast(listOf(group.rank + 5))).toEqual(listOf(5));
        });
      }
    });

    test.each([1, 2 ** 20])(
      "in pieces of %i, a wrong frame is named as by the executor, and is never folded",
      async (bytes) => {
        const messages = [];
        for (const piece of [bytes, undefined]) {
          const arrays = [new Int32Array(4).fill(1), new Int32Array(5).fill(1)];
          const groups = await groupsWith(2, transport, () => piece);
          const errors = await failuresOf(groups, (group) => group.allreduce(arrays[group.rank]));
          messages.push(errors.map(({ code, message }) => [code, message.match(/rank \d called [^)]*\)/g).sort()]));
          if (piece) expect(arrays.flatMap((array) => [...array])).toEqual(Array(9).fill(1));
        }
        expect(messages[0]).toEqual(messages[1]);
      },
    );

    test("between processes, which spin and race, runners with short reads and writes are right", async () => {
      const source = `
      const { Random, randomAction } = await import("@silvic/testkit");
      const native = (await import("@silvic/sys/internal")).networkNamed("native");
      const cut = (runner) => (runner.cutInto(rank === 0 ? 1021 : 40_003), runner);
      const { joinOver } = await import("@silvic/ring/internal");
      const group = await joinOver({ ...native, runner: (links) => cut(native.runner(links)) }, {}, process.env);
      const [random, wrong] = [new Random(9), []];
      for (let call = 0; call < 150; call++) {
        const { name, run } = randomAction(random, world, call % 15 === 0 ? 600_000 : 9000);
        if (!(await run(group))) wrong.push(name);
      }
      report(wrong);
      await group.close();`;
      expect(await reports(startRanks(2, source, { env: transport.env }))).toEqual([[], []]);
    });
  },
);
