/** The script's calls that fold. */

import { isDeepStrictEqual } from "node:util";
import type { TypedArray } from "@silvic/ring";
import { ELEMENTS, evenChunks, operatorsOf, reduced } from "../oracle.js";
import { cut, type Draw, type Makers, repeated, sum } from "./draw.js";

interface Reduction {
  inputs: TypedArray[];
  agreed: object;
  result: TypedArray;
}

function reduction(draw: Draw, chunks: number[]): Reduction {
  const { random, element, typed } = draw;
  const [op, ordered] = [random.chance(0.3) ? undefined : random.pick(operatorsOf(element)), random.chance(0.3)];
  const inputs = draw.arrays(sum(chunks));
  const agreed = { ...typed, op, ordered: ordered || undefined };
  return { inputs, agreed, result: draw.reduced(op ?? "sum", inputs, chunks, ordered) };
}

/** Of whole numbers that add exactly in any order, and in 16 bits. */
function looseSum({ random, world }: Draw, length: number): Reduction {
  const starts = Array.from({ length: world }, () =>
    Float32Array.from({ length: Math.min(length, 101) }, () => random.below(4)),
  );
  const sums = starts[0]!.map((_, at) => starts.reduce((all, start) => all + start[at]!, 0));
  const order = random.pick([{ reorder: true }, { reorder: true }, { ordered: true }, {}]);
  const agreed = { ...order, compress: random.pick([undefined, "float16", "bfloat16"]) };
  const whole = (start: TypedArray): TypedArray => repeated(new Float32Array(length), start);
  return { inputs: starts.map(whole), agreed, result: whole(sums) };
}

export const REDUCTIONS: Makers = {
  allreduce(draw) {
    const { inputs, agreed, result } = reduction(draw, evenChunks(draw.length, draw.world));
    return async (group, own) =>
      draw.same(await group.allreduce(own.hold(inputs[group.rank]!), own.onArrays(agreed)), result);
  },

  allreduceList(draw) {
    const { random, world } = draw;
    const pieces = Array.from({ length: 1 + random.below(6) }, () => random.size(draw.length));
    const { inputs, agreed, result } = reduction(draw, evenChunks(sum(pieces), world));
    // With no operator, an array of another type may follow.
    const other = ELEMENTS.find(({ Array }) => Array === (draw.element.Array === Int32Array ? Int8Array : Int32Array))!;
    const extras = "op" in agreed && agreed.op ? undefined : draw.arrays(random.size(9), other);
    const extra = extras && draw.reduced("sum", extras, [extras[0]!.length], true, other);
    return async (group, own) => {
      const list = [...cut(inputs[group.rank]!, pieces), ...(extras ? [extras[group.rank]!] : [])];
      const got = await group.allreduce(
        list.map((array) => own.hold(array)),
        own.onArrays(agreed),
      );
      return draw.same(got.slice(0, pieces.length), cut(result, pieces)) && draw.same(got[pieces.length], extra, other);
    };
  },

  allreduceNumber({ random, world }) {
    const [op, wanted] = random.pick([
      [undefined, (world * (world + 1)) / 2],
      ["max", world],
      ["avg", (world + 1) / 2],
    ] as const);
    return async (group, own) => (await group.allreduce(group.rank + 1, own.onArrays({ op }))) === wanted;
  },

  allreduceReordered(draw) {
    const { inputs, agreed, result } = looseSum(
      draw,
      Math.floor((draw.length * new draw.element.Array(0).BYTES_PER_ELEMENT) / 4),
    );
    return async (group, own) =>
      isDeepStrictEqual(await group.allreduce(own.hold(inputs[group.rank]!), own.onArrays(agreed)), result);
  },

  /** Each call folds what the one before has left in the array, and none is awaited before the last is made. */
  allreduceAgain(draw) {
    const { world, length, typed, random } = draw;
    const [inputs, chunks, asList] = [draw.arrays(length), evenChunks(length, world), random.chance(0.3)];
    const greatest = draw.reduced("max", inputs, chunks, false);
    const result = draw.reduced("sum", new Array<TypedArray>(world).fill(greatest), chunks, false);
    return async (group, own) => {
      const array = own.hold(inputs[group.rank]!);
      const input = (asList ? [array] : array) as TypedArray;
      await Promise.all(
        ["max", "min", "sum", "max"].map((op) => group.allreduce(input, own.onArrays({ ...typed, op }))),
      );
      return draw.same(array, result);
    };
  },

  reduce(draw) {
    const { inputs, agreed, result } = reduction(draw, evenChunks(draw.length, draw.world));
    const { root } = draw;
    return async (group, own) =>
      draw.same(
        await group.reduce(own.hold(inputs[group.rank]!), own.onArrays({ ...agreed, root: root || undefined })),
        group.rank === root ? result : inputs[group.rank],
      );
  },

  reduceScatter(draw) {
    const { random } = draw;
    const uneven = random.chance(0.4);
    const chunks = uneven ? draw.lengths() : evenChunks(draw.length, draw.world);
    const loose = draw.element.Array === Float32Array && random.chance(0.7);
    const { inputs, agreed, result } = loose ? looseSum(draw, sum(chunks)) : reduction(draw, chunks);
    return async (group, own) => {
      const [input, wanted] = [own.hold(inputs[group.rank]!), cut(result, chunks)[group.rank]!];
      const out = own.random.pick([
        undefined,
        cut(input, chunks)[group.rank],
        own.hold(new draw.element.Array(wanted.length)),
      ]);
      const counts = uneven || own.random.chance(0.2) ? chunks : undefined;
      const got = await group.reduceScatter(input, own.onArrays({ ...agreed, counts, out }));
      return got === (out ?? got) && draw.same(got, wanted);
    };
  },

  scan(draw) {
    const { random, element, length, typed } = draw;
    const [op, exclusive] = [random.pick(operatorsOf(element).filter((name) => name !== "avg")), random.chance(0.5)];
    const inputs = draw.arrays(length);
    return async (group, own) => {
      const got = await group.scan(own.hold(inputs[group.rank]!), own.onArrays({ ...typed, op, exclusive }));
      const folded = inputs.slice(0, group.rank + Number(!exclusive));
      if (folded.length > 0) return draw.same(got, draw.reduced(op, folded, [length], true));
      // Rank 0 of an exclusive scan has the identity, which leaves any array as it is.
      const [identity, start] = [got.subarray(0, 500), inputs[0]!.subarray(0, 500)];
      const isConstant = draw.same(got, repeated(new element.Array(length), got.subarray(0, 1)));
      return isConstant && draw.same(reduced(element, op, [identity, start], [start.length], true), start);
    };
  },

  scanNumber({ random }) {
    const exclusive = random.chance(0.5) || undefined;
    return async (group, own) => {
      const last = group.rank + Number(!exclusive);
      return (await group.scan(group.rank + 1, own.onArrays({ exclusive }))) === (last * (last + 1)) / 2;
    };
  },

  allreduceObject({ world, length }) {
    const wanted = [...Array(world).keys()].map((rank) => `${rank}`.padEnd(length / world)).join();
    return async (group) =>
      (await group.allreduceObject(`${group.rank}`.padEnd(length / world), (a, b) => `${a},${b}`, {
        label: "words",
      })) === wanted;
  },
};
