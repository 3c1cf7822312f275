/** What this process can learn of the machine that it runs on, without looking up any name. */

import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, networkInterfaces } from "node:os";

/** Kept once it has been read: a process that is out of descriptors could not read it, and would pass for another host. */
let bootId: string | undefined;

/** Equal for processes of one host. */
export function hostId(): string {
  bootId ??= orNothing(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
  return digest(hostname(), bootId);
}

/** Equal for processes that can reach each other on loopback. */
export function loopbackId(): string {
  return digest(
    hostId(),
    orNothing(() => readlinkSync("/proc/self/ns/net")),
  );
}

/** The addresses of one interface, or of all; IPv4 first. Link-local ones mean nothing to another host. */
export function interfaceHosts(name?: string): string[] {
  const interfaces = orNothing(networkInterfaces) ?? {};
  const lists =
    name === undefined ? Object.values(interfaces) : Object.hasOwn(interfaces, name) ? [interfaces[name]] : [];
  return lists
    .flatMap((list) => list ?? [])
    .filter(({ address, internal }) => !address.startsWith("fe80:") && (name !== undefined || !internal))
    .sort((a, b) => a.family.localeCompare(b.family))
    .map(({ address }) => address);
}

function digest(...parts: (string | undefined)[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 16);
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
