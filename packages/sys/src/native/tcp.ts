/** TCP servers and streams on the addon's descriptors. */

import { constants } from "node:os";
import { systemError } from "../errors.js";
import { COPY, type Kernel, type View } from "../kernels.js";
import type { Address, Server } from "../network.js";
import { foldOperand, isView, type Operand, type ViewList } from "../operand.js";
import { FrameStream, STAGING } from "../stream.js";
import { type Descriptor, type Pollable, WOULD_BLOCK } from "./descriptor.js";

/** Below this, copying the arrays of a list together costs less than a system call for each. */
const OWN_CALL_BYTES = 96 * 1024;

export class NativeStream extends FrameStream implements Pollable {
  readonly pending = 0;
  readonly transport = "tcp";
  readonly local: Address;
  readonly remote: Address;
  /** The kernel reports an error only once, and an end after that. */
  private failure = 0;

  constructor(readonly descriptor: Descriptor) {
    super(descriptor.addon);
    this.local = descriptor.address("local");
    this.remote = descriptor.address("remote");
  }

  send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number {
    if (!isView(body)) return this.sendList(head, headAt, body, at, length);
    const { descriptor } = this;
    const sent = descriptor.addon.send(
      descriptor.open("write"),
      head,
      headAt,
      4 * head.length - headAt,
      body,
      at,
      length,
    );
    if (sent >= 0) return sent;
    if (sent === WOULD_BLOCK) return 0;
    throw systemError(sent, "write");
  }

  private sendList(head: Int32Array, headAt: number, list: ViewList, at: number, length: number): number {
    const { view, viewAt, size } = list.locate(at);
    if (size >= Math.min(length, OWN_CALL_BYTES)) return this.send(head, headAt, view, viewAt, Math.min(size, length));
    const staged = Math.min(length, STAGING.length);
    foldOperand(this.kernels, COPY, STAGING, 0, list, at, staged);
    return this.send(head, headAt, STAGING, 0, staged);
  }

  override receive(
    head: Int32Array,
    headAt: number,
    body: Operand,
    at: number,
    length: number,
    kernel: Kernel,
  ): number | null {
    if (kernel === COPY && !isView(body)) {
      const { view, viewAt, size } = body.locate(at);
      if (size >= OWN_CALL_BYTES) return this.fill(head, headAt, view, viewAt, Math.min(size, length));
    }
    return super.receive(head, headAt, body, at, length, kernel);
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null {
    const fd = this.descriptor.open("read");
    const headBytes = 4 * head.length - headAt;
    if (headBytes + length === 0) return 0;
    const got = this.failure || this.descriptor.addon.receive(fd, head, headAt, headBytes, body, at, length);
    if (got > 0) return got;
    if (got === WOULD_BLOCK) return 0;
    if (got === 0) return null;
    throw systemError((this.failure = got), "read");
  }

  override backlog(): number | undefined {
    return this.descriptor.backlog();
  }

  override traffic(direction: "written" | "read"): number {
    return super.traffic(direction) + this.descriptor.traffic(direction);
  }

  keepAlive(): void {
    // It fails only on a connection that has gone, which the next read reports.
    this.descriptor.addon.keepAlive(this.descriptor.open("setsockopt"), 5, 1, 10);
  }

  close(): void {
    this.descriptor.close();
  }

  prepare(events: number): number {
    return events;
  }

  conclude(_events: number, seen: number): number {
    return seen;
  }
}

export class NativeServer implements Server<NativeStream>, Pollable {
  readonly host: string;
  readonly port: number;

  constructor(
    readonly descriptor: Descriptor,
    private readonly own: (fd: number) => Descriptor,
  ) {
    ({ host: this.host, port: this.port } = descriptor.address("local"));
  }

  accept(): NativeStream | undefined {
    const fd = this.descriptor.addon.accept(this.descriptor.open("accept"));
    if (fd >= 0) return new NativeStream(this.own(fd));
    if (fd === WOULD_BLOCK || fd === -constants.errno.ECONNABORTED) return undefined;
    throw systemError(fd, "accept");
  }

  close(): void {
    this.descriptor.close();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }

  prepare(events: number): number {
    return events;
  }

  conclude(_events: number, seen: number): number {
    return seen;
  }
}
