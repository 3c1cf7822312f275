/** Where a test's ranks meet, and how their calls ended. */

import { randomInt } from "node:crypto";
import { join } from "node:path";
import { type Network, networkNamed } from "@silvic/sys/internal";
import { BACKENDS, closing, temporaryFolder } from "@silvic/testkit";
import type { SilvicError } from "@silvic/wire";
import { expect } from "vitest";
import { scriptedServer } from "./scripted-peer.js";

export const NETWORKS: Network[] = BACKENDS.map(networkNamed);

export const KEY = "correct horse battery staple";

export const upTo = (count: number): number[] => [...Array(count).keys()];

/**
 * An address at which nothing listens. On Linux nothing else can come to: its port stays bound on 127.0.0.1, and its
 * host is another of loopback's.
 */
export async function vacantAddress(): Promise<string> {
  const { server, port, address } = await scriptedServer();
  if (process.platform === "linux") return `127.${randomInt(1, 255)}.${randomInt(256)}.${randomInt(1, 255)}:${port}`;
  await new Promise((resolve) => server.close(resolve));
  return address;
}

export const vacantFile = (): string => join(temporaryFolder(), "coordinator");

/** Closed when the test ends. */
export function allOpen<T extends { close(): unknown } | undefined>(count: number, open: (rank: number) => Promise<T>) {
  return Promise.all(upTo(count).map((rank) => open(rank).then(closing)));
}

/** The error of a call that must fail. */
export function failure(call: Promise<unknown>): Promise<SilvicError> {
  return call.then(
    () => expect.unreachable("the call succeeded"),
    (error: SilvicError) => error,
  );
}

export function error(code: string, text: string | RegExp, peers?: number[]): object {
  const message = typeof text === "string" ? expect.stringContaining(text) : expect.stringMatching(text);
  return { name: "SilvicError", code, message, ...(peers && { peers }) };
}

/** Lets a test end a wait, once it has seen what it was waiting for, by moving the clock past the deadline. */
export function withClock(base: Network): { network: Network; advance(milliseconds: number): void } {
  let ahead = 0;
  const wakers = new Set<() => void>();
  const now = (): number => base.now() + ahead;
  async function wait(...[entries, options]: Parameters<Network["wait"]>): Promise<number[]> {
    const end = now() + (options.timeout ?? Infinity);
    for (;;) {
      options.signal?.throwIfAborted();
      const woken = new AbortController();
      const wake = (): void => woken.abort();
      wakers.add(wake);
      options.signal?.addEventListener("abort", wake);
      try {
        return await base.wait(entries, { ...options, timeout: Math.max(0, end - now()), signal: woken.signal });
      } catch (cause) {
        if (!woken.signal.aborted) throw cause;
      } finally {
        wakers.delete(wake);
        options.signal?.removeEventListener("abort", wake);
      }
    }
  }
  return {
    network: { ...base, now, wait },
    advance(milliseconds) {
      ahead += milliseconds;
      for (const wake of [...wakers]) wake();
    },
  };
}

/** A network on which no wait for a socket runs out, so whatever waits for a silent stray waits for ever. */
export function patient(base: Network): Network {
  return {
    ...base,
    wait: (entries, options) => base.wait(entries, entries.length > 0 ? { ...options, timeout: Infinity } : options),
  };
}

/** A network that tells of each connect as it ends: `true` if it was made. */
export function watchingConnects(base: Network, seen: (made: boolean) => void): Network {
  return {
    ...base,
    connect(address, options) {
      const attempt = base.connect(address, options);
      attempt.then(
        () => seen(true),
        () => seen(false),
      );
      return attempt;
    },
  };
}

/** For `expect.poll`, which waits for a state and not for a time. */
export const SOON = { interval: 2, timeout: 30_000 };

/** An all-gather among ranks of this thread, as a caller might bring one. */
export function ownAllgather(world: number): (rank: number) => (bytes: Uint8Array) => Promise<Uint8Array> {
  const rounds: { parts: Uint8Array[]; waiting: ((all: Uint8Array) => void)[] }[] = [];
  return (rank) => {
    let calls = 0;
    return (bytes) =>
      new Promise((resolve) => {
        const { parts, waiting } = (rounds[calls++] ??= { parts: [], waiting: [] });
        parts[rank] = bytes;
        if (waiting.push(resolve) === world) for (const give of waiting) give(Buffer.concat(parts));
      });
  };
}
