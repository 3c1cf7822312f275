/** Copying and reducing bytes from one range of memory into another. Offsets and lengths are in bytes. */

/** Both lists are in the order of the addon's tables. */
const KERNEL_OPERATORS = ["sum", "prod", "min", "max", "and", "or", "xor"] as const;
export const ELEMENT_BYTES = {
  int8: 1,
  uint8: 1,
  uint8clamped: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  uint64: 8,
  float16: 2,
  bfloat16: 2,
  float32: 4,
  float64: 8,
} as const;

export type KernelOperator = (typeof KERNEL_OPERATORS)[number];
export type ElementType = keyof typeof ELEMENT_BYTES;

/** A type's place here is also its number in a frame's header. */
export const ELEMENT_TYPES = Object.keys(ELEMENT_BYTES) as readonly ElementType[];
const SIZES = Object.values(ELEMENT_BYTES);

/** A number that stands for an operator on a type, or for a plain copy. */
export type Kernel = number;
export const COPY: Kernel = 0;

export function kernelFor(op: KernelOperator, type: ElementType): Kernel {
  return 16 * (KERNEL_OPERATORS.indexOf(op) + 1) + ELEMENT_TYPES.indexOf(type);
}

export function kernelParts(kernel: Kernel): { op: KernelOperator | undefined; type: ElementType | undefined } {
  return { op: KERNEL_OPERATORS[(kernel >> 4) - 1], type: ELEMENT_TYPES[kernel & 15] };
}

export function elementBytes(kernel: Kernel): number {
  return SIZES[kernel & 15]!;
}

/** Any typed array. It is never wrapped in a view of bytes, which could not pass 4 GiB. */
export type View = ArrayBufferView;

/** What a back end provides. Offsets are multiples of the element's size. */
export interface Kernels {
  /** `into[i] = op(into[i], from[i])`. The ranges do not overlap, except for a copy. */
  fold(kernel: Kernel, into: View, intoAt: number, from: View, fromAt: number, length: number): void;
  /** Divides elements of the kernel's type, which is a float. */
  divide(kernel: Kernel, view: View, at: number, length: number, divisor: number): void;
  /** From float32 to the 16-bit float of this number, or back. `length` is of the bytes written. */
  convert(type: number, narrowing: 0 | 1, into: View, intoAt: number, from: View, fromAt: number, length: number): void;
}
