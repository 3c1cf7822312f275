/**
 * A stream through memory that two processes have mapped: for each direction, a ring of slots with one writer and one
 * reader. A slot's first word is stored last and loaded first, atomically, which orders the rest on any processor.
 * That word, a frame's header and a small payload share a cache line.
 *
 * An end that is about to sleep says so in the memory, and the other then rings a doorbell: one byte on the socket
 * that the stream began as. That socket's end is also how a dead peer is noticed.
 */

import { systemError } from "../errors.js";
import { COPY, elementBytes, type Kernel, type View } from "../kernels.js";
import { type Address, READABLE, WRITABLE } from "../network.js";
import type { Region } from "../region.js";
import { FrameStream } from "../stream.js";
import type { Descriptor, Pollable } from "./descriptor.js";
import { Mapped } from "./mapped.js";
import type { NativeStream } from "./tcp.js";

/** A power of two. With SLOT_BODY, small enough that both directions stay in a core's own cache. */
const SLOTS = 4;
const SLOT_BODY = 64 * 1024;

/** Within a slot: its number, the lengths of head and body, the head, and the body at one of two places. */
const [HEAD_AT, HEAD_ROOM, SMALL_BODY_AT, LINE] = [8, 32, 40, 64];
const SLOT_BYTES = LINE + SLOT_BODY;

/** Within a ring, as word indices, 128 bytes apart because processors fetch cache lines in pairs. */
const [FREED, READER_SLEEPS, WRITER_SLEEPS, FIRST_SLOT] = [0, 32, 64, 96];
const RING_BYTES = 4 * FIRST_SLOT + SLOTS * SLOT_BYTES;

/** The memory opens with a space for the two ends' proofs. */
const PROOF_BYTES = 128;
export const MEMORY_BYTES = PROOF_BYTES + 2 * RING_BYTES;

const BELL = new Uint8Array(64);

export class SharedStream extends FrameStream implements Pollable {
  readonly pending = 0;
  readonly transport = "shm";
  readonly local: Address;
  readonly remote: Address;
  readonly descriptor: Descriptor;

  private readonly words: Int32Array;
  private readonly mapped: Mapped;
  /** Word indices of the two rings. */
  private readonly outgoing: number;
  private readonly incoming: number;
  /** Counts of slots, which wrap. `freed` is the peer's count as last seen. */
  private written = 0;
  private freed = 0;
  private taken = 0;
  /** Bytes already read of the slot at `taken`. */
  private slotAt = 0;
  private peerGone = false;

  constructor(
    private readonly socket: NativeStream,
    private readonly memory: ArrayBuffer,
    side: 0 | 1,
  ) {
    super(socket.descriptor.addon);
    ({ local: this.local, remote: this.remote, descriptor: this.descriptor } = socket);
    this.words = new Int32Array(memory);
    this.mapped = new Mapped(memory, this.kernels);
    this.outgoing = (PROOF_BYTES + side * RING_BYTES) / 4;
    this.incoming = (PROOF_BYTES + (1 - side) * RING_BYTES) / 4;
  }

  send(head: Int32Array, headAt: number, body: Region, at: number, length: number): number {
    this.descriptor.open("write");
    if (this.peerGone) throw systemError("EPIPE", "write");
    const { words } = this;
    // A head is taken whole or not at all, so `headAt` is never inside it.
    let headBytes = 4 * head.length - headAt;
    let sent = 0;
    let done = 0;
    while ((headBytes > 0 || done < length) && this.hasRoom()) {
      const slot = slotIndex(this.outgoing, this.written);
      const size = Math.min(length - done, SLOT_BODY);
      if (size > 0) this.mapped.put(4 * slot + bodyAt(size), body, at + done, size);
      for (let word = 0; word < headBytes >> 2; word++) words[slot + HEAD_AT / 4 + word] = head[word]!;
      words[slot + 1] = headBytes | (size << 8);
      Atomics.store(words, slot, (this.written = (this.written + 1) | 0));
      this.wake(this.outgoing + READER_SLEEPS);
      sent += headBytes + size;
      done += size;
      headBytes = 0;
    }
    return sent;
  }

