/** A stream between two threads, through a SharedArrayBuffer. Its socket stays open, as its doorbell and its sign of life. */

import { systemError } from "../errors.js";
import { COPY, elementBytes, type Kernel, type Kernels, type View } from "../kernels.js";
import { type Address, READABLE, WRITABLE } from "../network.js";
import type { PortableStream } from "../portable/tcp.js";
import { foldOperand, isView, type Operand } from "../operand.js";
import { FrameStream } from "../stream.js";
import { now } from "../timers.js";
import { Doorbell, DOORBELL_BYTES } from "./doorbell.js";
import { DIRECTION_BYTES, RingReader, RingWriter } from "./ring.js";

/** The doorbell's words, then the ring that side 0 writes, then the ring that side 1 writes. */
export const LINK_BYTES = DOORBELL_BYTES + 2 * DIRECTION_BYTES;

/** About what it costs to block and be woken. JavaScript cannot yield its core, so a longer spin could hold up the peer. */
const SPIN_MS = 0.05;

/** Reading the clock costs more than a look at the ring does. */
const LOOKS_PER_CLOCK = 32;

/** With so many waits between them, spins that fail add little to the cost of blocking. */
const MOST_SKIPS = 31;

export class ThreadStream extends FrameStream {
  readonly pending = 0;
  readonly transport = "thread";
  readonly local: Address;
  readonly remote: Address;

  private readonly writer: RingWriter;
  private readonly reader: RingReader;
  private readonly doorbell: Doorbell;
  private closed = false;
  /** How many more waits go without a spin, and how many will after the next spin that fails. */
  private skips = 0;
  private nextSkips = 0;

  constructor(
    readonly socket: PortableStream,
    kernels: Kernels,
    memory: SharedArrayBuffer,
    side: 0 | 1,
  ) {
    super(kernels);
    ({ local: this.local, remote: this.remote } = socket);
    this.writer = new RingWriter(memory, DOORBELL_BYTES + side * DIRECTION_BYTES);
    this.reader = new RingReader(memory, DOORBELL_BYTES + (1 - side) * DIRECTION_BYTES);
    this.doorbell = new Doorbell(socket, memory, side);
  }

  send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number {
    const { writer, doorbell } = this;
    if (this.closed) throw systemError("EBADF", "write");
    if (doorbell.ended) throw systemError("EPIPE", "write");
    const headBytes = 4 * head.length - headAt;
    // The body is aligned in the ring as it is in its array. Otherwise V8 would copy it a byte at a time.
    const size = writer.reserve(headBytes + length, ((isView(body) ? body.byteOffset : 0) + at - headBytes) & 7);
    if (size === 0) return 0;

    if (headAt === 0 && size >= headBytes) {
      for (let word = 0; word < head.length; word++) writer.view.setInt32(writer.at + 4 * word, head[word]!, true);
    } else if (headBytes > 0) this.kernels.fold(COPY, writer.bytes, writer.at, head, headAt, Math.min(size, headBytes));
    if (size > headBytes)
      foldOperand(this.kernels, COPY, writer.bytes, writer.at + headBytes, body, at, size - headBytes);
    writer.publish(size);
    doorbell.ring(READABLE);
    return size;
  }

  /** Whole elements are folded straight out of the ring; a split one goes the general way. */
  override receive(
    head: Int32Array,
    headAt: number,
    body: Operand,
    at: number,
    length: number,
    kernel: Kernel,
  ): number | null {
    const { reader } = this;
    if (this.closed) throw systemError("EBADF", "read");
    const unread = reader.unread();
    if (unread === 0 && !this.doorbell.ended) return 0;
    const headBytes = 4 * head.length - headAt;
    const size = elementBytes(kernel);
    const whole = Math.min(length, unread - headBytes) & -size;
    if (whole <= 0 || this.partial || (reader.at + headBytes) % size !== 0) {
      return super.receive(head, headAt, body, at, length, kernel);
    }
    this.takeHead(head, headAt);
    foldOperand(this.kernels, kernel, body, at, reader.bytes, reader.at, whole);
    this.consume(whole);
    return headBytes + whole;
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null {
    if (this.closed) throw systemError("EBADF", "read");
    const headBytes = 4 * head.length - headAt;
    if (this.doorbell.ended && headBytes + length > 0 && this.reader.unread() === 0) return null;
    const got = this.takeHead(head, headAt);
    // The rest of the header may arrive at any moment, and must not be taken for the body.
    return got < headBytes ? got : got + this.take(body, at, length);
  }

  /** Which of these events are ready. */
  ready(events: number): number {
    if (this.closed || this.doorbell.ended) return events;
    const readable = events & READABLE && this.reader.unread() > 0 ? READABLE : 0;
    return readable | (events & WRITABLE && this.writer.hasRoom ? WRITABLE : 0);
  }

  /** The same; but if none is, the socket's watchers are called once one may be. */
  poll(events: number): number {
    const ready = this.ready(events);
    if (ready !== 0) return ready;
    this.doorbell.ask(events);
    return this.ready(events);
  }

  override linger(events: number, milliseconds: number, crowded: boolean): boolean {
    const began = now();
    if (!crowded && this.spin(events, began + Math.min(SPIN_MS, milliseconds))) return true;
    for (let left; (left = began + milliseconds - now()) > 0;) {
      this.doorbell.block(this, events, left);
      if (this.ready(events) !== 0) return true;
    }
    return false;
  }

  keepAlive(): void {
    this.socket.keepAlive();
  }

  /** What has been written stays in the memory, which lasts for as long as the peer holds it. */
  close(): void {
    this.closed = true;
    this.socket.destroy();
  }

  /** Spins that keep failing are tried less and less often, as the peer may be waiting for this very core. */
  private spin(events: number, until: number): boolean {
    if (this.skips > 0) {
      this.skips--;
      return false;
    }
    do {
      for (let look = 0; look < LOOKS_PER_CLOCK; look++) {
        if (this.ready(events) === 0) continue;
        this.nextSkips = 0;
        return true;
      }
    } while (now() < until);
    this.skips = this.nextSkips;
    this.nextSkips = Math.min(2 * this.nextSkips + 1, MOST_SKIPS);
    return false;
  }

  /** A whole header goes word by word, as a kernel would make views for it. */
  private takeHead(head: Int32Array, headAt: number): number {
    const { reader } = this;
    const headBytes = 4 * head.length - headAt;
    if (headAt > 0 || headBytes === 0 || reader.unread() < headBytes) return this.take(head, headAt, headBytes);
    for (let word = 0; word < head.length; word++) head[word] = reader.view.getInt32(reader.at + 4 * word, true);
    this.consume(headBytes);
    return headBytes;
  }

  private take(into: View, at: number, length: number): number {
    const { reader } = this;
    let done = 0;
    while (done < length && reader.unread() > 0) {
      const size = Math.min(length - done, reader.unread());
      this.kernels.fold(COPY, into, at + done, reader.bytes, reader.at, size);
      this.consume(size);
      done += size;
    }
    return done;
  }

  private consume(size: number): void {
    if (this.reader.consume(size)) this.doorbell.ring(WRITABLE);
  }
}
