/** What all ranks draw alike for one call: its type, its sizes and its arrays, and how results are compared. */

import { isDeepStrictEqual } from "node:util";
import type { Group, TypedArray } from "@silvic/ring";
import { type Element, evenChunks, randomArray, reduced, valuesOf } from "../oracle.js";
import type { Random } from "../random.js";
import type { Habits } from "./habits.js";

/** Makes its call at once, and resolves to whether the result is the right one. */
export type Run = (group: Group, own: Habits) => Promise<boolean>;
export type Makers = Record<string, (draw: Draw) => Run>;

/** Long arrays repeat after this many elements, so the oracle has few to fold. No size in the library is a multiple of it. */
const PERIOD = 251;

/** The bytes that fit in a block's slot. Every other threshold is a power of two, or that times the hosts. */
const SLOT_BYTES = 40;

export const sum = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);

export class Draw {
  /** Of an array that all ranks have. */
  readonly length: number;
  readonly root: number;
  /** The options that say what the elements are. */
  readonly typed: object;
  /** The most elements in an array. */
  readonly most: number;

  constructor(
    readonly random: Random,
    readonly world: number,
    readonly element: Element,
    largest: number,
  ) {
    const size = new element.Array(0).BYTES_PER_ELEMENT;
    const most = (this.most = Math.floor(largest / size));
    const edge = random.chance(0.1) ? SLOT_BYTES : 2 ** (Math.floor(Math.log2(largest)) - random.size(11));
    const beside = Math.floor((edge * random.pick([1, 1, 1, world])) / size) + random.below(3) - 1;
    const length = random.pick([beside, beside, random.below(most), random.size(most)]);
    this.length = Math.max(0, Math.min(length, most));
    this.root = random.below(world);
    this.typed = { dtype: element.dtype };
  }

  /** A length for each rank. Either all of them together or the longest is often just `length`. */
  lengths(): number[] {
    const { random, world, length } = this;
    if (random.chance(0.25)) return evenChunks(length, world);
    const longest = length * world <= this.most && random.chance(0.3) ? length : Math.floor((2 * length) / world) + 1;
    return Array.from({ length: world }, () => random.pick([0, longest, random.below(longest), random.below(longest)]));
  }

  array(length: number, element = this.element): TypedArray {
    return repeated(new element.Array(length), randomArray(this.random, element, Math.min(length, PERIOD)));
  }

  /** One for each rank. */
  arrays(lengths: number | number[], element = this.element): TypedArray[] {
    const each = typeof lengths === "number" ? new Array<number>(this.world).fill(lengths) : lengths;
    return each.map((length) => this.array(length, element));
  }

  /** The oracle's result for arrays that were drawn here. */
  reduced(op: string, inputs: TypedArray[], chunks: number[], ordered: boolean, element = this.element): TypedArray {
    const result = new element.Array(sum(chunks));
    const cuts = inputs.map((input) => cut(input, chunks));
    cut(result, chunks).forEach((part, chunk) => {
      const order = cuts.map((_, step) => cuts[((ordered ? 0 : chunk + 1) + step) % cuts.length]![chunk]!);
      const starts = order.map((array) => array.subarray(0, PERIOD));
      repeated(part, reduced(element, op, starts, [starts[0]!.length], true));
    });
    return result;
  }

  /** Compares arrays, or lists of them. */
  same(got: unknown, wanted: TypedArray | TypedArray[] | undefined, element = this.element): boolean {
    if (wanted === undefined) return got === undefined;
    if (Array.isArray(wanted))
      return Array.isArray(got) && got.length === wanted.length && wanted.every((part, at) => this.same(got[at], part));
    if (!(got instanceof element.Array)) return false;
    return isDeepStrictEqual(got, wanted) || isDeepStrictEqual(valuesOf(element, got), valuesOf(element, wanted));
  }

  joined(parts: TypedArray[]): TypedArray {
    const all = new this.element.Array(sum(parts.map(({ length }) => length)));
    parts.reduce((at, part) => (all.set(part as never, at), at + part.length), 0);
    return all;
  }
}

export function cut(array: TypedArray, counts: number[]): TypedArray[] {
  let at = 0;
  return counts.map((count) => array.subarray(at, (at += count)));
}

/** Fills `array` with `start` again and again. */
export function repeated<A extends TypedArray>(array: A, start: TypedArray): A {
  array.set(start as never);
  for (let done = start.length; done < array.length; done *= 2) array.copyWithin(done, 0, done);
  return array;
}
