/** Frames of whole arrays, on the executor and on the runner, against a peer that is played by hand. */

import { closing, hasNative } from "@silvic/testkit";
import { describe, expect, test } from "vitest";
import { READABLE } from "../src/index.js";
import { Executor, flatten, networkNamed, WHOLE } from "../src/internal.js";

const HEADER = Int32Array.of(0, 14, -1, -1, -1, 0, 0, 0);
const whole = (buffer) => ({ buffer, start: 0, length: WHOLE });
const planOf = (sends, steps) => flatten({ sends, steps, scratch: 0, wire: 0 }, { header: HEADER, type: "uint8" });
const step = (kind, peer, from) => ({ kind, peer, into: whole(0), from, reduce: false, after: 0 });

describe.each(hasNative ? ["executor", "runner"] : ["executor"])("the %s", (name) => {
  const network = networkNamed(name === "runner" ? "native" : "portable");

  async function start(plan, blocks) {
    const server = closing(await network.listen({ host: "127.0.0.1", port: 0 }));
    const peer = closing(await network.connect(server, {}));
    await network.wait([{ socket: server, events: READABLE }], {});
    const stream = closing(server.accept());
    const links = () => ({ peer: 1, stream, socket: stream });
    const execution = network.runner?.(links) ?? new Executor(network.kernels, links);
    execution.load({ plan, stretch: 0, data: new Uint8Array(0), out: undefined, blocks }, 1);
    async function tell(array) {
      peer.write(new Uint8Array(array.buffer));
      await network.wait([{ socket: stream, events: READABLE }], {});
      execution.advance(0, false);
    }
    return { execution, tell };
  }
  const receiving = (blocks) => start(planOf([], [step("receive", 1)]), blocks);
  const headerOf = (changes) => Object.assign(HEADER.slice(), { 0: 1, ...changes });

  test("stops before a frame that has no room, and goes on once it has", async () => {
    const blocks = [new Uint8Array(2)];
    const { execution, tell } = await receiving(blocks);
    await tell(Int32Array.of(...headerOf({ 7: 4 }), 0x01010101));
    expect([execution.asking, execution.offer]).toMatchObject([true, { block: 0, bytes: 4, peer: 1, agreed: true }]);
    expect([...blocks[0]]).toEqual([0, 0]);
    blocks[0] = new Uint8Array(5);
    execution.advance(0, false);
    expect([execution.done, execution.offer, execution.sizes[0], ...blocks[0]]).toEqual([
      true,
      undefined,
      4,
      1,
      1,
      1,
      1,
      0,
    ]);
  });

  test.each([0, 1, 2, 4, 5, 6])("stops before a frame whose header differs in word %i", async (word) => {
    const blocks = [new Uint8Array(4)];
    const { execution, tell } = await receiving(blocks);
    await tell(Int32Array.of(...headerOf({ 7: 4, [word]: 99 }), -1));
    expect([execution.asking, execution.offer.agreed, ...blocks[0]]).toEqual([true, false, 0, 0, 0, 0]);
  });

  test("reads a length past 4 GiB", async () => {
    const { execution, tell } = await receiving([new Uint8Array(4)]);
    await tell(headerOf({ 3: 2, 7: 4 }));
    expect([execution.asking, execution.offer.bytes]).toEqual([true, 3 * 2 ** 32 + 4]);
  });

  test("fails, and does not ask, if a block shrinks once its frame has begun", async () => {
    const blocks = [new Uint8Array(8)];
    const { execution, tell } = await receiving(blocks);
    await tell(Int32Array.of(...headerOf({ 7: 8 }), -1));
    blocks[0] = new Uint8Array(4);
    expect(() => execution.advance(0, false)).toThrow(RangeError);
  });

  test("fails if an array changes its size while it is sent", async () => {
    const blocks = [new Uint8Array(2 ** 26)];
    const { execution } = await start(planOf([{ peer: 1, from: whole(0), after: 0 }], []), blocks);
    execution.advance(0, false);
    blocks[0] = blocks[0].subarray(1);
    expect(() => execution.advance(0, false)).toThrow(RangeError);
  });
});
