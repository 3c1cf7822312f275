/** Choosing where to listen, no more widely than it must be, and binding there. Ports are never probed first. */

import { randomInt } from "node:crypto";
import { isIP } from "node:net";
import type { Address, Server } from "@silvic/sys";
import { type Deadline, Expired, type FrameStream, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { formatAddress, isLoopback, isWildcard, LOOPBACK, notDialable, parseHost, parsePorts } from "./address.js";
import { interfaceHosts } from "./machine.js";
import { isShortage, ownFaultError } from "./own-faults.js";

/** Where a rank listens, and which address it gives to the other ranks. */
export interface BindOptions {
  /**
   * The address, name or interface (`eth1`) to listen on. Default: loopback for `Listener.bind`; a join or a star
   * chooses by how its ranks meet.
   */
  host?: string | undefined;
  /** The address that other ranks connect to, as behind NAT. It may include a port. Default: the bound address. */
  advertise?: string | undefined;
  /** The ports to choose from: a port, a range (`"40000-40100"`), or several with commas. Default: any free port. */
  ports?: string | number | undefined;
}

/** `BindOptions`, checked. */
export interface Binding {
  rank: number | undefined;
  host: string | undefined;
  advertise: { host: string; port: number | undefined } | undefined;
  ports: { text: string; list: number[] } | undefined;
}

/** Every interface: both families where the host has IPv6. */
export const EVERYWHERE = ["::", "0.0.0.0"];

export function parseBinding({ host, advertise, ports }: BindOptions, rank?: number): Binding {
  const listen = host === undefined ? undefined : parseHost("host", host, rank);
  if (listen?.port !== undefined) {
    throw new SilvicError("config", `host is "${host}"; give the port separately, as \`ports\``, { rank });
  }
  const dial = advertise === undefined ? undefined : parseHost("advertise", advertise, rank);
  if (dial && isWildcard(dial.host)) throw new SilvicError("config", notDialable(dial.host), { rank });
  const range = ports === undefined ? undefined : { list: parsePorts(ports, rank), text: String(ports) };
  return { rank, host: listen?.host, advertise: dial, ports: range };
}

/** What the user advertises for this server, if anything. */
export function advertised({ advertise }: Binding, server: { port: number }): Address | undefined {
  return advertise && { host: advertise.host, port: advertise.port ?? server.port };
}

/** Binds the user's `host`, or else the first of `otherwise` that this machine has. */
export async function bind(deadline: Deadline, binding: Binding, otherwise: string[]): Promise<Server<FrameStream>> {
  const { rank, host, ports } = binding;
  const hosts = host === undefined ? otherwise : await hostsNamed(deadline, host, rank);
  const list = ports?.list ?? [0];
  // From a random place, so that ranks that start together seldom collide.
  const first = randomInt(list.length);
  for (let step = 0; step < list.length; step++) {
    const server = await listenOnAny(deadline.network, hosts, list[(first + step) % list.length]!, rank);
    if (server) return server;
  }
  throw new SilvicError("config", `no port is free on ${hosts[0]}${ports ? ` in the range ${ports.text}` : ""}`, {
    rank,
  });
}

/** Binds an address that others have been told to dial. `allLocal` says that they all share this host. */
export async function bindKnown(
  deadline: Deadline,
  binding: Pick<Binding, "rank" | "host">,
  known: Address,
  allLocal: boolean,
): Promise<Server<FrameStream>> {
  const server = await bindKnownIfFree(deadline, binding, known, allLocal);
  if (server) return server;
  throw portTaken(known, binding.rank);
}

/** Undefined when the port is taken. */
export async function bindKnownIfFree(
  deadline: Deadline,
  { rank, host }: Pick<Binding, "rank" | "host">,
  known: Address,
  allLocal: boolean,
): Promise<Server<FrameStream> | undefined> {
  const hosts =
    host === undefined ? await hostsBehind(deadline, known.host, allLocal) : await hostsNamed(deadline, host, rank);
  return listenOnAny(deadline.network, hosts, known.port, rank);
}

export function portTaken(known: Address, rank: number | undefined, cause?: unknown): SilvicError {
  const taken = `port ${known.port} is taken; is another job, or this one's last attempt, still running?`;
  const details = cause === undefined ? { rank } : { rank, cause };
  return new SilvicError("config", `cannot listen at ${formatAddress(known)}: ${taken}`, details);
}

/** A name may mean loopback on its own host alone, or mean nothing yet, or belong to a proxy in front of the host. */
async function hostsBehind(deadline: Deadline, name: string, allLocal: boolean): Promise<string[]> {
  if (isIP(name)) return [name];
  const found = await deadline.race(deadline.network.resolve(name)).catch((): string[] => []);
  deadline.signal.throwIfAborted();
  if (/(^|\.)localhost\.?$/i.test(name)) return [LOOPBACK, ...found];
  return [...found.filter((host) => allLocal || !isLoopback(host)), ...EVERYWHERE];
}

async function hostsNamed(deadline: Deadline, host: string, rank: number | undefined): Promise<string[]> {
  const ofInterface = isIP(host) ? [] : interfaceHosts(host);
  if (ofInterface.length > 0) return ofInterface;
  return deadline.race(deadline.network.resolve(host)).catch((cause: unknown) => {
    deadline.signal.throwIfAborted();
    if (cause instanceof Expired)
      throw new SilvicError("timeout", `${host} did not resolve ${deadline.within}`, { rank });
    const neither = "is neither an interface with an address nor a name that resolves";
    throw new SilvicError("config", `host "${host}" ${neither}: ${explain(cause)}`, { rank, cause });
  });
}

/** Undefined when the port is taken. */
async function listenOnAny(
  network: Network,
  hosts: readonly string[],
  port: number,
  rank: number | undefined,
): Promise<Server<FrameStream> | undefined> {
  let cause: NodeJS.ErrnoException | undefined;
  for (const host of hosts) {
    try {
      return await network.listen({ host, port });
    } catch (error) {
      cause = error as NodeJS.ErrnoException;
      if (cause.code === "EADDRINUSE") return undefined;
      if (isShortage(error)) throw ownFaultError(rank, `listen on ${host}`, error);
    }
  }
  const foreign = cause?.code === "EADDRNOTAVAIL";
  const why = foreign ? "this host has no such address; set `host` to one that it has" : explain(cause);
  const code = foreign || cause?.code === "EACCES" ? "config" : "io";
  throw new SilvicError(code, `cannot listen on ${hosts.join(" or ")}: ${why}`, { rank, cause });
}
