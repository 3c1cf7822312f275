/** The script's sends and recvs. */

import { isDeepStrictEqual } from "node:util";
import type { Makers } from "./draw.js";

type Received = Promise<{ from: number; length: number }>;

export const MESSAGES: Makers = {
  shift(draw) {
    const { world, root: distance, element, typed, random } = draw;
    const [parts, tag] = [
      draw.arrays(random.chance(0.5) ? draw.length : draw.lengths()),
      random.pick([undefined, 1, 2, -(2 ** 52) - 1]),
    ];
    return async (group, own) => {
      const [from, to] = [(group.rank + world - distance) % world, (group.rank + distance) % world];
      const room = own.hold(new element.Array(parts[from]!.length + own.random.below(4)));
      const mine = own.hold(parts[group.rank]!);
      const send = (): Promise<void> => group.send(mine, own.message({ ...typed, to, tag }));
      const recv = (): Received => group.recv(room, own.message({ ...typed, from, tag }));
      const got = await own.random.pick([
        async () => (await Promise.all([send(), recv()]))[1],
        async () => (await Promise.all([recv(), send()]))[0],
        () => group.sendrecv(mine, room, own.message({ ...typed, to, from, tag })),
      ])();
      return got.from === from && draw.same(room.subarray(0, got.length), parts[from]);
    };
  },

  toRoot(draw) {
    const { random, world, root } = draw;
    const [texts, tag] = [draw.lengths().map((length) => "x".repeat(length)), 3 + random.below(2 ** 31)];
    return async (group, own) => {
      const heard: string[] = [];
      async function hearAll(): Promise<void> {
        for (let count = 0; count < world; count++) {
          const { from, value } = await group.recvObject<string>(own.message({ from: "any", tag }));
          heard[from] = value;
        }
      }
      const sent = group.sendObject(texts[group.rank], own.message({ to: root, tag }));
      await Promise.all([sent, group.rank === root && hearAll()]);
      return group.rank !== root || isDeepStrictEqual(heard, texts);
    };
  },
};
