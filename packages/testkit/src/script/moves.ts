/** The script's collectives that only move values. */

import { isDeepStrictEqual } from "node:util";
import { cut, type Makers, sum } from "./draw.js";

export const MOVES: Makers = {
  broadcast(draw) {
    const { length, root, typed, random } = draw;
    const [sent, other] = [draw.array(length), draw.array(length)];
    const pieces = random.chance(0.2) ? draw.lengths().map((count) => count >> 2) : undefined;
    return async (group, own) => {
      const [array, options] = [
        own.hold(group.rank === root ? sent : other),
        own.onArrays({ ...typed, root: root || undefined }),
      ];
      if (pieces) return draw.same(await group.broadcast(cut(array, pieces), options), cut(sent, pieces));
      return draw.same(await group.broadcast(array, options), sent);
    };
  },

  allgather(draw) {
    const { random, world, length, typed, element } = draw;
    const uneven = random.chance(0.4);
    const each = length * world <= 2 * draw.most ? length : Math.floor(length / world);
    const chunks = uneven ? draw.lengths() : new Array<number>(world).fill(each);
    const parts = draw.arrays(chunks);
    const [all, usualPlace] = [draw.joined(parts), random.below(3)];
    return async (group, own) => {
      // Mostly all ranks do alike, as only then do they read each other's arrays.
      const place = ["fresh", "apart", "within"][own.random.chance(0.1) ? own.random.below(3) : usualPlace];
      const within = place === "within" ? own.hold(new element.Array(sum(chunks))) : undefined;
      const array = within ? cut(within, chunks)[group.rank]! : own.hold(parts[group.rank]!);
      array.set(parts[group.rank] as never);
      const out = place === "apart" ? own.hold(new element.Array(sum(chunks))) : within;
      const counts = uneven || own.random.chance(0.2) ? chunks : undefined;
      const got = await group.allgather(array, own.onArrays({ ...typed, out, counts }));
      return got === (out ?? got) && draw.same(got, all);
    };
  },

  share(draw) {
    const [sent, { root }] = [draw.array(draw.length), draw];
    return async (group, own) =>
      draw.same(await group.share(group.rank === root ? own.hold(sent) : undefined, own.collective({ root })), sent);
  },

  broadcastObject({ length, root }) {
    const value = { text: "é".repeat(length), when: new Date(length) };
    return async (group, own) =>
      isDeepStrictEqual(
        await group.broadcastObject(group.rank === root ? value : undefined, own.collective({ root })),
        value,
      );
  },

  barrier: () => async (group, own) => (await group.barrier(own.collective())) === undefined,
};
