/**
 * Agreeing on shared memory, by proof. One end makes anonymous memory, writes a nonce into it and sends a ticket. The
 * other opens the maker's descriptor through /proc, finds the nonce, and writes it back. Nothing is ever in a file
 * system, so nothing is left after SIGKILL, and the size of /dev/shm does not matter.
 */

import { randomBytes } from "node:crypto";
import { readlinkSync, readSync, writeSync } from "node:fs";
import { systemError } from "../errors.js";
import type { ArrayMemory, MemoryEnd, SharedMemory } from "../network.js";
import type { Addon } from "./addon.js";
import type { Descriptor } from "./descriptor.js";
import { mapping } from "./mappings.js";
import { SharedStream } from "./shared-stream.js";
import type { NativeStream } from "./tcp.js";

/** Of a link's memory, as `addon/shared.c` lays it out, and of an array's, as this file does. */
export const MEMORY_VERSION = 1;

/** A ticket is the version, the maker's process id and descriptor, then the nonce. */
const NONCE_BYTES = 16;
export const TICKET_BYTES = 12 + NONCE_BYTES;

/** An array is followed, from the next page of any system, by the nonce and a word for its owner's use. */
const [LARGEST_PAGE, TRAILER_BYTES] = [65_536, NONCE_BYTES + 4];
const trailerAt = (bytes: number): number => Math.ceil(bytes / LARGEST_PAGE) * LARGEST_PAGE;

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

  function arrayOf(file: Descriptor, bytes: number, ticket: Uint8Array): ArrayMemory {
    function map(offset: number, length: number, copyOnWrite: boolean): ArrayBuffer {
      const buffer = mapping(addon, () => addon.mapMemory(file.open("mmap"), offset, length, copyOnWrite ? 1 : 0));
      if (typeof buffer !== "object") throw systemError(buffer, "mmap");
      return buffer;
    }
    return {
      ticket,
      map: (copyOnWrite = false) => map(0, bytes, copyOnWrite),
      mapWord: () => new Int32Array(map(trailerAt(bytes), TRAILER_BYTES, false), NONCE_BYTES),
      release: () => file.close(),
    };
  }

  function ticketFor({ fd }: Descriptor, nonceAt: number): Buffer {
    const ticket = randomBytes(TICKET_BYTES);
    [MEMORY_VERSION, process.pid, fd].forEach((word, at) => ticket.writeUInt32LE(word, 4 * at));
    writeSync(fd, nonceOf(ticket), 0, NONCE_BYTES, nonceAt);
    return ticket;
  }

  /** Takes the descriptor over, and gives what `use` makes of it. If a system call fails, it is closed. */
  function using<T>(fd: number, use: (file: Descriptor) => T | undefined): T | undefined {
    if (fd < 0) return undefined;
    const file = own(fd);
    try {
      return use(file) ?? void file.close();
    } catch {
      return void file.close();
    }
  }

  function open<T>(bytes: Uint8Array, nonceAt: number, forLink: 0 | 1, use: (file: Descriptor) => T): T | undefined {
    if (bytes.length !== TICKET_BYTES || versionOf(bytes) !== MEMORY_VERSION) return undefined;
    const ticket = Buffer.from(bytes);
    const path = `/proc/${ticket.readUInt32LE(4)}/fd/${ticket.readUInt32LE(8)}`;
    const fd = isOurMemory(path) ? addon.openMemory(path, forLink) : -1;
    return using(fd, (file) => (holds(fd, nonceAt, nonceOf(ticket)) ? use(file) : undefined));
  }

  return {
    version: MEMORY_VERSION,
    versionOf,

    offer: () =>
      using(addon.createMemory(0, 0), (file) => {
        const ticket = ticketFor(file, 0);
        return { ...endOf(file, 0), ticket, taken: () => holds(file.fd, NONCE_BYTES, nonceOf(ticket)) };
      }),

    take: (ticket) =>
      open(ticket, 0, 1, (file) => {
        writeSync(file.fd, nonceOf(ticket), 0, NONCE_BYTES, NONCE_BYTES);
        return endOf(file, 1);
      }),

    createArray: (bytes) =>
      using(addon.createMemory(trailerAt(bytes) + TRAILER_BYTES, bytes), (file) =>
        arrayOf(file, bytes, ticketFor(file, trailerAt(bytes))),
      ),

    openArray: (ticket, bytes) => open(ticket, trailerAt(bytes), 0, (file) => arrayOf(file, bytes, ticket)),
  };
}

export function versionOf(ticket: Uint8Array): number {
  return ticket.length < 4 ? 0 : Buffer.from(ticket).readUInt32LE(0);
}

function nonceOf(ticket: Uint8Array): Uint8Array {
  return ticket.subarray(TICKET_BYTES - NONCE_BYTES);
}

function holds(fd: number, at: number, nonce: Uint8Array): boolean {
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
