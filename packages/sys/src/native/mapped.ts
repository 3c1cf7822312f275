/** Moving payloads in and out of mapped memory. A few floats take less time in JavaScript than a native call does. */

import { COPY, type Kernel, kernelFor, type Kernels } from "../kernels.js";
import { foldRegion, type Region } from "../region.js";
import { CopyTrials } from "./copy-trials.js";

const [SUM_32, SUM_64] = [kernelFor("sum", "float32"), kernelFor("sum", "float64")];
const FEW_BYTES = 128;

/** From here on, how the bytes are copied matters more than the call that copies them. */
const MANY_BYTES = 16 * 1024;

export class Mapped {
  readonly bytes: Uint8Array;
  private readonly singles: Float32Array;
  private readonly doubles: Float64Array;
  private readonly trials = new CopyTrials(() => performance.now());

  constructor(
    memory: ArrayBuffer,
    private readonly kernels: Kernels,
  ) {
    this.bytes = new Uint8Array(memory);
    this.singles = new Float32Array(memory);
    this.doubles = new Float64Array(memory);
  }

  /** `to` is a multiple of 8. Between arrays of one type, `set` copies bits. */
  put(to: number, from: Region, at: number, size: number): void {
    if (size >= MANY_BYTES) {
      foldRegion(this.kernels, this.trials.begin(), this.bytes, to, from, at, size);
      this.trials.end(size);
    } else if (is(from, Float32Array) && size === 4 * from.length && at === 0) this.singles.set(from, to >> 2);
    else if (is(from, Float64Array) && size === 8 * from.length && at === 0) this.doubles.set(from, to >> 3);
    else foldRegion(this.kernels, COPY, this.bytes, to, from, at, size);
  }

  fold(kernel: Kernel, into: Region, at: number, from: number, size: number): void {
    const few = size <= FEW_BYTES && at === 0 && (from & 7) === 0;
    if (few && kernel === SUM_32 && is(into, Float32Array)) {
      for (let index = 0; index < size >> 2; index++) into[index]! += this.singles[(from >> 2) + index]!;
    } else if (few && kernel === SUM_64 && is(into, Float64Array)) {
      for (let index = 0; index < size >> 3; index++) into[index]! += this.doubles[(from >> 3) + index]!;
    } else foldRegion(this.kernels, kernel, into, at, this.bytes, from, size);
  }
}

/** Faster than `instanceof`. A subclass only takes the general way. */
function is<A extends Region>(region: Region, kind: new (length: number) => A): region is A {
  return region.constructor === kind;
}
