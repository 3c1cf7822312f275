/** The script's calls on blocks whose lengths only their senders know, as arrays and as objects. */

import { isDeepStrictEqual } from "node:util";
import type { TypedArray } from "@silvic/ring";
import { cut, type Draw, type Makers, sum } from "./draw.js";
import type { Habits } from "./habits.js";

/** What a rank may give as `out`: arrays of their own or parts of one, with room to spare. */
class Rooms {
  readonly out: TypedArray[] | undefined;
  private readonly before: TypedArray[] | undefined;

  constructor(
    private readonly draw: Draw,
    private readonly own: Habits,
    private readonly wanted: TypedArray[],
  ) {
    const { random } = own;
    const lengths = wanted.map(({ length }) => length + random.pick([0, 0, 1, 5]));
    const whole = new draw.element.Array(sum(lengths));
    new Uint8Array(whole.buffer).fill(1);
    const apart = (): TypedArray[] => cut(whole, lengths).map((part) => own.hold(part));
    this.out = random.pick([() => undefined, apart, () => cut(own.hold(whole), lengths)])();
    this.before = cut(whole, lengths);
  }

  /** This rank's block for itself, which may be in its place already. */
  holdOwn(at: number): TypedArray {
    const [block, room] = [this.wanted[at]!, this.out?.[at]];
    if (!room || this.own.random.chance(0.6)) return this.own.hold(block);
    room.set(block as never);
    return room.subarray(0, block.length);
  }

  /** Whether the blocks are right, at the start of their rooms, and have left the rest of those alone. */
  hold(got: TypedArray[] | undefined): boolean {
    const { draw, wanted, before } = this;
    const inRoom = (room: TypedArray, at: number): boolean =>
      got![at]!.buffer === room.buffer &&
      got![at]!.byteOffset === room.byteOffset &&
      draw.same(room.subarray(wanted[at]!.length), before![at]!.subarray(wanted[at]!.length));
    return draw.same(got, wanted) && (this.out?.every(inRoom) ?? true);
  }
}

function valuesOf(draw: Draw, sender = 0): unknown[] {
  const long = (length: number, at: number): unknown => new Map([[BigInt(at), `${sender}`.repeat(length)]]);
  return draw.lengths().map(draw.random.chance(0.3) ? (length, at) => [length, at, sender] : long);
}

export const BLOCKS: Makers = {
  allgatherv(draw) {
    const parts = draw.arrays(draw.lengths());
    return async (group, own) => {
      const rooms = new Rooms(draw, own, parts);
      return rooms.hold(
        await group.allgatherv(rooms.holdOwn(group.rank), own.onArrays({ ...draw.typed, out: rooms.out })),
      );
    };
  },

  gather(draw) {
    const [parts, { root, typed }] = [draw.arrays(draw.lengths()), draw];
    return async (group, own) => {
      const rooms = new Rooms(draw, own, parts);
      const options = own.onArrays({ ...typed, root: root || undefined, out: rooms.out });
      const got = await group.gather(rooms.holdOwn(group.rank), options);
      return group.rank === root ? rooms.hold(got) : got === undefined;
    };
  },

  scatter(draw) {
    const [parts, { root, typed }] = [draw.arrays(draw.lengths()), draw];
    return async (group, own) => {
      const rooms = new Rooms(draw, own, [parts[group.rank]!]);
      const arrays =
        group.rank === root ? parts.map((part, at) => (at === root ? rooms.holdOwn(0) : own.hold(part))) : undefined;
      const options = own.onArrays({ ...typed, root: root || undefined, out: rooms.out?.[0] });
      return rooms.hold([await group.scatter(arrays, options)]);
    };
  },

  alltoall(draw) {
    const matrix = Array.from({ length: draw.world }, () => draw.arrays(draw.lengths()));
    return async (group, own) => {
      const { rank } = group;
      const rooms = new Rooms(
        draw,
        own,
        matrix.map((row) => row[rank]!),
      );
      const blocks = matrix[rank]!.map((block, at) => (at === rank ? rooms.holdOwn(at) : own.hold(block)));
      return rooms.hold(await group.alltoall(blocks, own.onArrays({ ...draw.typed, out: rooms.out })));
    };
  },

  allgatherObject(draw) {
    const values = valuesOf(draw);
    return async (group, own) =>
      isDeepStrictEqual(await group.allgatherObject(values[group.rank], own.collective()), values);
  },

  gatherObject(draw) {
    const [values, { root }] = [valuesOf(draw), draw];
    return async (group, own) => {
      const got = await group.gatherObject(values[group.rank], own.collective({ root: root || undefined }));
      return isDeepStrictEqual(got, group.rank === root ? values : undefined);
    };
  },

  scatterObject(draw) {
    const [values, { root }] = [valuesOf(draw), draw];
    return async (group, own) => {
      const options = own.collective({ root: root || undefined });
      return isDeepStrictEqual(
        await group.scatterObject(group.rank === root ? values : undefined, options),
        values[group.rank],
      );
    };
  },

  alltoallObject(draw) {
    const matrix = Array.from({ length: draw.world }, (_, sender) => valuesOf(draw, sender));
    return async (group, own) => {
      const got = await group.alltoallObject(matrix[group.rank]!, own.collective());
      return isDeepStrictEqual(
        got,
        matrix.map((row) => row[group.rank]),
      );
    };
  },
};
