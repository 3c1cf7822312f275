/**
 * The first half of a join: every rank ends up with a listener and everyone's addresses. A rank never looks up its own
 * name. It listens on, and advertises, the address by which it has been seen to be reachable.
 */

import type { Address } from "@silvic/sys";
import type { Deadline } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { causeOf, decodeJson, encodeJson, explain, isCause } from "@silvic/wire/internal";
import { Acceptor } from "./acceptor.js";
import { isLoopback, isWildcard, LOOPBACK } from "./address.js";
import { bind, type Binding, EVERYWHERE } from "./bind.js";
import { addressesOf, type Endpoint, endpointOf, isEndpoint } from "./endpoint.js";
import type { Identity } from "./identity.js";
import { loopbackId } from "./machine.js";
import { arrive } from "./rejoin/arrive.js";
import { type Allgather, CallersCarrier, type Carrier } from "./side-channel.js";
import { Hub } from "./star/hub.js";
import { type Contact, isStore, openStar, type StarSettings } from "./star/open.js";
import { StarRank } from "./star/star-rank.js";

export interface Meeting {
  identity: Identity;
  acceptor: Acceptor;
  /** The addresses to try for each rank. */
  addresses: Address[][];
  /** Each rank's own account of where it listens, for processes that come later and may be anywhere. */
  endpoints: Endpoint[];
  /** Still open, so that it can carry a failure until the ranks have links of their own. */
  star?: StarRank;
}

/** An endpoint takes a few dozen bytes for each interface. */
const LARGEST_ENTRY = 64 * 1024;

/** A rank on rank 0's host is also dialled at whatever address reached rank 0, which may be a NAT's. */
type Entry = Endpoint & { besideHub?: boolean };

type MeetingSettings = Omit<StarSettings, "limit">;

export async function meetAtCoordinator(deadline: Deadline, settings: MeetingSettings): Promise<Meeting> {
  return meetOver(deadline, settings, await openStar(deadline, { ...settings, limit: LARGEST_ENTRY }));
}

/** The same, unless the job is under way: then it resolves to a connection to a member. `sawJob` is as for `arrive`. */
export async function meetOrFindJob(
  deadline: Deadline,
  settings: MeetingSettings,
  sawJob: boolean,
): Promise<Meeting | Contact> {
  const found = await arrive(deadline, { ...settings, limit: LARGEST_ENTRY }, sawJob);
  return found instanceof StarRank ? meetOver(deadline, settings, found) : found;
}

async function meetOver(deadline: Deadline, settings: MeetingSettings, star: StarRank): Promise<Meeting> {
  const { binding, coordinator } = settings;
  const hub = star instanceof Hub ? star : undefined;
  let acceptor: Acceptor | undefined;
  try {
    if (hub && settings.identity.world === 1) return await meetAlone(deadline, settings, hub);
    const routes = [...new Set(star.streams.map(({ local }) => local.host))];
    const [fromHub] = await star.gather(deadline, "allgatherv", hub ? encodeJson(routes) : new Uint8Array(0));
    const hubRoutes = decodeJson(fromHub!) as string[];
    const outward = hubRoutes.filter((host) => !isLoopback(host));
    // Having reached rank 0 on loopback says nothing of how other hosts would reach this one.
    const besideHub = hub !== undefined || (isLoopback(routes[0]!) && outward.length > 0);

    // The coordinator's port is given up at once, for the next join. A port that rank 0 chose itself can go on serving.
    acceptor = hub?.handOverListener();
    const narrowEnough = outward.length > 0 || binding.ports !== undefined || !isWildcard(acceptor?.server.host ?? "");
    if (!acceptor || !isStore(coordinator) || !narrowEnough) {
      acceptor?.close();
      const narrowest = besideHub && hubRoutes.length > 1 && outward.length > 0 ? EVERYWHERE : routes;
      const server = await bind(deadline, binding, narrowest).catch((error: unknown) => {
        throw listenFailure(star.identity.rank, error);
      });
      acceptor = new Acceptor(deadline.network, server);
    }
    const entry: Entry = endpointOf(binding, acceptor.server, besideHub ? (outward[0] ?? routes[0]) : routes[0]);
    entry.besideHub = besideHub && !binding.advertise && (binding.host === undefined || isWildcard(binding.host));

    const hubHost = hub ? LOOPBACK : star.streams[0]!.remote.host;
    const endpoints = await gatherEntries(deadline, star, star.identity.rank, entry);
    const addresses = endpoints.map(({ besideHub, ...endpoint }) => {
      const hosts = besideHub && outward.length > 0 ? [...new Set([hubHost, ...endpoint.hosts])] : endpoint.hosts;
      return addressesOf({ ...endpoint, hosts });
    });
    return { identity: star.identity, acceptor, addresses, endpoints, star };
  } catch (error) {
    const first = star.fail(error);
    acceptor?.close();
    await star.close();
    throw first;
  }
}

