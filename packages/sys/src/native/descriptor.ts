/** A socket that the addon owns, and how each kind of native socket takes part in `poll`. */

import { constants } from "node:os";
import { addressOf } from "../address.js";
import { systemError } from "../errors.js";
import type { Address } from "../network.js";
import type { Addon } from "./addon.js";

export const WOULD_BLOCK = -constants.errno.EAGAIN;

export interface Pollable {
  readonly descriptor: Descriptor;
  /** The events to ask the kernel for; or 0 when the socket is known to be ready without asking. */
  prepare(events: number): number;
  /** The socket's ready events, given the kernel's answer. */
  conclude(events: number, seen: number): number;
}

export class Descriptor {
  /** -1 once closed, as the number may be someone else's by then. */
  fd: number;

  constructor(
    readonly addon: Addon,
    fd: number,
    private readonly poller: { changed(fd: number): void },
  ) {
    this.fd = fd;
  }

  /** Tells its waits to look again. */
  changed(): void {
    this.poller.changed(this.fd);
  }

  /** The number, for a system call that needs it to be open. */
  open(syscall: string): number {
    if (this.fd < 0) throw systemError("EBADF", syscall);
    return this.fd;
  }

  /** The bytes that runners have written to it, or read from it, while it is open. */
  traffic(direction: "written" | "read"): number {
    return this.fd < 0 ? 0 : this.addon.traffic(this.fd, direction === "read" ? 1 : 0);
  }

  backlog(): number | undefined {
    const bytes = this.fd < 0 ? -1 : this.addon.backlog(this.fd);
    return bytes < 0 ? undefined : bytes;
  }

  address(end: "local" | "remote"): Address {
    const [host, port = 0] = this.addon.address(this.fd, end === "local" ? 0 : 1)?.split(" ") ?? [];
    return addressOf(host, Number(port));
  }

  close(): void {
    if (this.fd < 0) return;
    this.addon.close(this.fd);
    this.changed();
    this.fd = -1;
  }
}
