/** Names and numeric addresses, the same on both back ends. */

import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import type { Address } from "./network.js";

export async function resolve(host: string): Promise<string[]> {
  if (isIP(host)) return [host];
  const found = await lookup(host, { all: true });
  return [...new Set(found.map(({ address }) => address))];
}

/** A listener on `::` sees IPv4 peers as `::ffff:1.2.3.4`. A connection that has gone has no address. */
export function addressOf(host = "", port = 0): Address {
  return { host: host.replace(/^::ffff:(?=\d+\.)/, ""), port };
}

/** Dialling a loopback port that nobody holds can pick that very port to dial from, and TCP then joins the two. */
export function isSelfConnected({ local, remote }: { local: Address; remote: Address }): boolean {
  return local.port === remote.port && local.host === remote.host;
}