/** A world of one that others may join later. Nobody has dialled it yet, so it listens as widely as its coordinator. */
async function meetAlone(deadline: Deadline, { binding }: Pick<StarSettings, "binding">, hub: Hub): Promise<Meeting> {
  const first = hub.handOverListener();
  first.close();
  const acceptor = new Acceptor(deadline.network, await bind(deadline, binding, [first.server.host]));
  const endpoint = endpointOf(binding, acceptor.server);
  return { identity: hub.identity, acceptor, addresses: [addressesOf(endpoint)], endpoints: [endpoint], star: hub };
}

export async function meetByAllgather(
  deadline: Deadline,
  identity: Identity,
  binding: Binding,
  allgather: Allgather,
): Promise<Meeting> {
  const carrier = new CallersCarrier({ ...identity, limit: LARGEST_ENTRY }, allgather);
  const allLocal = new Set(await gatherJson<string>(deadline, carrier, loopbackId())).size === 1;
  const server = await bind(deadline, binding, allLocal ? [LOOPBACK, "::1"] : EVERYWHERE).catch(
    async (error: unknown) => {
      // Sent in place of an address, or the others would wait in the caller's function until their deadline.
      await gatherJson(deadline, carrier, causeOf(listenFailure(identity.rank, error))).catch(() => {});
      throw error;
    },
  );
  const acceptor = new Acceptor(deadline.network, server);
  try {
    const entries = await gatherEntries(deadline, carrier, identity.rank, endpointOf(binding, acceptor.server));
    return { identity, acceptor, addresses: entries.map(addressesOf), endpoints: entries };
  } catch (error) {
    acceptor.close();
    throw error;
  }
}

/** The error as all ranks will report it, so it has to say whose it is. */
function listenFailure(rank: number, error: unknown): unknown {
  if (!(error instanceof SilvicError) || error.peers.length > 0) return error;
  const { code, cause } = error;
  return new SilvicError(code, `rank ${rank} could not listen: ${explain(error)}`, { rank, peers: [rank], cause });
}

async function gatherJson<T>(deadline: Deadline, carrier: Carrier, value: T): Promise<T[]> {
  return (await carrier.gather(deadline, "allgatherv", encodeJson(value))).map((bytes) => decodeJson(bytes) as T);
}

async function gatherEntries(deadline: Deadline, carrier: Carrier, rank: number, entry: Entry): Promise<Entry[]> {
  const entries = await gatherJson(deadline, carrier, entry);
  const odd = entries.findIndex((other) => !isEndpoint(other));
  if (odd < 0) return entries;
  const [other, blame] = [entries[odd] as unknown, { rank, peers: [odd] }];
  if (isCause(other)) throw new SilvicError(other.code, other.text, blame);
  throw new SilvicError("protocol", `rank ${odd}'s address is malformed`, blame);
}
