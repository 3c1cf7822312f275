/** How calls share their thread with the program: its computing, its timers, its stacks, and its other groups. */

import { text } from "node:stream/consumers";
import { localGroupsOver } from "@silvic/ring/internal";
import { networkNamed } from "@silvic/sys/internal";
import { BACKENDS, closing, hasNative, Program, reports, startRanks, TRANSPORTS } from "@silvic/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { failuresOf, groupsOf, onAll } from "./groups.js";

const compute = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

describe.each(TRANSPORTS)("over $name", (transport) => {
  afterEach(() => void vi.useRealTimers());

  test("a call sends before it returns, however long the caller has computed", async () => {
    const [first, second] = await groupsOf(2, transport);
    await Promise.all([first.send(new Int8Array(1), { to: 1 }), second.recv(new Int8Array(1), { from: 0 })]);
    const before = first.stats().bytesSent;
    compute(10);
    const calls = [first.allreduce(new Float32Array(4)), first.send(new Int8Array(5), { to: 1 })];
    expect(first.stats().bytesSent - before).toBe(32 + 16 + (32 + 5));
    await Promise.all([...calls, second.allreduce(new Float32Array(4)), second.recv(new Int8Array(5), { from: 0 })]);
  });

  test("calls that end at once still give the event loop its turn, and settle in order", async () => {
    const [group] = await groupsOf(1, transport);
    const order = [];
    setImmediate(() => order.push("turn"));
    compute(10);
    const calls = [group.allreduce(1), group.allreduce([new Int8Array(1)]), group.barrier(), group.allgatherObject(1)];
    await Promise.all(calls.map((call, at) => call.then(() => order.push(at))));
    expect(order).toEqual(["turn", 0, 1, 2, 3]);
  });

  test("under fake timers calls work, and time out on real time", async () => {
    vi.useFakeTimers();
    const groups = await groupsOf(2, transport);
    for (let call = 0; call < 5; call++) {
      const sums = await onAll(groups, (group) => group.allreduce(new Float32Array(1e6).fill(1)));
      expect(sums.map((sum) => sum.at(-1))).toEqual([2, 2]);
    }
    await expect(groups[0].barrier({ timeout: 30 })).rejects.toMatchObject({ code: "timeout", peers: [1] });
    expect(vi.getTimerCount()).toBe(0);
  });

  test("an exception in the engine fails its groups with the cause, and new groups work", async () => {
    const [real, cause] = [networkNamed(transport.backend), new Error("the sky fell")];
    let falling = false;
    const wait = (entries, options) =>
      falling ? ((falling = false), Promise.reject(cause)) : real.wait(entries, options);
    const networks = Array(2).fill({ ...real, wait });
    const form = async () => (await localGroupsOver(networks, { sharedMemory: transport.sharedMemory })).map(closing);
    const [waiting] = await form();
    falling = true;
    await expect(waiting.barrier()).rejects.toMatchObject({
      peers: [0],
      cause,
      message: expect.stringContaining("fell"),
    });
    expect(await onAll(await form(), (group) => group.allreduce(1))).toEqual([2, 2]);
  });

  test("an error's stack shows the lines that await the failed calls, and those of calls made after it", async () => {
    const groups = await groupsOf(2, transport);
    async function awaitsAtOnce(group) {
      await group.allreduce(new Float32Array(1 + group.rank));
    }
    async function awaitsTheLastOfMany(group) {
      for (let call = 0; call < 20; call++) void group.allreduce(new Float32Array(1 + group.rank));
      await group.barrier();
    }
    async function callsTooLate(group) {
      await group.barrier();
    }
    const errors = await failuresOf(groups, (group) => [awaitsTheLastOfMany, awaitsAtOnce][group.rank](group));
    await failuresOf([groups[1]], callsTooLate);
    expect(errors[0].stack).toMatch(/^SilvicError: rank 0: .*\n\s+at .*awaitsTheLastOfMany .*thread.test.ts/);
    expect(errors[1].stack).toMatch(/awaitsAtOnce .*thread.test.ts[^]*callsTooLate/);
    expect(errors[1]).toBe(groups[1].signal.reason);
  });
});

test.each(BACKENDS)(
  "on the %s back end, so do timers that node:test faked before silvic was loaded",
  async (backend) => {
    const script = `
    require("node:test").mock.timers.enable();
    import("@silvic/ring").then(async ({ localGroups }) => {
      const groups = await localGroups(2);
      const sums = await Promise.all(groups.map((group) => group.allreduce(new Float32Array(1e6).fill(1))));
      const { code } = await groups[0].barrier({ timeout: 30 }).catch((error) => error);
      console.log(JSON.stringify([sums[0][0], code]));
    });`;
    const source = `(await import("node:child_process")).execFileSync(process.execPath, ["-e", ${JSON.stringify(script)}], { stdio: "inherit" });`;
    expect(await new Program(source, { env: { SILVIC_BACKEND: backend } }).next()).toEqual([2, "timeout"]);
  },
);

describe.skipIf(!hasNative)("on the native back end", () => {
  test("a rank waits in place beside an idle second group, but not for a peer in its own thread", async () => {
    const source = `
      const { networkNamed } = await import("@silvic/sys/internal");
      const Runner = networkNamed("native").runner().constructor, { runAtOnce } = Runner.prototype;
      let patience;
      Runner.prototype.runAtOnce = function (...given) { patience ??= given[5]; return runAtOnce.apply(this, given); };
      const [group, pair] = [await ring.join(), await ring.localGroups(2)];
      async function waitsInPlace(...groups) {
        patience = undefined;
        await Promise.all(groups.map((each) => each.barrier()));
        return patience > 0;
      }
      report([await waitsInPlace(group), await waitsInPlace(...pair)]);
      await Promise.all([group, ...pair].map((each) => each.close()));`;
    const ranks = startRanks(2, source, { env: { SILVIC_BACKEND: "native" } });
    expect(await reports(ranks)).toEqual(Array(2).fill([true, false]));
  });

  test("a group's whole life detaches no ArrayBuffer, which would slow every typed array of the process", async () => {
    const source = `
      const groups = await ring.localGroups(2);
      await Promise.all(groups.map((group) => group.allreduce(new Float32Array(1e6))));
      await Promise.all(groups.map((group) => group.close()));
      groups.length = 0;
      gc();
      await new Promise(setImmediate);
      report("now it is the test that detaches one");
      const buffer = new ArrayBuffer(8);
      structuredClone(buffer, { transfer: [buffer] });`;
    const { child } = new Program(source, { nodeFlags: ["--trace-protector-invalidation", "--expose-gc"] });
    expect((await text(child.stdout)).match(/now it is the test|ArrayBufferDetaching/g)).toEqual([
      "now it is the test",
      "ArrayBufferDetaching",
    ]);
  });
});
