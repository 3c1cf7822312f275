/** Where a rank can be dialled, as it tells the others. */

import type { Address } from "@silvic/sys";
import { isPort, isWildcard } from "./address.js";
import { advertised, type Binding } from "./bind.js";
import { interfaceHosts, loopbackId, reachableHosts } from "./machine.js";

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

export function addressesOf({ hosts, port, everywhere }: Endpoint): Address[] {
  return (everywhere === undefined ? hosts : reachableHosts(hosts, everywhere)).map((host) => ({ host, port }));
}

export function isEndpoint(value: unknown): value is Endpoint {
  const { hosts, port } = (value ?? {}) as Partial<Endpoint>;
  return Array.isArray(hosts) && hosts.every((host) => typeof host === "string") && isPort(port!);
}
