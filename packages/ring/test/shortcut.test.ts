/** The short cut may change nothing but a call's speed. `@silvic/sys` tests the runner's half of it. */

import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { afterTest, hasNative, reports, startRanks } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { Shortcut } from "../src/calls/shortcut.js";

describe("after an allreduce that was made at once", () => {
  function remembering(way = { shortest: 1, longest: 9, unit: 1 }, options = {}) {
    const execution = { allowRepeats() {}, repeat: (array) => (array === "fits" ? undefined : false) };
    const parts = {
      group: { refusal: undefined },
      queue: { begun: 7, finished: 7, execution },
      engine: { patience: 1 },
    };
    const shortcut = new Shortcut(parts.group, parts.queue, parts.engine);
    shortcut.remember("allreduce", way, options);
    return { ...parts, shortcut };
  }
  function listenTo(name) {
    const listener = () => {};
    subscribe(name, listener);
    afterTest(() => unsubscribe(name, listener));
  }

  test("it serves one allreduce after another that the runner can repeat, and counts them", () => {
    const { shortcut, queue } = remembering();
    const calls = [
      ["allreduce", "fits"],
      ["allreduce", "does not fit"],
      ["broadcast", "fits"],
      ["allreduce", "fits"],
    ];
    expect(calls.map((call) => shortcut.take(...call))).toEqual([true, false, false, true]);
    expect(queue).toMatchObject({ begun: 9, finished: 9 });
  });

  test.each([
    ["another call has begun", ({ queue }) => queue.begun++],
    ["the group is closed", ({ group }) => (group.refusal = new Error("closed"))],
    ["another group of the thread has work", ({ engine }) => (engine.patience = 0)],
    ["someone listens for calls' starts", () => listenTo("silvic:call:start")],
    ["someone listens for calls' ends", () => listenTo("silvic:call:end")],
  ])("it is not taken once %s", (_, change) => {
    const parts = remembering();
    change(parts);
    expect(parts.shortcut.take("allreduce", "fits")).toBe(false);
  });

  test("it is taken with the same operator, and with no other option", () => {
    class Limited {
      op = "max";
      get timeout() {
        return 5;
      }
    }
    const given = [{ op: "max" }, undefined, {}, null, { op: "min" }, { op: "max", ordered: true }, new Limited()];
    const takes = (options) =>
      given.map((each) => remembering(undefined, options).shortcut.take("allreduce", "fits", each));
    expect(takes({ op: "max" })).toEqual(given.map((_, at) => at === 0));
    expect(takes({})).toEqual(given.map((each) => each === undefined));
    expect(takes({ op: "max", ordered: true })).not.toContain(true);
    expect(takes({ root: 1 })).not.toContain(true);
  });

  test("it is not taken if the array was empty, as a transferred one looks the same", () => {
    expect(remembering({ shortest: 0, longest: 0, unit: Infinity }).shortcut.take("allreduce", "fits")).toBe(false);
  });
});

test.skipIf(!hasNative)(
  "a tight loop is right when its type, its length, its collective or its options change",
  async () => {
    const source = `
    const [group, wrong] = [await ring.join(), new Set()];
    const changes = [
      [Int32Array, 8, "allreduce", undefined, -3], [Float32Array, 9, "allreduce", undefined, -3],
      [Float32Array, 8, "broadcast", undefined, -1], [Float32Array, 8, "allreduce", { op: "min" }, -2],
    ];
    for (let round = 0; round < 2000; round++) {
      const usual = [Float32Array, 8, "allreduce", undefined, -3];
      for (const [Kind, length, name, options, wanted] of [usual, usual, changes[round % 4]]) {
        const result = await group[name](new Kind(length).fill(-1 - rank), options);
        if (result.some((value) => value !== wanted)) wrong.add(name + " of a " + Kind.name);
      }
    }
    report([[...wrong], group.stats().calls]);
    await group.close();`;
    expect(await reports(startRanks(2, source, { env: { SILVIC_BACKEND: "native" } }))).toEqual(
      Array(2).fill([[], 6000]),
    );
  },
);
