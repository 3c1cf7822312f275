/** TCP servers and streams over `node:net`: its events, turned into state that can be polled. */

import { closeSync, openSync } from "node:fs";
import type * as net from "node:net";
import { devNull } from "node:os";
import { addressOf } from "../address.js";
import { systemError } from "../errors.js";
import { COPY, elementBytes, type Kernel, type View } from "../kernels.js";
import { type Address, READABLE, type Server, WRITABLE } from "../network.js";
import { foldOperand, type Operand } from "../operand.js";
import { FrameStream } from "../stream.js";
import { startTimer } from "../waiting.js";
import { portableKernels } from "./kernels.js";

export interface PortableSocket {
  /** Called whenever the ready events may have changed. */
  readonly watchers: Set<() => void>;
  readyEvents(): number;
}

/** Reading pauses with this much unread, which leaves the rest to TCP's own flow control. */
const MOST_UNREAD = 512 * 1024;

/** `node:net` keeps the buffer that it is given, so each write is a copy: at most a segment and its header. */
const BUFFER_BYTES = 256 * 1024 + 64;

/** Fresh memory of that size costs page faults, so a few buffers are kept for reuse. */
const spareBuffers: Buffer[] = [];
const MOST_SPARE_BUFFERS = 8;

/** How long a closed stream goes on offering its pending bytes to a peer that does not read. */
const LINGER_MS = 10_000;

/** As the kernel's backlog does for the native back end. */
const MOST_UNACCEPTED = 4096;

function notify({ watchers }: PortableSocket): void {
  for (const look of watchers) look();
}

export class PortableStream extends FrameStream implements PortableSocket {
  readonly transport = "tcp";
  readonly local: Address;
  readonly remote: Address;
  readonly watchers = new Set<() => void>();

  private readonly chunks: Buffer[] = [];
  /** Bytes already read of the first chunk. */
  private chunkAt = 0;
  private unread = 0;
  private ended = false;
  private closed = false;
  private failure: Error | undefined;

