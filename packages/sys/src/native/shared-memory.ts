/**
 * Agreeing on shared memory, by proof. One end makes anonymous memory, writes a nonce into it and sends a ticket. The
 * other opens the maker's descriptor through /proc, finds the nonce, and writes it back. Nothing is ever in a file
 * system, so nothing is left after SIGKILL, and the size of /dev/shm does not matter.
 */

import { randomBytes } from "node:crypto";
import { readlinkSync, readSync, writeSync } from "node:fs";
import type { MemoryEnd, MemoryOffer, SharedMemory } from "../network.js";
import type { Addon } from "./addon.js";
import type { Descriptor } from "./descriptor.js";
import { SharedStream } from "./shared-stream.js";
import type { NativeStream } from "./tcp.js";

/** A ticket is the maker's process id and descriptor, then the nonce. */
const NONCE_BYTES = 16;
const TICKET_BYTES = 8 + NONCE_BYTES;

export function sharedMemoryOf(addon: Addon, own: (fd: number) => Descriptor): SharedMemory {
  function endOf(file: Descriptor, side: 0 | 1): MemoryEnd {
    return {
      attach(socket) {
        try {
          addon.attachMemory((socket as NativeStream).descriptor.open("write"), file.fd, side);
        } finally {
          file.close();
        }
        return new SharedStream(socket as NativeStream);
      },
      release: () => file.close(),
    };
  }

  return {
    offer(): MemoryOffer | undefined {
      const fd = addon.createMemory();
      if (fd < 0) return undefined;
      const ticket = randomBytes(TICKET_BYTES);
      ticket.writeUInt32LE(process.pid, 0);
      ticket.writeUInt32LE(fd, 4);
      const nonce = ticket.subarray(8);
      writeSync(fd, nonce, 0, NONCE_BYTES, 0);
      return { ...endOf(own(fd), 0), ticket, taken: () => holds(fd, NONCE_BYTES, nonce) };
    },

    take(bytes: Uint8Array): MemoryEnd | undefined {
      if (bytes.length !== TICKET_BYTES) return undefined;
      const ticket = Buffer.from(bytes);
      const path = `/proc/${ticket.readUInt32LE(0)}/fd/${ticket.readUInt32LE(4)}`;
      const fd = isOurMemory(path) ? addon.openMemory(path) : -1;
      if (fd < 0) return undefined;
      const [file, nonce] = [own(fd), ticket.subarray(8)];
      if (!holds(fd, 0, nonce)) return void file.close();
      writeSync(fd, nonce, 0, NONCE_BYTES, NONCE_BYTES);
      return endOf(file, 1);
    },
  };
}

function holds(fd: number, at: number, nonce: Buffer): boolean {
  const found = Buffer.alloc(NONCE_BYTES);
  readSync(fd, found, 0, NONCE_BYTES, at);
  return found.equals(nonce);
}

/** From another host the ticket names an unrelated descriptor, perhaps a device that must not be opened. */
function isOurMemory(path: string): boolean {
  try {
    return readlinkSync(path).startsWith("/memfd:silvic ");
  } catch {
    return false;
  }
}
