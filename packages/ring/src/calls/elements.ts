/** Typed arrays and the element types that they hold. */

import { type ElementType, type Operand, ViewList } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameValue, retoldAs } from "@silvic/wire/internal";
import type { Operator, Signature } from "../protocol/frame.js";
import type { TypedArray } from "../types.js";
import { type Options, type Place, refuse } from "./arguments.js";

const TYPES = new Map<string | undefined, ElementType>([
  ["Int8Array", "int8"],
  ["Uint8Array", "uint8"],
  ["Uint8ClampedArray", "uint8clamped"],
  ["Int16Array", "int16"],
  ["Uint16Array", "uint16"],
  ["Int32Array", "int32"],
  ["Uint32Array", "uint32"],
  ["BigInt64Array", "int64"],
  ["BigUint64Array", "uint64"],
  ["Float16Array", "float16"],
  ["Float32Array", "float32"],
  ["Float64Array", "float64"],
]);

/** The name of the built-in class, which holds for subclasses and for arrays of another realm. */
export function kindOf(array: unknown): string | undefined {
  return ArrayBuffer.isView(array) ? (array as TypedArray)[Symbol.toStringTag] : undefined;
}

/** In a list, `dtype` is for the `Uint16Array`s among others. */
export function typeOf(place: Place, name: string, array: unknown, { dtype }: Options, inList = false): ElementType {
  const type = TYPES.get(kindOf(array)) ?? refuse(place, `${name} must be a typed array, not ${nameValue(array)}`);
  if ((array as TypedArray).length === 0) checkAttached(place, name, array as TypedArray);
  if (dtype === undefined) return type;
  if (dtype !== "float16" && dtype !== "bfloat16")
    refuse(place, `dtype must be float16 or bfloat16, not ${nameValue(dtype)}`);
  if (type === "uint16" || type === dtype) return dtype;
  return inList ? type : refuse(place, `dtype ${dtype} is for a Uint16Array, not ${nameValue(array)}`);
}

/** An array whose buffer has been transferred looks empty. */
export function checkAttached(place: Place, name: string, { buffer }: TypedArray): void {
  try {
    new Uint8Array(buffer, 0, 0);
  } catch {
    refuse(place, `${name}'s buffer has been transferred`);
  }
}

/** A copy of a list that has an item for each rank. */
export function listOf(place: Place, name: string, items: string, list: unknown): unknown[] {
  if (Array.isArray(list) && list.length === place.world) return (list as unknown[]).slice();
  return refuse(place, `${name} must be a list of ${place.world} ${items}, one for each rank`);
}

/** The same for arrays, all of one type. */
export function blocksOf(place: Place, arrays: unknown, options: Options): TypedArray[] {
  const blocks = listOf(place, "arrays", "typed arrays", arrays) as TypedArray[];
  const first = typeOf(place, "arrays[0]", blocks[0], options);
  const kind = kindOf(blocks[0]);
  for (let at = 1; at < blocks.length; at++) {
    if (kindOf(blocks[at]) === kind && blocks[at]!.length > 0) continue;
    const type = typeOf(place, `arrays[${at}]`, blocks[at], options);
    if (type !== first)
      refuse(place, `arrays must be of one type, but arrays[0] is ${first} and arrays[${at}] is ${type}`);
  }
  return blocks;
}

/** The caller's `out`, checked, or else a fresh array like `array`. */
export function outputFor<A extends TypedArray>(place: Place, array: A, length: number, options: Options): A {
  const out = options.out as A | undefined;
  if (out === undefined) return freshLike(place, array, length);
  if (kindOf(out) !== kindOf(array))
    refuse(place, `out must be a ${kindOf(array)} like the array, not ${nameValue(out)}`);
  if (out.length !== length) refuse(place, `out must have ${length} elements, not ${out.length}`);
  return out;
}

export function freshLike<A extends TypedArray>(place: Place, array: A, length: number): A {
  return fresh(place, Buffer.isBuffer(array) ? "Buffer" : kindOf(array)!, length) as A;
}

export const ARRAY_KINDS = [...TYPES.keys()] as string[];

export function typeOfKind(kind: string): ElementType {
  return TYPES.get(kind)!;
}

interface ArrayClass {
  new (source: ArrayBufferLike | number, byteOffset?: number, length?: number): TypedArray;
  BYTES_PER_ELEMENT: number;
}

/** Undefined for a kind that this Node lacks. */
export function classOf(kind: string): ArrayClass | undefined {
  return (globalThis as unknown as Record<string, ArrayClass>)[kind];
}

export function fresh({ rank }: Place, kind: string, length: number): TypedArray {
  try {
    if (kind === "Buffer") return Buffer.alloc(length);
    return new (classOf(kind)!)(length);
  } catch (cause) {
    const text = `cannot allocate a ${kind} of ${length} elements: ${explain(cause)}`;
    throw retoldAs(new SilvicError("too-large", text, { rank, peers: [rank], cause }), `rank ${rank} ${text}`);
  }
}

/** A view of an array's first elements. `subarray` would call a subclass's constructor, which may take other arguments. */
export function startOf(array: TypedArray, length: number): TypedArray {
  const { buffer, byteOffset } = array;
  if (Buffer.isBuffer(array)) return Buffer.from(buffer, byteOffset, length);
  return new (classOf(kindOf(array)!)!)(buffer, byteOffset, length);
}

const HAS_HALF_ARRAYS = "Float16Array" in globalThis;

/** Node-API does not know a `Float16Array` in every version that has one. */
export function viewOf(array: TypedArray): ArrayBufferView {
  const half = HAS_HALF_ARRAYS && array.BYTES_PER_ELEMENT === 2 && kindOf(array) === "Float16Array";
  return half ? new Uint16Array(array.buffer, array.byteOffset, array.length) : array;
}

export function operandOf(arrays: readonly TypedArray[]): Operand {
  return arrays.length === 1 ? viewOf(arrays[0]!) : new ViewList(arrays.map(viewOf));
}

/** The bits of 1 and of infinity in each 16-bit float. */
const HALVES: Partial<Record<ElementType, [number, number]>> = {
  float16: [0x3c00, 0x7c00],
  bfloat16: [0x3f80, 0x7f80],
};

/** For rank 0 of an exclusive scan: an array like this one, of the value that changes nothing when it is folded in. */
export function identityLike(place: Place, array: TypedArray, signature: Signature): ArrayBufferView | undefined {
  return signature.exclusive && place.rank === 0 ? identityOf(place, array, signature.type!, signature.op!) : undefined;
}

function identityOf(place: Place, array: TypedArray, type: ElementType, op: Operator): ArrayBufferView {
  const identity = viewOf(freshLike(place, array, array.length)) as Float64Array;
  const half = HALVES[type];
  if (type.includes("float")) {
    const [one, highest, lowest] = half ? [...half, half[1] | 0x8000] : [1, Infinity, -Infinity];
    return identity.fill(op === "prod" ? one : op === "min" ? highest : op === "max" ? lowest : 0);
  }
  const bits = BigInt(8 * array.BYTES_PER_ELEMENT);
  const lowest = type.startsWith("u") ? 0n : -(1n << (bits - 1n));
  const highest = lowest + (1n << bits) - 1n;
  const value =
    op === "prod" ? 1n : op === "min" ? highest : op === "max" ? lowest : op === "and" ? highest | lowest : 0n;
  return identity.fill((bits === 64n ? value : Number(value)) as number);
}