  constructor(
    private readonly socket: net.Socket,
    kernels = portableKernels,
  ) {
    super(kernels);
    this.local = addressOf(socket.localAddress, socket.localPort);
    this.remote = addressOf(socket.remoteAddress, socket.remotePort);
    socket.setNoDelay(true).unref();
    socket.on("data", (chunk: Buffer) => {
      if (this.closed) return;
      this.chunks.push(chunk);
      if ((this.unread += chunk.length) >= MOST_UNREAD) socket.pause();
      notify(this);
    });
    socket.on("end", () => {
      this.ended = true;
      notify(this);
    });
    socket.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code?.startsWith("ERR_SSL_"))
        error.message = `encrypted bytes were changed on their way (${error.code})`;
      this.failure = error;
      notify(this);
    });
  }

  /** Gives up its socket, with the unread bytes put back. */
  detach(): net.Socket {
    const { socket, chunks } = this;
    socket.removeAllListeners("data").pause();
    if (this.failure || this.ended || this.closed) socket.destroy();
    else if (chunks.length > 0) socket.unshift(Buffer.concat(chunks).subarray(this.chunkAt));
    this.forget();
    return socket;
  }

  get pending(): number {
    // Node goes on counting a failed write until a later turn of the event loop.
    return this.closed || this.failure ? 0 : this.socket.writableLength;
  }

  send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number {
    if (this.closed) throw systemError("EBADF", "write");
    if (this.socket.errored) throw this.socket.errored;
    const headBytes = 4 * head.length - headAt;
    const size = Math.min(headBytes + length, BUFFER_BYTES);
    if (size === 0 || this.pending > 0) return 0;

    const pooled = size > Buffer.poolSize >> 1;
    const packed = pooled ? (spareBuffers.pop() ?? Buffer.allocUnsafeSlow(BUFFER_BYTES)) : Buffer.allocUnsafe(size);
    this.kernels.fold(COPY, packed, 0, head, headAt, headBytes);
    foldOperand(this.kernels, COPY, packed, headBytes, body, at, size - headBytes);
    let inUse = pooled;
    const recycle = (): void => {
      if (inUse && spareBuffers.length < MOST_SPARE_BUFFERS) spareBuffers.push(packed);
      inUse = false;
    };
    this.socket.write(packed.subarray(0, size), () => {
      recycle();
      notify(this);
    });
    if (this.socket.errored) throw this.socket.errored as Error;
    if (this.pending === 0) recycle();
    return size;
  }

  /** Whole elements are folded straight out of what has arrived; a split one goes the general way. */
  override receive(
    head: Int32Array,
    headAt: number,
    body: Operand,
    at: number,
    length: number,
    kernel: Kernel,
  ): number | null {
    const headBytes = 4 * head.length - headAt;
    const size = elementBytes(kernel);
    const chunk = this.chunks[0];
    const whole = chunk ? Math.min(length, chunk.length - this.chunkAt - headBytes) & -size : 0;
    if (!chunk || whole <= 0 || this.partial || (chunk.byteOffset + this.chunkAt + headBytes) % size !== 0) {
      return super.receive(head, headAt, body, at, length, kernel);
    }
    this.take(head, headAt, headBytes);
    foldOperand(this.kernels, kernel, body, at, chunk, this.chunkAt, whole);
    this.consume(whole);
    return headBytes + whole;
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null {
    if (this.closed) throw systemError("EBADF", "read");
    const headBytes = 4 * head.length - headAt;
    if (this.unread === 0 && headBytes + length > 0) {
      if (this.ended) return null;
      if (this.failure) throw this.failure;
    }
    return this.take(head, headAt, headBytes) + this.take(body, at, length);
  }

  private take(into: View, at: number, length: number): number {
    const total = Math.min(length, this.unread);
    for (let done = 0; done < total;) {
      const chunk = this.chunks[0]!;
      const size = Math.min(total - done, chunk.length - this.chunkAt);
      this.kernels.fold(COPY, into, at + done, chunk, this.chunkAt, size);
      done += size;
      this.consume(size);
    }
    return total;
  }

  private consume(size: number): void {
    if ((this.unread -= size) < MOST_UNREAD && this.socket.isPaused()) this.socket.resume();
    if ((this.chunkAt += size) < this.chunks[0]!.length) return;
    this.chunks.shift();
    this.chunkAt = 0;
  }

  readyEvents(): number {
    if (this.closed || this.failure) return READABLE | WRITABLE;
    return (this.unread > 0 || this.ended ? READABLE : 0) | (this.pending === 0 ? WRITABLE : 0);
  }

  keepAlive(): void {
    // Node itself sets the interval to 1 s and the probes to 10.
    this.socket.setKeepAlive(true, 5000);
  }

  close(): void {
    if (this.closed) return;
    if (this.pending === 0) return this.destroy();
    const stopTimer = startTimer({ timeout: LINGER_MS, ref: false }, () => this.socket.destroy());
    this.socket.once("close", stopTimer).destroySoon();
    this.forget();
  }

  override destroy(): void {
    this.socket.destroy();
    this.forget();
  }

  private forget(): void {
    this.closed = true;
    this.chunks.length = 0;
    notify(this);
  }
}

/** With no descriptor free, Node closes new connections and reports nothing. This fails as accept(2) would. */
function checkForDescriptor(): void {
  try {
    closeSync(openSync(devNull, "r"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EMFILE" || code === "ENFILE") throw systemError(code, "accept");
  }
}

export class PortableServer implements Server<PortableStream>, PortableSocket {
  readonly host: string;
  readonly port: number;
  readonly watchers = new Set<() => void>();

  private readonly waiting: PortableStream[] = [];
  private closed = false;
  private failure: Error | undefined;

  constructor(private readonly server: net.Server) {
    const { address, port } = server.address() as net.AddressInfo;
    ({ host: this.host, port: this.port } = addressOf(address, port));
    server.unref();
    server.on("connection", (socket) => {
      if (this.waiting.length >= MOST_UNACCEPTED) return void socket.destroy();
      this.waiting.push(new PortableStream(socket));
      notify(this);
    });
    server.on("error", (error) => {
      this.failure = error;
      notify(this);
    });
  }

  accept(): PortableStream | undefined {
    if (this.closed) throw systemError("EBADF", "accept");
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    if (this.waiting.length === 0) checkForDescriptor();
    return this.waiting.shift();
  }

  readyEvents(): number {
    if (this.closed) return READABLE | WRITABLE;
    return this.failure || this.waiting.length > 0 ? READABLE : 0;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.server.close();
    for (const stream of this.waiting.splice(0)) stream.close();
    notify(this);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }
}
