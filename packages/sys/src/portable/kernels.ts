/** The kernels in JavaScript. Storing into a typed array does the rounding, wrapping or clamping. */

import { outOfRange } from "../errors.js";
import { COPY, type Kernel, type KernelOperator, type Kernels, type ElementType, type View } from "../kernels.js";
import { ELEMENT_BYTES, ELEMENT_TYPES, kernelParts } from "../kernels.js";
import { bfloat16, float16, type HalfFormat } from "./half.js";

/** Numbers, or bigints for the 64-bit integers: the operators are spelled the same for both. */
type Elements = Record<number, number> & { length: number };
type Operation = (a: number, b: number) => number;

const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  uint8clamped: Uint8ClampedArray,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
} as Record<ElementType, unknown> as Record<
  ElementType,
  new (buffer: ArrayBufferLike, at: number, count: number) => Elements
>;

const HALVES: Partial<Record<ElementType, HalfFormat>> = { float16, bfloat16 };

const OPERATIONS: Record<KernelOperator, Operation> = {
  sum: (a, b) => a + b,
  prod: (a, b) => a * b,
  min: (a, b) => (b < a ? b : a),
  max: (a, b) => (b > a ? b : a),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};

/** Unlike a comparison, these know NaN and -0. */
const ON_FLOATS = { min: Math.min, max: Math.max };

function operationFor(op: KernelOperator, type: ElementType): Operation {
  // A product of two 32-bit integers is too long for a double.
  if (op === "prod" && type.endsWith("int32")) return Math.imul;
  const operation = type.includes("float") && (op === "min" || op === "max") ? ON_FLOATS[op] : OPERATIONS[op];
  const half = HALVES[type];
  return half ? (a, b) => half.narrow(operation(half.widen(a), half.widen(b))) : operation;
}

/** The sums that training lives on have a loop each, so that the compiler sees one type in it. */
const SUMS: Partial<Record<ElementType, (into: Elements, from: Elements) => void>> = {
  float32(into, from) {
    let i = 0;
    for (const end = into.length - 3; i < end; i += 4) {
      into[i]! += from[i]!;
      into[i + 1]! += from[i + 1]!;
      into[i + 2]! += from[i + 2]!;
      into[i + 3]! += from[i + 3]!;
    }
    for (; i < into.length; i++) into[i]! += from[i]!;
  },
  float64(into, from) {
    let i = 0;
    for (const end = into.length - 3; i < end; i += 4) {
      into[i]! += from[i]!;
      into[i + 1]! += from[i + 1]!;
      into[i + 2]! += from[i + 2]!;
      into[i + 3]! += from[i + 3]!;
    }
    for (; i < into.length; i++) into[i]! += from[i]!;
  },
};

function elementsOf(type: ElementType, view: View, at: number, length: number): Elements {
  if (at + length > view.byteLength) throw outOfRange("the offset and length lie outside the array");
  return new ARRAYS[type](view.buffer, view.byteOffset + at, length / ELEMENT_BYTES[type]);
}

function bytesOf(view: View, at: number, length: number): Uint8Array {
  return elementsOf("uint8", view, at, length) as Uint8Array;
}

function partsOf(kernel: Kernel): { op: KernelOperator; type: ElementType } {
  const { op, type } = kernelParts(kernel);
  if (!op || !type) throw outOfRange("no such kernel");
  return { op, type };
}

export const portableKernels: Kernels = {
  fold(kernel, intoView, intoAt, fromView, fromAt, length) {
    if (length === 0) return;
    if (kernel === COPY) return bytesOf(intoView, intoAt, length).set(bytesOf(fromView, fromAt, length));
    const { op, type } = partsOf(kernel);
    const into = elementsOf(type, intoView, intoAt, length);
    const from = elementsOf(type, fromView, fromAt, length);
    if (op === "sum" && SUMS[type]) return SUMS[type](into, from);
    const operation = operationFor(op, type);
    for (let i = 0; i < into.length; i++) into[i] = operation(into[i]!, from[i]!);
  },

  divide(kernel, view, at, length, divisor) {
    const { type } = partsOf(kernel);
    const values = elementsOf(type, view, at, length);
    const half = HALVES[type];
    for (let i = 0; i < values.length; i++) {
      values[i] = half ? half.narrow(half.widen(values[i]!) / divisor) : values[i]! / divisor;
    }
  },

  convert(type, narrowing, intoView, intoAt, fromView, fromAt, length) {
    const half = HALVES[ELEMENT_TYPES[type]!];
    if (!half) throw outOfRange("no such kernel");
    const into = elementsOf(narrowing ? "uint16" : "float32", intoView, intoAt, length);
    const from = elementsOf(narrowing ? "float32" : "uint16", fromView, fromAt, narrowing ? 2 * length : length / 2);
    for (let i = 0; i < into.length; i++) into[i] = narrowing ? half.narrow(from[i]!) : half.widen(from[i]!);
  },
};