  override receive(
    head: Int32Array,
    headAt: number,
    body: Region,
    at: number,
    length: number,
    kernel: Kernel,
  ): number | null {
    this.descriptor.open("read");
    const { words } = this;
    const wanted = 4 * head.length - headAt + length;
    let got = 0;
    while (got < wanted && this.hasData()) {
      const slot = slotIndex(this.incoming, this.taken);
      const slotHead = Math.min(words[slot + 1]! & 0xff, HEAD_ROOM);
      const slotBody = Math.min(words[slot + 1]! >>> 8, SLOT_BODY);
      const inHead = this.slotAt < slotHead;
      const from = 4 * slot + (inHead ? HEAD_AT + this.slotAt : bodyAt(slotBody) + this.slotAt - slotHead);
      let size = (inHead ? slotHead : slotHead + slotBody) - this.slotAt;

      const headLeft = wanted - length - got;
      if (headLeft > 0) {
        size = Math.min(size, headLeft);
        if (size === HEAD_ROOM && from % 4 === 0)
          for (let word = 0; word < 8; word++) head[word] = words[from / 4 + word]!;
        else this.kernels.fold(COPY, head, headAt + got, this.mapped.bytes, from, size);
      } else {
        size = Math.min(size, wanted - got);
        // Only a writer that split an element gets here; the general way copes with that.
        if (kernel !== COPY && (this.partial || size % elementBytes(kernel) !== 0)) {
          return got > 0 ? got : super.receive(head, headAt, body, at, length, kernel);
        }
        this.mapped.fold(kernel, body, at - headLeft, from, size);
      }
      got += size;
      if ((this.slotAt += size) < slotHead + slotBody) continue;
      this.slotAt = 0;
      Atomics.store(words, this.incoming + FREED, (this.taken = (this.taken + 1) | 0));
      this.wake(this.incoming + WRITER_SLEEPS);
    }
    return got === 0 && wanted > 0 && this.peerGone ? null : got;
  }

  protected fill(head: Int32Array, headAt: number, body: View, at: number, length: number): number | null {
    return this.receive(head, headAt, body, at, length, COPY);
  }

  prepare(events: number): number {
    if (this.readyEvents(events) !== 0) return 0;
    if (events & READABLE) Atomics.store(this.words, this.incoming + READER_SLEEPS, 1);
    if (events & WRITABLE) Atomics.store(this.words, this.outgoing + WRITER_SLEEPS, 1);
    // The peer may have moved just before it could see the flag.
    return events === 0 || this.readyEvents(events) !== 0 ? 0 : READABLE;
  }

  conclude(events: number, seen: number): number {
    if (seen !== 0) this.answerBell();
    return this.readyEvents(events);
  }

  keepAlive(): void {
    this.socket.keepAlive();
  }

  close(): void {
    if (this.descriptor.fd < 0) return;
    this.socket.close();
    this.descriptor.addon.unmapMemory(this.memory);
  }

  private readyEvents(events: number): number {
    if (this.peerGone) return events;
    return (events & READABLE && this.hasData() ? READABLE : 0) | (events & WRITABLE && this.hasRoom() ? WRITABLE : 0);
  }

  private hasData(): boolean {
    return Atomics.load(this.words, slotIndex(this.incoming, this.taken)) === ((this.taken + 1) | 0);
  }

  private hasRoom(): boolean {
    if (((this.written - this.freed) | 0) < SLOTS) return true;
    this.freed = Atomics.load(this.words, this.outgoing + FREED);
    return ((this.written - this.freed) | 0) < SLOTS;
  }

  private wake(flag: number): void {
    if (Atomics.load(this.words, flag) === 0) return;
    Atomics.store(this.words, flag, 0);
    try {
      this.socket.write(BELL, 0, 1);
    } catch {
      // The peer has gone. That is for `answerBell` to find, after what it wrote has been read.
    }
  }

  private answerBell(): void {
    try {
      this.peerGone = this.socket.read(BELL) === null;
    } catch {
      this.peerGone = true;
    }
    // The watcher may be waiting for this very byte on behalf of someone else.
    this.descriptor.changed();
  }
}

function slotIndex(ring: number, count: number): number {
  return ring + FIRST_SLOT + (count & (SLOTS - 1)) * (SLOT_BYTES / 4);
}

function bodyAt(size: number): number {
  return size <= LINE - SMALL_BODY_AT ? SMALL_BODY_AT : LINE;
}
