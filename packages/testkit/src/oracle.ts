/** What a reduction must give, worked out plainly in one process, with none of the library's kernels or schedules. */

import type { TypedArray } from "@silvic/ring";
import type { Random } from "./random.js";

export interface Element {
  name: string;
  Array: new (length: number) => TypedArray;
  dtype?: "float16" | "bfloat16";
  float: boolean;
}

const INTEGERS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
];

export const ELEMENTS: Element[] = [
  ...INTEGERS.map((Array) => ({ name: Array.name, Array, float: false })),
  ...[Float32Array, Float64Array].map((Array) => ({ name: Array.name, Array, float: true })),
  ...(["float16", "bfloat16"] as const).map((dtype) => ({ name: dtype, Array: Uint16Array, dtype, float: true })),
];

export function operatorsOf({ float }: Element): string[] {
  return ["sum", "prod", "min", "max", ...(float ? ["avg"] : ["and", "or", "xor"])];
}

/** Every positive value of a 16-bit float by its bits, up to the power of two that stands where infinity does. */
function halfValues(fractionBits: number): number[] {
  const [steps, bias] = [2 ** fractionBits, 2 ** (14 - fractionBits) - 1];
  return Array.from({ length: (2 * bias + 1) * steps + 1 }, (_, bits) => {
    const exponent = Math.floor(bits / steps);
    return ((exponent > 0 ? 1 : 0) + (bits % steps) / steps) * 2 ** (Math.max(exponent, 1) - bias);
  });
}

const HALVES = { float16: halfValues(10), bfloat16: halfValues(7) };

function widen(values: number[], bits: number): number {
  const size = bits & 0x7fff;
  return (bits & 0x8000 ? -1 : 1) * (size < values.length - 1 ? values[size]! : size < values.length ? Infinity : NaN);
}

/** By searching the table: the nearest value, and of two the one with even bits. */
function narrow(values: number[], value: number): number {
  if (Number.isNaN(value)) return 0x7fff;
  const size = Math.abs(value);
  let [low, high] = [0, values.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (values[middle]! <= size) low = middle;
    else high = middle;
  }
  const midpoint = (values[low]! + values[high]!) / 2;
  const bits = size < midpoint || (size === midpoint && low % 2 === 0) ? low : high;
  return value < 0 || Object.is(value, -0) ? bits | 0x8000 : bits;
}

/** An array's elements as numbers or bigints, in which every NaN is the same. */
export function valuesOf({ dtype }: Element, array: TypedArray): (number | bigint)[] {
  return dtype ? Array.from(array as Uint16Array, (bits) => widen(HALVES[dtype], bits)) : [...array];
}

/** Floats are of mixed sizes, so that the order of a fold shows in its bits; integers are any bits at all. */
export function randomArray(random: Random, element: Element, length: number): TypedArray {
  const array = new element.Array(length);
  const bytes = new Uint8Array(array.buffer);
  for (let at = 0; at < (element.float ? length : bytes.length); at++) {
    if (!element.float) bytes[at] = random.below(256);
    else {
      const value = (random.next() - 0.5) * 2 ** (random.below(8) - 2);
      array[at] = element.dtype ? narrow(HALVES[element.dtype], value) : value;
    }
  }
  return array;
}

const ON_FLOATS: Record<string, (a: number, b: number) => number> = {
  sum: (a, b) => a + b,
  avg: (a, b) => a + b,
  prod: (a, b) => a * b,
  min: Math.min,
  max: Math.max,
};

const ON_INTEGERS: Record<string, (a: bigint, b: bigint) => bigint> = {
  sum: (a, b) => a + b,
  prod: (a, b) => a * b,
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};

export function evenChunks(length: number, world: number): number[] {
  return Array.from({ length: world }, (_, rank) => Math.floor(length / world) + (rank < length % world ? 1 : 0));
}

/** Chunk c is folded over ranks c + 1, c + 2, …, c; with `ordered`, every chunk from rank 0. */
export function reduced(
  element: Element,
  op: string,
  inputs: TypedArray[],
  chunks: number[],
  ordered = false,
): TypedArray {
  const world = inputs.length;
  const result = new element.Array(inputs[0]!.length);
  const half = element.dtype && HALVES[element.dtype];
  const get = (array: TypedArray, at: number): number =>
    half ? widen(half, array[at] as number) : (array[at] as number);
  const put = (at: number, value: number): void => void (result[at] = half ? narrow(half, value) : value);

  let at = 0;
  chunks.forEach((length, chunk) => {
    const first = ordered ? 0 : chunk + 1;
    for (const end = at + length; at < end; at++) {
      result[at] = inputs[first % world]![at]!;
      for (let step = 1; step < world; step++) {
        const input = inputs[(first + step) % world]!;
        if (element.float) put(at, ON_FLOATS[op]!(get(result, at), get(input, at)));
        else {
          const exact = ON_INTEGERS[op]!(BigInt(result[at]!), BigInt(input[at]!));
          result[at] = result.BYTES_PER_ELEMENT === 8 ? exact : Number(BigInt.asIntN(32, exact));
        }
      }
      if (op === "avg") put(at, get(result, at) / world);
    }
  });
  return result;
}
