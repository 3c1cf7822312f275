/**
 * Agreeing on a SharedArrayBuffer. The dialler opens a BroadcastChannel named after a nonce, and sends a ticket. An
 * acceptor that has the same id, and so is in the same process, makes the memory and posts it there before it answers.
 * A post is queued at once, so the dialler has the memory by the time of the answer, or else there is none.
 */

import { randomBytes } from "node:crypto";
import { BroadcastChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Kernels } from "../kernels.js";
import { MEMORY_VERSION, versionOf } from "../native/shared-memory.js";
import type { LinkMemory, MemoryEnd, MemoryOffer } from "../network.js";
import type { PortableStream } from "../portable/tcp.js";
import { LINK_BYTES, ThreadStream } from "./stream.js";

/** A ticket is the version, the id, then the nonce. The addon's memory declines it, for its length. */
const [ID_AT, NONCE_AT, TICKET_BYTES] = [4, 20, 36];

/** A new id, for threads of this process that are to share memory. It must never reach another process. */
export function newThreadsId(): string {
  return randomBytes(NONCE_AT - ID_AT).toString("hex");
}

export function threadMemoryOf(id: string, kernels: Kernels): LinkMemory {
  function offer(): MemoryOffer {
    const ticket = randomBytes(TICKET_BYTES);
    ticket.writeUInt32LE(MEMORY_VERSION);
    ticket.write(id, ID_AT, "hex");
    const channel = channelFor(ticket);
    let memory: SharedArrayBuffer | undefined;
    // The event loop may deliver the post before the answer has been read.
    channel.onmessage = (event) => (memory = (event as { data: SharedArrayBuffer }).data);
    channel.unref();
    const received = (): SharedArrayBuffer | undefined =>
      (memory ??= receiveMessageOnPort(channel as unknown as MessagePort)?.message as SharedArrayBuffer | undefined);
    return {
      ticket,
      taken: () => received() !== undefined,
      attach: (socket) => new ThreadStream(socket as PortableStream, kernels, received()!, 0),
      release: () => channel.close(),
    };
  }

  function take(bytes: Uint8Array): MemoryEnd | undefined {
    const ticket = Buffer.from(bytes);
    if (ticket.length !== TICKET_BYTES || ticket.toString("hex", ID_AT, NONCE_AT) !== id) return undefined;
    const channel = channelFor(ticket);
    try {
      const memory = new SharedArrayBuffer(LINK_BYTES);
      channel.postMessage(memory);
      return { attach: (socket) => new ThreadStream(socket as PortableStream, kernels, memory, 1), release() {} };
    } catch {
      // There is no memory to be had, so nothing was posted, and both ends stay on TCP.
      return undefined;
    } finally {
      channel.close();
    }
  }

  return { version: MEMORY_VERSION, versionOf, offer, take };
}

function channelFor(ticket: Buffer): BroadcastChannel {
  return new BroadcastChannel(`silvic ${ticket.toString("hex", NONCE_AT)}`);
}
