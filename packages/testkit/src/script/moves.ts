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

  allgatherv(draw) {
    const parts = draw.arrays(draw.lengths());
    return async (group, own) =>
      draw.same(await group.allgatherv(own.hold(parts[group.rank]!), own.onArrays(draw.typed)), parts);
  },

  gather(draw) {
    const [parts, { root, typed }] = [draw.arrays(draw.lengths()), draw];
    return async (group, own) =>
      draw.same(
        await group.gather(own.hold(parts[group.rank]!), own.onArrays({ ...typed, root: root || undefined })),
        group.rank === root ? parts : undefined,
      );
  },

  scatter(draw) {
    const [parts, { root, typed }] = [draw.arrays(draw.lengths()), draw];
    return async (group, own) => {
      const arrays = group.rank === root ? parts.map((part) => own.hold(part)) : undefined;
      return draw.same(
        await group.scatter(arrays, own.onArrays({ ...typed, root: root || undefined })),
        parts[group.rank],
      );
    };
  },

  alltoall(draw) {
    const matrix = Array.from({ length: draw.world }, () => draw.arrays(draw.lengths()));
    return async (group, own) =>
      draw.same(
        await group.alltoall(
          matrix[group.rank]!.map((block) => own.hold(block)),
          own.onArrays(draw.typed),
        ),
        matrix.map((row) => row[group.rank]!),
      );
  },

  share(draw) {
    const [sent, { root }] = [draw.array(draw.length), draw];
    return async (group, own) =>
      draw.same(await group.share(group.rank === root ? own.hold(sent) : undefined, own.collective({ root })), sent);
  },

  allgatherObject(draw) {
    const values = draw.lengths().map((length, rank) => new Map([[BigInt(rank), "x".repeat(length)]]));
    return async (group, own) =>
      isDeepStrictEqual(await group.allgatherObject(values[group.rank], own.collective()), values);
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
