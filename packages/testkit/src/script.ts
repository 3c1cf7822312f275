/** Random programs of mixed calls, each call with the result that the oracle gives every rank. */

import { isDeepStrictEqual } from "node:util";
import type { Group, TypedArray } from "@silvic/ring";
import { type Element, ELEMENTS, evenChunks, operatorsOf, randomArray, reduced, valuesOf } from "./oracle.js";
import type { Random } from "./random.js";

export interface Action {
  name: string;
  /** Makes the call at once, and resolves to whether its result is the right one. */
  run(group: Group): Promise<boolean>;
}

interface Draw {
  random: Random;
  world: number;
  element: Element;
  /** Options, typed loosely because they are drawn at random. */
  typed: never;
  root: number;
  /** A length for an array that all ranks have, and a length for each rank. */
  length: number;
  lengths: () => number[];
  arrays: (lengths: number[]) => TypedArray[];
  /** Compares arrays, or lists of them. */
  same: (got: unknown, wanted: TypedArray | TypedArray[] | undefined) => boolean;
}

const sum = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);
const copy = (array: TypedArray): TypedArray => array.slice();

function joined({ Array }: Element, parts: TypedArray[]): TypedArray {
  const all = new Array(sum(parts.map(({ length }) => length)));
  parts.reduce((at, part) => (all.set(part as never, at), at + part.length), 0);
  return all;
}

function reduction({ random, world, element, typed, arrays }: Draw, chunks: number[]) {
  const [op, ordered] = [random.pick(operatorsOf(element)), random.chance(0.3)];
  const inputs = arrays(new Array<number>(world).fill(sum(chunks)));
  // Each rank's own choice.
  const backgrounds = Array.from({ length: 7 }, () => random.chance(0.3));
  let turn = 0;
  const options = (more: object = {}): never =>
    ({ ...(typed as object), op, ordered, background: backgrounds[turn++ % 7], ...more }) as never;
  return { inputs, options, result: reduced(element, op, inputs, chunks, ordered) };
}

function cut(array: TypedArray, counts: number[]): TypedArray[] {
  return counts.map((count, at) => array.subarray(sum(counts.slice(0, at)), sum(counts.slice(0, at)) + count));
}

