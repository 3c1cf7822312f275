/** Where a rank can be dialled, as it tells the others. */

import type { Address } from "@silvic/sys";
import { isPort, isWildcard, LOOPBACK } from "./address.js";
import { advertised, type Binding } from "./bind.js";
import type { Target } from "./dial.js";
import { interfaceHosts, loopbackId } from "./machine.js";

export interface Endpoint {
  hosts: string[];
  port: number;
  /** Present when it listens on every interface: the `loopbackId` of those who should dial it on loopback. */
  everywhere?: string;
}

/** `route` is the address by which the rank is known to be reachable, if there is one. */
export function endpointOf(binding: Binding, server: Address, route?: string): Endpoint {
  const { host, port } = advertised(binding, server) ?? server;
  if (!isWildcard(host)) return { hosts: [host], port };
  return route ? { hosts: [route], port } : { hosts: interfaceHosts(), port, everywhere: loopbackId() };
}

export function addressesOf({ hosts, port, everywhere }: Endpoint): Target[] {
  if (everywhere === undefined) return hosts.map((host) => ({ host, port }));
  if (everywhere === loopbackId()) return [{ host: LOOPBACK, port }];
  // An address that every host has, as docker0's is, would lead back here.
  const own = interfaceHosts();
  const foreign = hosts.filter((host) => !own.includes(host));
  if (foreign.length > 0) return foreign.map((host) => ({ host, port, elsewhere: foreign.length > 1 }));
  return [...hosts, LOOPBACK].map((host) => ({ host, port }));
}

export function isEndpoint(value: unknown): value is Endpoint {
  const { hosts, port } = (value ?? {}) as Partial<Endpoint>;
  return Array.isArray(hosts) && hosts.every((host) => typeof host === "string") && isPort(port!);
}
