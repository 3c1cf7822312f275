/** What every kind of stream shares: the checked `read` and `write`, on top of the two calls that move frames. */

import { types } from "node:util";
import { outOfRange, wrongType } from "./errors.js";
import { COPY, elementBytes, type Kernel, type Kernels, type View } from "./kernels.js";
import type { Address, Stream } from "./network.js";
import { foldOperand, isView, type Operand } from "./operand.js";

const NO_HEAD = new Int32Array(0);

/** One for the thread, so that it stays in cache. It holds nothing from one call to the next. */
export const STAGING = new Uint8Array(256 * 1024);

/** A zero that V8 holds as a double. A counter that began as an integer would undo the compiled code at 2 GiB. */
export const NO_BYTES = -0;

export abstract class FrameStream implements Stream {
  abstract readonly pending: number;
  abstract readonly local: Address;
  abstract readonly remote: Address;
  abstract readonly transport: "tcp" | "shm" | "thread";

  /** The bytes of frames that executors have moved. */
  sent = NO_BYTES;
  received = NO_BYTES;

  /** The first bytes of an element whose rest has not arrived. */
  protected partial: Uint8Array | undefined;

  constructor(protected readonly kernels: Kernels) {}

  /** How many such bytes there are. */
  get partialBytes(): number {
    return this.partial?.length ?? 0;
  }

  /** The bytes of frames that executors and runners have written to it, or read from it. */
  traffic(direction: "written" | "read"): number {
    return direction === "written" ? this.sent : this.received;
  }

  /** About how many bytes wait to be read, if the stream can tell. */
  backlog(): number | undefined {
    return undefined;
  }

  /** Writes the bytes of `head` from `headAt` on, then a range of `body`. Returns how many of both were taken. */
  abstract send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number;

  /**
   * Fills `head` from the byte `headAt` on, then folds what follows into a range of `body`, in whole elements.
   * Returns how many bytes of both were dealt with, or null at the end of the stream.
   */
  receive(head: Int32Array, headAt: number, body: Operand, at: number, length: number, kernel: Kernel): number | null {
    if (kernel === COPY && isView(body)) return this.fill(head, headAt, body, at, length);

    const held = this.partialBytes;
    if (this.partial) STAGING.set(this.partial);
    const got = this.fill(head, headAt, STAGING, held, Math.min(length, STAGING.length) - held);
    const headBytes = 4 * head.length - headAt;
    if (got === null || got <= headBytes) return got;

    const staged = held + got - headBytes;
    const whole = staged - (staged % elementBytes(kernel));
    this.partial = whole < staged ? STAGING.slice(whole, staged) : undefined;
    foldOperand(this.kernels, kernel, body, at, STAGING, 0, whole);
    return headBytes + whole;
  }

  /** `receive` for a plain copy into one array. */
  protected abstract fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null;

  /**
   * Waits in place, for at most so long, until one of these events is ready, and returns whether it is. Only a stream that
   * moves without the event loop, and that no runner can use, has it. When `crowded` it must not spin.
   */
  linger?(events: number, milliseconds: number, crowded: boolean): boolean;

  /** After 5 s of silence, probes the peer 10 times, 1 s apart. */
  abstract keepAlive(): void;

  abstract close(): void;

  /** Closes without seeing `pending` bytes off. */
  destroy(): void {
    this.close();
  }

  write(bytes: Uint8Array, offset = 0, length = lengthFrom(bytes, offset)): number {
    checkRange(bytes, offset, length);
    return this.send(NO_HEAD, 0, bytes, offset, length);
  }

  read(bytes: Uint8Array, offset = 0, length = lengthFrom(bytes, offset)): number | null {
    checkRange(bytes, offset, length);
    return this.fill(NO_HEAD, 0, bytes, offset, length);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }
}

function lengthFrom(bytes: Uint8Array | undefined, offset: number): number {
  return (bytes?.byteLength ?? 0) - offset;
}

function checkRange(bytes: Uint8Array, offset: number, length: number): void {
  if (!types.isTypedArray(bytes)) throw wrongType("bytes must be a Uint8Array");
  const whole = Number.isInteger(offset) && Number.isInteger(length) && offset >= 0 && length >= 0;
  if (!whole || offset + length > bytes.byteLength) {
    throw outOfRange(`offset ${offset} and length ${length} lie outside an array of ${bytes.byteLength} bytes`);
  }
}
