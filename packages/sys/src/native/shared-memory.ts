/**
 * Agreeing on shared memory, by proof. One end makes anonymous memory, writes a nonce into it and sends a ticket. The
 * other opens the maker's descriptor through /proc, finds the nonce, and writes it back. Nothing is ever in a file
 * system, so nothing is left after SIGKILL, and the size of /dev/shm does not matter.
 */

import { randomBytes } from "node:crypto";
import { readlinkSync } from "node:fs";
import type { MemoryEnd, MemoryOffer, SharedMemory } from "../network.js";
import type { Addon } from "./addon.js";
import type { Descriptor } from "./descriptor.js";
import { MEMORY_BYTES, SharedStream } from "./shared-stream.js";
import type { NativeStream } from "./tcp.js";

/** A ticket is the maker's process id and descriptor, then the nonce. */
const NONCE_BYTES = 16;
const TICKET_BYTES = 8 + NONCE_BYTES;

export function sharedMemoryOf(addon: Addon, own: (fd: number) => Descriptor): SharedMemory {
  function endOf(memory: ArrayBuffer, side: 0 | 1, file: Descriptor): MemoryEnd {
    let held = true;
    function letGo(): boolean {
      file.close();
      const was = held;
      held = false;
      return was;
    }
    return {
      attach(socket) {
        letGo();
        return new SharedStream(socket as NativeStream, memory, side);
      },
      release() {
        if (letGo()) addon.unmapMemory(memory);
      },
    };
  }

  return {
    offer(): MemoryOffer | undefined {
      const fd = addon.createMemory(MEMORY_BYTES);
      if (fd < 0) return undefined;
      const file = own(fd);
      const memory = addon.mapMemory(fd, MEMORY_BYTES);
      if (!memory) return void file.close();
      const ticket = randomBytes(TICKET_BYTES);
      ticket.writeUInt32LE(process.pid, 0);
      ticket.writeUInt32LE(fd, 4);
      const nonce = ticket.subarray(8);
      new Uint8Array(memory).set(nonce);
      const taken = (): boolean => nonce.equals(new Uint8Array(memory, NONCE_BYTES, NONCE_BYTES));
      return { ...endOf(memory, 0, file), ticket, taken };
    },

    take(bytes: Uint8Array): MemoryEnd | undefined {
      if (bytes.length !== TICKET_BYTES) return undefined;
      const ticket = Buffer.from(bytes);
      const path = `/proc/${ticket.readUInt32LE(0)}/fd/${ticket.readUInt32LE(4)}`;
      const fd = isOurMemory(path) ? addon.openMemory(path) : -1;
      if (fd < 0) return undefined;
      const file = own(fd);
      const memory = addon.mapMemory(fd, MEMORY_BYTES);
      file.close();
      if (!memory) return undefined;
      const nonce = ticket.subarray(8);
      if (!nonce.equals(new Uint8Array(memory, 0, NONCE_BYTES))) return void addon.unmapMemory(memory);
      new Uint8Array(memory).set(nonce, NONCE_BYTES);
      return endOf(memory, 1, file);
    },
  };
}

/** From another host the ticket names an unrelated descriptor, perhaps a device that must not be opened. */
function isOurMemory(path: string): boolean {
  try {
    return readlinkSync(path).startsWith("/memfd:silvic ");
  } catch {
    return false;
  }
}
