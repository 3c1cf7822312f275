/** One end of a fake TCP connection: short reads and writes, a small buffer, delay, and TCP's ways of ending. */

import { type Address, READABLE, WRITABLE } from "@silvic/sys";
import { COPY, foldOperand, FrameStream, type Operand, systemError, type View } from "@silvic/sys/internal";
import type { Machine } from "./machine.js";

/** Where a hello says what its connection is for, and the kinds that carry notices and frames. */
const [PURPOSE_AT, CONTROL_KIND, FRAME_KINDS] = [20, 3, [4, 5, 6]];

/** 5 s of silence, and 10 probes a second apart. */
export const [IDLE_MS, KEEPALIVE_MS] = [5000, 15_000];

export class FakeStream extends FrameStream {
  readonly transport = "tcp";
  readonly watchers = new Set<() => void>();
  peer!: FakeStream;
  closed = false;
  dialled = false;
  /** Whether it is a link for frames, as far as its hello has shown. */
  carriesFrames = false;
  /** Nothing that it sends arrives any more. */
  stalled = false;

  private readonly inbox: Uint8Array[] = [];
  /** Bytes written and not yet read. */
  private outstanding = 0;
  /** Those of them that are still in the process. */
  private held = 0;
  private readonly opening: number[] = [];
  private lastArrival = 0;
  private ended = false;
  private error: "ECONNRESET" | "ETIMEDOUT" | undefined;
  private keptAlive = false;

  constructor(
    readonly machine: Machine,
    readonly local: Address,
    readonly remote: Address,
  ) {
    super(machine.kernels);
  }

  /** What the connection is for, by its number in a hello, once that has been written. */
  get kind(): number | undefined {
    return (this.dialled ? this : this.peer).opening[PURPOSE_AT];
  }

  get pending(): number {
    return this.closed || this.error ? 0 : this.held;
  }

  send(head: Int32Array, headAt: number, body: Operand, at: number, length: number): number {
    if (this.closed) throw systemError("EBADF", "write");
    if (this.machine.frozen) return 0;
    if (this.error) throw systemError("EPIPE", "write");
    if (!(this.readyEvents() & WRITABLE)) return 0;
    const headBytes = head.byteLength - headAt;
    const size = this.machine.allow(this, this.shorten(Math.min(headBytes + length, this.capacity - this.outstanding)));
    if (size === 0) return 0;

    const bytes = new Uint8Array(size);
    this.kernels.fold(COPY, bytes, 0, head, headAt, Math.min(size, headBytes));
    if (size > headBytes) foldOperand(this.kernels, COPY, bytes, headBytes, body, at, size - headBytes);
    this.notePurpose(bytes);
    if (this.kind === CONTROL_KIND && !this.dialled) this.machine.controlBytes += size;
    this.outstanding += size;
    const depart = (): void => this.travel(() => this.peer.arrive(bytes));
    if (!this.carriesFrames || !this.machine.holdsWrites) depart();
    else {
      // As on the portable back end: the bytes are still in the process, and die with it.
      this.held = size;
      this.machine.cluster.clock.after(0, () => {
        if (this.closed) return;
        this.held = 0;
        depart();
        this.changed();
      });
    }
    this.machine.wrote();
    return size;
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null {
    if (this.closed) throw systemError("EBADF", "read");
    if (this.machine.frozen) return 0;
    const [chunk] = this.inbox;
    if (!chunk) {
      if (this.error && !this.ended) throw systemError(this.error, "read");
      return this.ended ? null : 0;
    }
    const headBytes = head.byteLength - headAt;
    const size = this.shorten(Math.min(chunk.length, headBytes + length));
    this.kernels.fold(COPY, head, headAt, chunk, 0, Math.min(size, headBytes));
    if (size > headBytes) this.kernels.fold(COPY, body, at, chunk, headBytes, size - headBytes);
    if (size === chunk.length) this.inbox.shift();
    else this.inbox[0] = chunk.subarray(size);
    this.peer.outstanding -= size;
    this.peer.changed();
    return size;
  }

  readyEvents(): number {
    if (this.closed || this.error) return READABLE | WRITABLE;
    const room = this.pending === 0 && this.outstanding < this.capacity;
    return (this.inbox.length > 0 || this.ended ? READABLE : 0) | (room ? WRITABLE : 0);
  }

  keepAlive(): void {
    this.keptAlive = true;
    if (this.stalled) this.cut();
  }

  close(resetting = false): void {
    if (this.closed) return;
    if (this.machine.frozen && !this.machine.dead) return this.machine.whenAwake(() => this.close());
    this.closed = true;
    this.machine.sockets.delete(this);
    // Closing on unread bytes resets the connection, and what was still unsent is lost.
    if (resetting || this.error || this.inbox.length > 0) this.resetPeer();
    else this.travel(() => ((this.peer.ended = true), this.peer.changed()));
    this.changed();
  }

  fail(error: "ECONNRESET" | "ETIMEDOUT"): void {
    this.error ??= error;
    this.changed();
  }

  /** No packet arrives from now on. Only keepalive finds that out, unless a reset comes within `resetMs`. */
  cut(resetMs?: number): void {
    const { clock, random } = this.machine.cluster;
    this.stalled = true;
    if (resetMs) clock.after(random.size(resetMs), () => this.fail("ECONNRESET"));
    else if (this.keptAlive) clock.after(KEEPALIVE_MS, () => this.fail("ETIMEDOUT"));
  }

  private get capacity(): number {
    return this.carriesFrames ? this.machine.cluster.linkBuffer : 256 * 1024;
  }

  private shorten(size: number): number {
    const { random, choppiness } = this.machine.cluster;
    return size > 1 && random.chance(choppiness) ? 1 + random.below(size) : size;
  }

  private notePurpose(bytes: Uint8Array): void {
    if (this.opening.length > PURPOSE_AT) return;
    this.opening.push(...bytes.subarray(0, PURPOSE_AT + 1));
    if (this.peer.opening.length === 0 && FRAME_KINDS.includes(this.opening[PURPOSE_AT]!)) {
      this.carriesFrames = this.peer.carriesFrames = true;
    }
  }

  private resetPeer(): void {
    this.machine.cluster.clock.after(this.machine.cluster.delay(), () => this.stalled || this.peer.fail("ECONNRESET"));
  }

  /** Things arrive in the order in which they left. */
  private travel(arrive: () => void): void {
    if (this.stalled) return;
    const { clock } = this.machine.cluster;
    this.lastArrival = Math.max(this.lastArrival, clock.now + this.machine.cluster.delay());
    clock.after(this.lastArrival - clock.now - 0.01, arrive);
  }

  private arrive(bytes: Uint8Array): void {
    if (this.closed) return this.resetPeer();
    if (!this.error) this.inbox.push(bytes);
    this.changed();
  }

  private changed(): void {
    for (const look of this.watchers) look();
  }
}
