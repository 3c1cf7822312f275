/** Addresses and port ranges as people write them. */

import { isIP } from "node:net";
import type { Address } from "@silvic/sys";
import { SilvicError } from "@silvic/wire";
import { nameValue } from "@silvic/wire/internal";

export const LOOPBACK = "127.0.0.1";

export function formatAddress({ host, port }: Address): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** "host", "host:port", "::1", "[::1]" or "[::1]:port". `name` is what messages call it. */
export function parseHost(name: string, text: unknown, rank?: number): { host: string; port: number | undefined } {
  const trimmed = typeof text === "string" ? text.trim() : "";
  const [, bracketed, plain, digits] = /^(?:\[([^\]]+)\]|([\w.-]{1,253}))(?::(\d+))?$/.exec(trimmed) ?? [];
  // Asked last, as Node takes 5 ms to compile its pattern for IPv6.
  if (plain === undefined && isIP(trimmed)) return { host: trimmed, port: undefined };
  const host = bracketed !== undefined && isIP(bracketed) === 6 ? bracketed : plain;
  const port = digits === undefined ? undefined : Number(digits);
  if (host === undefined || (port !== undefined && !isPort(port))) {
    const form = "host:port or [IPv6 address]:port, with a port from 1 to 65535";
    throw new SilvicError("config", `${name} is ${nameValue(text)}; an address is ${form}`, { rank });
  }
  return { host, port };
}

/** An address that others are to dial. */
export function parseAddress(name: string, text: unknown, rank?: number): Address {
  const { host, port } = parseHost(name, text, rank);
  if (port === undefined) throw new SilvicError("config", `${name} is ${nameValue(text)}, which has no port`, { rank });
  if (isWildcard(host)) throw new SilvicError("config", `${name}: ${notDialable(host)}`, { rank });
  return { host, port };
}

/** An address for each rank. */
export function parseAddresses(addresses: unknown, rank?: number): Address[] {
  if (!Array.isArray(addresses) || addresses.length === 0) {
    throw new SilvicError("config", "addresses must be a list with an address for each rank", { rank });
  }
  const parsed = Array.from(addresses, (text, index) => parseAddress(`addresses[${index}]`, text, rank));
  checkDistinct(parsed, rank);
  return parsed;
}

export function checkDistinct(addresses: readonly Address[], rank?: number): void {
  const owners = new Map<string, number>();
  addresses.forEach((address, index) => {
    const text = formatAddress(address).toLowerCase();
    const owner = owners.get(text) ?? index;
    if (owner !== index)
      throw new SilvicError("config", `ranks ${owner} and ${index} both have the address ${text}`, { rank });
    owners.set(text, index);
  });
}

export function notDialable(host: string): string {
  return `${host} is not an address that other ranks can connect to; listen on it, and set \`advertise\` to this host's address`;
}

export function isPort(port: number): boolean {
  return Number.isInteger(port) && port >= 1 && port <= 65535;
}

export function isWildcard(host: string): boolean {
  return /^(::ffff:)?[0.:]+$/i.test(host);
}

export function isLoopback(host: string): boolean {
  return host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
}

/** 40000, "40000", "40000-40100", or several of those with commas between. */
export function parsePorts(ports: unknown, rank?: number): number[] {
  const text = typeof ports === "string" || typeof ports === "number" ? String(ports) : "";
  const all = new Set<number>();
  for (const part of text.split(",")) {
    const [, first, last = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part) ?? [];
    if (!isPort(Number(first)) || !isPort(Number(last)) || Number(first) > Number(last)) {
      throw new SilvicError("config", `ports is ${nameValue(ports)}; give a port or a range, such as "40000-40100"`, {
        rank,
      });
    }
    for (let port = Number(first); port <= Number(last); port++) all.add(port);
  }
  return [...all];
}