const MAKERS: Record<string, (draw: Draw) => Action["run"]> = {
  allreduce(draw) {
    const { inputs, options, result } = reduction(draw, evenChunks(draw.length, draw.world));
    return async (group) => draw.same(await group.allreduce(copy(inputs[group.rank]!), options()), result);
  },
  allreduceList(draw) {
    const pieces = Array.from({ length: 1 + draw.random.below(6) }, () => draw.random.size(draw.length));
    const { inputs, options, result } = reduction(draw, evenChunks(sum(pieces), draw.world));
    return async (group) =>
      draw.same(await group.allreduce(cut(inputs[group.rank]!, pieces).map(copy), options()), cut(result, pieces));
  },
  allreduceNumber({ world }) {
    return async (group) => (await group.allreduce(group.rank + 1)) === (world * (world + 1)) / 2;
  },
  allreduceReordered({ random, world, length, arrays }) {
    // Whole numbers that add exactly in any order, and in 16 bits.
    const inputs = arrays(new Array<number>(world).fill(length)).map((array) =>
      Float32Array.from(array as Uint8Array, () => random.below(4)),
    );
    const sums = inputs[0]!.map((_, at) => inputs.reduce((all, input) => all + input[at]!, 0));
    const options = { reorder: random.chance(0.7), compress: random.pick([undefined, "float16", "bfloat16"] as const) };
    return async (group) => isDeepStrictEqual(await group.allreduce(inputs[group.rank]!.slice(), options), sums);
  },
  scan({ random, world, element, length, typed, arrays, same }) {
    const [op, exclusive] = [random.pick(operatorsOf(element).filter((name) => name !== "avg")), random.chance(0.5)];
    const inputs = arrays(new Array<number>(world).fill(length));
    const prefixes = [inputs[0]!];
    for (const input of inputs.slice(1)) prefixes.push(reduced(element, op, [prefixes.at(-1)!, input], [length], true));
    return async (group) => {
      const got = await group.scan(copy(inputs[group.rank]!), { ...(typed as object), op, exclusive } as never);
      // Rank 0 of an exclusive scan has the identity, which leaves any array as it is.
      if (exclusive && group.rank === 0)
        return same(reduced(element, op, [got, inputs[0]!], [length], true), inputs[0]);
      return same(got, prefixes[group.rank - Number(exclusive)]);
    };
  },
  allreduceObject({ world, length }) {
    const wanted = [...Array(world).keys()].map((rank) => `${rank}`.padEnd(length / world)).join();
    return async (group) =>
      (await group.allreduceObject(`${group.rank}`.padEnd(length / world), (a, b) => `${a},${b}`, {
        label: "words",
      })) === wanted;
  },
  share({ length, root, arrays, same }) {
    const [sent] = arrays([length]);
    return async (group) => same(await group.share(group.rank === root ? sent : undefined, { root }), sent);
  },
  toRoot({ random, world, root, lengths }) {
    const [texts, tag] = [lengths().map((length) => "x".repeat(length)), 1 + random.below(2 ** 40)];
    return async (group) => {
      const heard: string[] = [];
      async function hearAll(): Promise<void> {
        for (let count = 0; count < world; count++) {
          const { from, value } = await group.recvObject<string>({ from: "any", tag });
          heard[from] = value;
        }
      }
      await Promise.all([group.sendObject(texts[group.rank], { to: root, tag }), group.rank === root && hearAll()]);
      return group.rank !== root || isDeepStrictEqual(heard, texts);
    };
  },
  reduce(draw) {
    const { inputs, options, result } = reduction(draw, evenChunks(draw.length, draw.world));
    const { root, same } = draw;
    return async (group) =>
      same(
        await group.reduce(copy(inputs[group.rank]!), options({ root })),
        group.rank === root ? result : inputs[group.rank],
      );
  },
  reduceScatter(draw) {
    const counts = draw.random.chance(0.5) ? draw.lengths() : undefined;
    const chunks = counts ?? evenChunks(draw.length, draw.world);
    const { inputs, options, result } = reduction(draw, chunks);
    const inPlace = chunks.map(() => draw.random.chance(0.3));
    return async (group) => {
      const input = copy(inputs[group.rank]!);
      const out = inPlace[group.rank] ? cut(input, chunks)[group.rank] : undefined;
      return draw.same(await group.reduceScatter(input, options({ counts, out })), cut(result, chunks)[group.rank]);
    };
  },
  broadcast({ length, root, typed, arrays, same }) {
    const [sent, other] = arrays([length, length]);
    return async (group) =>
      same(await group.broadcast(copy(group.rank === root ? sent! : other!), { ...(typed as object), root }), sent);
  },
  allgather({ random, element, lengths, typed, arrays, same }) {
    const counts = lengths();
    const even = random.chance(0.5);
    const parts = arrays(even ? counts.fill(counts[0]!) : counts);
    const inPlace = counts.map(() => random.chance(0.3));
    return async (group) => {
      const out = inPlace[group.rank] ? new element.Array(sum(counts)) : undefined;
      const own = out ? cut(out, counts)[group.rank]! : parts[group.rank]!;
      own.set(parts[group.rank] as never);
      return same(
        await group.allgather(own, { ...(typed as object), out, counts: even ? undefined : counts }),
        joined(element, parts),
      );
    };
  },
  allgatherv({ lengths, typed, arrays, same }) {
    const parts = arrays(lengths());
    return async (group) => same(await group.allgatherv(parts[group.rank]!, typed), parts);
  },
  gather({ lengths, root, arrays, same }) {
    const parts = arrays(lengths());
    return async (group) =>
      same(await group.gather(parts[group.rank]!, { root }), group.rank === root ? parts : undefined);
  },
  scatter({ lengths, root, arrays, same }) {
    const parts = arrays(lengths());
    return async (group) =>
      same(await group.scatter(group.rank === root ? parts : undefined, { root }), parts[group.rank]);
  },
  alltoall({ world, lengths, arrays, same }) {
    const matrix = Array.from({ length: world }, () => arrays(lengths()));
    return async (group) =>
      same(
        await group.alltoall(matrix[group.rank]!),
        matrix.map((row) => row[group.rank]!),
      );
  },
  allgatherObject({ lengths }) {
    const values = lengths().map((length, rank) => new Map([[BigInt(rank), "x".repeat(length)]]));
    return async (group) => isDeepStrictEqual(await group.allgatherObject(values[group.rank]), values);
  },
  broadcastObject({ length, root }) {
    const value = { text: "é".repeat(length), when: new Date(length) };
    return async (group) =>
      isDeepStrictEqual(await group.broadcastObject(group.rank === root ? value : undefined, { root }), value);
  },
  barrier: () => async (group) => (await group.barrier()) === undefined,
  shift({ world, root: distance, element, lengths, arrays, same }) {
    const parts = arrays(lengths());
    return async (group) => {
      const from = (group.rank + world - distance) % world;
      const room = new element.Array(parts[from]!.length + 3);
      const [, got] = await Promise.all([
        group.send(parts[group.rank]!, { to: (group.rank + distance) % world }),
        group.recv(room, { from }),
      ]);
      return got.from === from && same(room.subarray(0, got.length), parts[from]);
    };
  },
};

export const CALL_NAMES = Object.keys(MAKERS);

/** No array has more than about `largest` bytes. */
export function randomAction(
  random: Random,
  world: number,
  largest: number,
  name = random.pick(CALL_NAMES),
  element = random.pick(ELEMENTS),
): Action {
  const most = Math.floor(largest / new element.Array(0).BYTES_PER_ELEMENT);
  const length = random.chance(0.5) ? random.below(most) : random.size(most);
  const same = (got: unknown, wanted: TypedArray | TypedArray[] | undefined): boolean => {
    if (wanted === undefined) return got === undefined;
    if (Array.isArray(wanted))
      return Array.isArray(got) && got.length === wanted.length && wanted.every((part, at) => same(got[at], part));
    if (!(got instanceof element.Array)) return false;
    return isDeepStrictEqual(got, wanted) || isDeepStrictEqual(valuesOf(element, got), valuesOf(element, wanted));
  };
  const run = MAKERS[name]!({
    random,
    world,
    element,
    length,
    same,
    typed: { dtype: element.dtype } as never,
    root: random.below(world),
    lengths: () =>
      Array.from({ length: world }, () => (random.chance(0.2) ? 0 : random.below((2 * length) / world + 2))),
    arrays: (lengths) => lengths.map((count) => randomArray(random, element, count)),
  });
  return { name: `${name}(${element.name} × ${length})`, run };
}
