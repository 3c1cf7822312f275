/**
 * How the two ends of a link between threads wake each other. An end says in shared memory which events it waits for,
 * and then looks for them once more. Its peer makes an event happen, and then reads what was said. So one of the two
 * always sees the other, and a peer that nobody waits for makes no system call.
 */

import type { PortableStream } from "../portable/tcp.js";

/** Each end has a cache line, with the events that it waits for in `Atomics.wait`, and those on its event loop. */
const [IN_PLACE, ON_LOOP] = [0, 1];
const END_BYTES = 128;
export const DOORBELL_BYTES = 2 * END_BYTES;

/** What goes over the socket. The bytes mean nothing. */
const RINGS = new Uint8Array(64);

export class Doorbell {
  /** Whether the socket has ended or failed. A peer that closes with a byte unread resets it, so the two are the same. */
  ended = false;

  private readonly own: Int32Array;
  private readonly peers: Int32Array;
  /** Whether the socket has yet to take a byte. */
  private owed = false;

  constructor(
    private readonly socket: PortableStream,
    memory: SharedArrayBuffer,
    side: 0 | 1,
  ) {
    this.own = new Int32Array(memory, side * END_BYTES, 2);
    this.peers = new Int32Array(memory, (1 - side) * END_BYTES, 2);
    // It is the socket's first watcher, so each wait finds `ended` up to date.
    socket.watchers.add(() => this.answer());
    this.answer();
  }

  /** Asks for one byte on the socket when any of these events happens. The caller must look for them afterwards. */
  ask(events: number): void {
    Atomics.or(this.own, ON_LOOP, events);
  }

  /** Blocks the thread until one of these events happens, unless `source` has one ready. It may return early. */
  block(source: { ready(events: number): number }, events: number, milliseconds: number): void {
    Atomics.store(this.own, IN_PLACE, events);
    if (source.ready(events) === 0) Atomics.wait(this.own, IN_PLACE, events, milliseconds);
    Atomics.store(this.own, IN_PLACE, 0);
  }

  /** Wakes the peer, if it waits for this event. */
  ring(event: number): void {
    const { peers } = this;
    if (Atomics.load(peers, IN_PLACE) & event) {
      // A peer that is about to block finds the word changed, and does not.
      Atomics.store(peers, IN_PLACE, 0);
      Atomics.notify(peers, IN_PLACE);
    }
    if (Atomics.load(peers, ON_LOOP) & event) {
      Atomics.and(peers, ON_LOOP, ~event);
      this.write();
    }
  }

  private write(): void {
    try {
      this.owed = this.socket.write(RINGS, 0, 1) === 0;
    } catch {
      // The peer has gone, which reading the socket will show.
      this.owed = false;
    }
  }

  private answer(): void {
    if (this.owed) this.write();
    try {
      let got;
      do got = this.socket.read(RINGS);
      while (got);
      this.ended = got === null;
    } catch {
      this.ended = true;
    }
  }
}
