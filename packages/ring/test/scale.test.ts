/** Costs that must grow no faster than the work. They are counted, not timed. */

import { localGroupsOver } from "@silvic/ring/internal";
import { networkNamed, systemError } from "@silvic/sys/internal";
import { BACKENDS, closing } from "@silvic/testkit";
import { describe, expect, test, vi } from "vitest";
import { Call } from "../src/execution/call.js";
import { localGroupsOver as fromSource } from "../src/join.js";
import { failuresOf, groupsOf, onAll } from "./groups.js";

const formOver = async (networks, form = localGroupsOver) => (await form(networks, {})).map(closing);

test("an alltoall of 16 KiB blocks in a large world links each rank to few others", async () => {
  const groups = await groupsOf(20, { backend: BACKENDS[0], sharedMemory: false });
  const blocksOf = ({ rank }) => groups.map((_, to) => new Int32Array(4096).fill(100 * rank + to));
  const received = await onAll(groups, (group) => group.alltoall(blocksOf(group)));
  expect(received[7].map((block) => block.at(-1))).toEqual(groups.map((_, from) => 100 * from + 7));
  expect(groups[0].describe().links.length).toBeLessThanOrEqual(2 * Math.log2(20));
});

test("the deadline of each of many queued calls is looked at a few times", async () => {
  const groups = await formOver(Array(2).fill(networkNamed(BACKENDS[0])), fromSource);
  const looks = vi.spyOn(Call.prototype, "deadline", "get");
  const queue = (group) => Promise.all(Array.from({ length: 3000 }, () => group.allreduce(1, { timeout: 60_000 })));
  expect((await onAll(groups, queue))[0].at(-1)).toBe(2);
  expect(looks.mock.calls.length).toBeGreaterThan(3000);
  expect(looks.mock.calls.length).toBeLessThan(20 * 3000);
  looks.mockRestore();
});

describe.each(BACKENDS)("on the %s back end", (backend) => {
  const real = networkNamed(backend);

  test("a split waits on as many sockets beside many idle subgroups as beside none", async () => {
    let entries = 0;
    const wait = (interests, options) => ((entries += interests.length), real.wait(interests, options));
    const groups = await formOver(Array(2).fill({ ...real, wait }));
    async function costOfSplits(count) {
      const before = entries;
      for (let made = 0; made < count; made++) await onAll(groups, (group) => group.split({ color: 0 }));
      return (entries - before) / count;
    }
    const first = await costOfSplits(5);
    await costOfSplits(50);
    expect(await costOfSplits(5)).toBeLessThan(2 * first);
  });

  test.each(["EHOSTUNREACH", "EADDRNOTAVAIL", "EMFILE"])(
    "a dial that fails with %s for a moment is made again",
    async (code) => {
      let failures = 0;
      const connect = (address, options) =>
        failures-- > 0 ? Promise.reject(systemError(code, "connect", address)) : real.connect(address, options);
      const groups = await formOver(Array(4).fill({ ...real, connect }));
      failures = 3;
      const inbox = new Int8Array(1);
      await Promise.all([groups[0].send(Int8Array.of(7), { to: 2 }), groups[2].recv(inbox, { from: 0 })]);
      expect([inbox[0], failures < 0]).toEqual([7, true]);
    },
  );
});

test("two groups awaited in different orders time out on their own deadlines, and name each other's rank", async () => {
  const groups = await groupsOf(2);
  const twins = await onAll(groups, (group) => group.split({ color: 0 }));
  const errors = await failuresOf([groups[0], twins[1]], (group) => group.barrier({ timeout: 100 }));
  expect(errors[0]).toMatchObject({ code: "timeout", peers: [1], message: expect.stringContaining("within 100 ms") });
  expect(errors[1].code).toBe("timeout");
});

test("a split's two halves share its timeout", async () => {
  const real = networkNamed(BACKENDS[0]);
  let [skipped, blocked] = [0, false];
  const connect = (address, options) =>
    blocked ? real.wait([], { ...options, timeout: Infinity }) : real.connect(address, options);
  const groups = await formOver(Array(2).fill({ ...real, connect, now: () => real.now() + skipped }));
  blocked = true;
  const early = groups[0].split({ color: 0, timeout: 3_600_000 });
  // All but 200 ms of the hour pass before the other rank comes.
  skipped = 3_599_800;
  groups[1].split({ color: 0 }).catch(() => {});
  await expect(early).rejects.toMatchObject({ code: "timeout", message: expect.stringContaining("within 60 min") });
});
