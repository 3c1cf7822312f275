/** A socket whose bytes go through memory that both ends have mapped. `addon/shared.c` has the layout and the doorbell. */

import { COPY, type View } from "../kernels.js";
import { type Address, READABLE } from "../network.js";
import type { Operand } from "../operand.js";
import { FrameStream } from "../stream.js";
import type { Descriptor, Pollable } from "./descriptor.js";
import type { NativeStream } from "./tcp.js";

/** What the addon does before it says which events are ready. */
const [NOTHING, ASK_FOR_BELL, ANSWER_BELL] = [0, 1, 2];

export class SharedStream extends FrameStream implements Pollable {
  readonly pending = 0;
  readonly transport = "shm";
  readonly local: Address;
  readonly remote: Address;
  readonly descriptor: Descriptor;

  /** The memory has been attached to the socket's descriptor. */
  constructor(private readonly socket: NativeStream) {
    super(socket.descriptor.addon);
    ({ local: this.local, remote: this.remote, descriptor: this.descriptor } = socket);
  }

  send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number {
    return this.socket.send(head, headAt, body, at, length);
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null {
    return this.socket.receive(head, headAt, body, at, length, COPY);
  }

  prepare(events: number): number {
    return events === 0 || this.ready(events, ASK_FOR_BELL) !== 0 ? 0 : READABLE;
  }

  conclude(events: number, seen: number): number {
    if (seen === 0) return this.ready(events, NOTHING);
    // Another wait may be waiting for this very byte.
    this.descriptor.changed();
    return this.ready(events, ANSWER_BELL);
  }

  override backlog(): number | undefined {
    return this.descriptor.backlog();
  }

  override traffic(direction: "written" | "read"): number {
    return super.traffic(direction) + this.descriptor.traffic(direction);
  }

  keepAlive(): void {
    this.socket.keepAlive();
  }

  close(): void {
    this.socket.close();
  }

  private ready(events: number, first: number): number {
    return this.descriptor.addon.memoryReady(this.descriptor.fd, events, first);
  }
}
