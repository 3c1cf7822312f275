/** The public functions: arguments checked, names resolved, and the chosen back end behind them. */

import { defaultNetwork } from "./backend.js";
import { outOfRange, systemError, wrongType } from "./errors.js";
import { type Address, type Interest, type Limits, READABLE, WRITABLE } from "./network.js";
import type { Server, Stream, WaitOptions } from "./network.js";

const LOOPBACK = "127.0.0.1";

/** Returns the back end that this thread uses: `"native"` (the addon in C) or `"portable"` (`node:net`). */
export function backend(): "native" | "portable" {
  return defaultNetwork().name;
}

/** Opens a listening socket. By default it listens on 127.0.0.1, at any free port. */
export async function listen({ host = LOOPBACK, port = 0 }: Partial<Address> = {}): Promise<Server> {
  checkAddress(host, port, 0);
  const network = defaultNetwork();
  return firstThatWorks(await network.resolve(host), (host) => network.listen({ host, port }));
}

/**
 * Opens a TCP connection, trying each address of `host` once. `timeout` and `signal` may be in either argument; if
 * there is a second argument, only its limits count.
 */
export async function connect(
  to: {
    /** The name or IP address to connect to. Default: 127.0.0.1. */
    host?: string;
    /** The port to connect to, from 1 to 65535. */
    port: number;
  } & Limits,
  limits: Limits = to,
): Promise<Stream> {
  const { host = LOOPBACK, port } = to;
  const { timeout = Infinity, signal } = limits;
  checkAddress(host, port, 1);
  checkTimeout(timeout);
  const network = defaultNetwork();
  const end = network.now() + timeout;

  const resolved = new AbortController();
  const either = signal ? AbortSignal.any([signal, resolved.signal]) : resolved.signal;
  const late = network.wait([], { timeout, signal: either }).then(() => {
    throw systemError("ETIMEDOUT", "getaddrinfo", { host, port });
  });
  const hosts = await Promise.race([network.resolve(host), late]).finally(() => resolved.abort());

  return firstThatWorks(hosts, (host, left) => {
    return network.connect({ host, port }, { timeout: Math.max(0, end - network.now()) / left, signal });
  });
}

/** Returns the events that are ready now, as one number for each entry. It never waits. */
export function poll(entries: readonly Interest[]): number[] {
  return defaultNetwork().poll(checkEntries(entries));
}

/**
 * Waits until an entry is ready, and resolves to each entry's ready events. At the timeout all of them are 0. If the
 * signal aborts, it rejects with the signal's reason.
 */
export async function wait(entries: readonly Interest[], options: WaitOptions = {}): Promise<number[]> {
  checkTimeout(options.timeout ?? Infinity);
  return defaultNetwork().wait(checkEntries(entries), options);
}

async function firstThatWorks<T>(hosts: string[], attempt: (host: string, left: number) => Promise<T>): Promise<T> {
  const [host = "", ...rest] = hosts;
  try {
    return await attempt(host, hosts.length);
  } catch (error) {
    if (rest.length === 0 || (error as NodeJS.ErrnoException).code === "EADDRINUSE") throw error;
    return firstThatWorks(rest, attempt);
  }
}

function checkAddress(host: string, port: number, lowest: number): void {
  if (typeof host !== "string" || host === "") throw wrongType("host must be a name or an address");
  if (!Number.isInteger(port) || port < lowest || port > 65535) {
    throw outOfRange(`port must be a whole number from ${lowest} to 65535, not ${String(port)}`);
  }
}

function checkTimeout(timeout: number): void {
  if (typeof timeout !== "number" || !(timeout >= 0)) throw outOfRange("timeout must be 0 or more milliseconds");
}

/** Copies them, as a wait goes on reading its entries. */
function checkEntries(entries: readonly Interest[]): Interest[] {
  return entries.map(({ socket, events }) => {
    if (socket && (events & (READABLE | WRITABLE)) !== events)
      throw outOfRange("events must be READABLE, WRITABLE or both");
    return { socket, events: socket ? events : 0 };
  });
}
