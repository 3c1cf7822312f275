/** A list of arrays that is read and written as if it were one, without being copied into one. */

import type { Kernel, Kernels, View } from "./kernels.js";

export class ViewList {
  readonly byteLength: number;
  /** Where each view starts, and then where the last one ends. */
  readonly starts: Float64Array;

  /** The runner reads `views` and `starts` by these names. */
  constructor(readonly views: readonly View[]) {
    let end = 0;
    this.starts = new Float64Array(views.length + 1);
    for (let index = 0; index < views.length; index++) this.starts[index + 1] = end += views[index]!.byteLength;
    this.byteLength = end;
  }

  /** Calls `visit` for each view's share of a range of bytes. `done` counts the range's bytes before that share. */
  each(at: number, length: number, visit: (view: View, viewAt: number, size: number, done: number) => void): void {
    const { starts, views } = this;
    for (let index = this.indexAt(at), done = 0; done < length; index++) {
      const size = Math.min(length - done, starts[index + 1]! - at - done);
      if (size > 0) visit(views[index]!, at + done - starts[index]!, size, done);
      done += size;
    }
  }

  /** The view that holds the byte at `at`, where in it that is, and how many bytes it has from there. */
  locate(at: number): { view: View; viewAt: number; size: number } {
    const index = this.indexAt(at);
    return { view: this.views[index]!, viewAt: at - this.starts[index]!, size: this.starts[index + 1]! - at };
  }

  private indexAt(at: number): number {
    let [low, high] = [0, this.views.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.starts[middle + 1]! > at) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/** What a plan or a kernel reads or writes: one array, or a list of arrays that counts as one. */
export type Operand = View | ViewList;

/** V8 inlines this, where `instanceof` would look a property up each time. */
export function isView(operand: Operand): operand is View {
  return ArrayBuffer.isView(operand);
}

/** `Kernels.fold`, where either side may be a list. */
export function foldOperand(
  kernels: Kernels,
  kernel: Kernel,
  into: Operand,
  intoAt: number,
  from: Operand,
  fromAt: number,
  length: number,
): void {
  if (!isView(into) || !isView(from)) foldLists(kernels, kernel, into, intoAt, from, fromAt, length);
  else kernels.fold(kernel, into, intoAt, from, fromAt, length);
}

/** Apart from `foldOperand`, so that its closures cost plain arrays nothing. */
const foldLists: typeof foldOperand = (kernels, kernel, into, intoAt, from, fromAt, length) => {
  if (!isView(into)) {
    into.each(intoAt, length, (view, at, size, done) =>
      foldOperand(kernels, kernel, view, at, from, fromAt + done, size),
    );
  } else if (!isView(from)) {
    from.each(fromAt, length, (view, at, size, done) => kernels.fold(kernel, into, intoAt + done, view, at, size));
  }
};

export function divideOperand(
  kernels: Kernels,
  kernel: Kernel,
  operand: Operand,
  at: number,
  length: number,
  divisor: number,
): void {
  if (isView(operand)) kernels.divide(kernel, operand, at, length, divisor);
  else operand.each(at, length, (view, viewAt, size) => kernels.divide(kernel, view, viewAt, size, divisor));
}

/** `Kernels.convert`, where the float32 side may be a list. `length` is of the bytes on that side. */
export function convertOperand(
  kernels: Kernels,
  type: number,
  narrowing: boolean,
  [wide, wideAt]: [Operand, number],
  [narrow, narrowAt]: [View, number],
  length: number,
): void {
  function convert(view: View, at: number, size: number, done: number): void {
    if (narrowing) kernels.convert(type, 1, narrow, narrowAt + done / 2, view, at, size / 2);
    else kernels.convert(type, 0, view, at, narrow, narrowAt + done / 2, size);
  }
  if (isView(wide)) convert(wide, wideAt, length, 0);
  else wide.each(wideAt, length, convert);
}
