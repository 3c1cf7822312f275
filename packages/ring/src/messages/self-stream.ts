/** The stream that carries a rank's messages to itself: a small buffer, filled and emptied in turn. */

import { COPY, foldOperand, FrameStream, type Kernels, type Operand, type View } from "@silvic/sys/internal";

const HERE = { host: "", port: 0 };

export class SelfStream extends FrameStream {
  readonly pending = 0;
  readonly transport = "shm";
  readonly local = HERE;
  readonly remote = HERE;
  private readonly bytes = new Uint8Array(64 * 1024);
  private start = 0;
  private end = 0;

  /** `moved` stands in for a socket's readiness. */
  constructor(
    kernels: Kernels,
    private readonly moved: () => void,
  ) {
    super(kernels);
  }

  send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number {
    if (this.start === this.end) this.start = this.end = 0;
    return this.put(head, headAt, head.byteLength - headAt) + this.put(body, at, length);
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number {
    return this.take(head, headAt, head.byteLength - headAt) + this.take(body, at, length);
  }

  private put(from: Operand, at: number, length: number): number {
    const size = Math.min(length, this.bytes.length - this.end);
    foldOperand(this.kernels, COPY, this.bytes, this.end, from, at, size);
    this.end += size;
    if (size > 0) this.moved();
    return size;
  }

  private take(into: View, at: number, length: number): number {
    const size = Math.min(length, this.end - this.start);
    this.kernels.fold(COPY, into, at, this.bytes, this.start, size);
    this.start += size;
    if (size > 0) this.moved();
    return size;
  }

  keepAlive(): void {}

  close(): void {}
}
