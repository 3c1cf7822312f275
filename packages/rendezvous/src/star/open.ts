/** Forming a star: rank 0 listens, at the coordinator's address or wherever it says on a store, and all dial it. */

import { resolve } from "node:path";
import type { Address } from "@silvic/sys";
import { type Deadline, Expired, type FrameStream } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain } from "@silvic/wire/internal";
import { Acceptor } from "../acceptor.js";
import { LOOPBACK, parseAddress } from "../address.js";
import { bind, type Binding, bindKnown, EVERYWHERE } from "../bind.js";
import { dial, type Dialling, PAUSE_MS } from "../dial.js";
import { addressesOf, endpointOf } from "../endpoint.js";
import type { Identity } from "../identity.js";
import { introduce, refusalOf } from "../introduce.js";
import { isShortage, ownFaultError } from "../own-faults.js";
import { readUnderWay } from "../rejoin/under-way.js";
import { Hub } from "./hub.js";
import { formatNotice, freshNotice, identityUnder, type CoordinatorNotice, parseNotice } from "./notice.js";
import { Spoke } from "./spoke.js";
import type { StarRank } from "./star-rank.js";
import { type FileStore, fileStore, type Store } from "./store.js";

export type Coordinator = Address | Store;

export interface StarSettings {
  identity: Identity;
  coordinator: Coordinator;
  binding: Binding;
  /** Whether a launcher has shown that all ranks share this host. */
  allLocal: boolean;
  limit: number;
}

/** A connection to whoever is at the coordinator. The identity has the token and key in force. */
export interface Contact {
  stream: FrameStream;
  identity: Identity;
  notice?: CoordinatorNotice;
}

/** `underWay` is true if a member of a running job has answered a "rejoin" or a "recall". */
type Answer = Contact & { underWay: boolean };

type Kind = "star" | "newcomer" | "rejoin" | "recall";

export function parseCoordinator(name: string, text: unknown, rank: number): Coordinator {
  if (typeof text !== "string" || !text.startsWith("file:")) return parseAddress(name, text, rank);
  if (text === "file:") throw new SilvicError("config", `${name} is "file:", which names no file`, { rank });
  return fileStore(resolve(text.slice("file:".length)), (old) => parseNotice(old) !== undefined);
}

export function isStore(coordinator: Coordinator): coordinator is Store {
  return "publish" in coordinator;
}

export function isFile(coordinator: Coordinator): coordinator is FileStore {
  return "replace" in coordinator;
}

/** Resolves once every rank has arrived. */
export async function openStar(deadline: Deadline, settings: StarSettings): Promise<StarRank> {
  const { identity, coordinator } = settings;
  const own =
    identity.rank === 0
      ? await openHub(deadline, settings)
      : spokeOver(deadline, settings, await dialCoordinator(deadline, identity, coordinator, "star"));
  return untilAllArrive(deadline, settings, own);
}

/** If that fails, the star is closed. */
export async function untilAllArrive(
  deadline: Deadline,
  { identity, coordinator }: StarSettings,
  own: StarRank,
): Promise<StarRank> {
  try {
    await own.gather(deadline, "join", new Uint8Array(0));
    return own;
  } catch (error) {
    await own.close();
    if (identity.rank === 0 && isStore(coordinator)) coordinator.withdraw();
    throw error;
  }
}

/** `rejoins` goes into the notice. */
export async function openHub(
  deadline: Deadline,
  { identity, coordinator, binding, allLocal, limit }: StarSettings,
  rejoins?: number,
): Promise<Hub> {
  const { network } = deadline;
  if (!isStore(coordinator)) {
    return new Hub(
      network,
      identity,
      limit,
      new Acceptor(network, await bindKnown(deadline, binding, coordinator, allLocal)),
    );
  }
  const server = await bind(deadline, binding, allLocal ? [LOOPBACK, "::1"] : EVERYWHERE);
  const notice = { ...freshNotice(endpointOf(binding, server), coordinator.confidential), rejoins };
  const hub = new Hub(network, identityUnder(notice, identity), limit, new Acceptor(network, server), () =>
    coordinator.withdraw(),
  );
  hub.notice = notice;
  try {
    await coordinator.publish(deadline, formatNotice(notice));
    return hub;
  } catch (cause) {
    await hub.close();
    throw storeFailure(deadline, cause, `write to the coordinator ${coordinator.name}`, 0);
  }
}

export function spokeOver(
  { network }: Deadline,
  { limit }: StarSettings,
  { stream, identity, notice }: Contact,
): Spoke {
  return Object.assign(new Spoke(network, identity, limit, stream), { notice });
}

/** Whoever answers there does so as rank 0. */
export async function dialCoordinator(
  deadline: Deadline,
  identity: Identity,
  coordinator: Coordinator,
  kind: Kind,
): Promise<Answer> {
  if (!isStore(coordinator)) return dial(deadline, toHub(identity, [coordinator], kind));

  const reader = new NoticeReader(coordinator, identity.rank);
  let notice = await reader.next(deadline).catch((cause: unknown) => {
    const text = `rank 0 did not write its address to ${coordinator.name} ${deadline.within}`;
    throw cause instanceof Expired ? new SilvicError("timeout", text, { rank: identity.rank, peers: [0] }) : cause;
  });
  for (;;) {
    const current = identityUnder(notice, identity);
    // The notice may be an earlier job's. Only its successor proves that, so it is dialled until one appears.
    const retries = (error: SilvicError): boolean =>
      !["wrong-world", "wrong-rank", "wrong-encryption"].includes(refusalOf(error) ?? "");
    let successor: CoordinatorNotice | undefined;
    try {
      const answer = await deadline.scope((part) => {
        reader.next(part).then(
          (next) => part.cancel((successor = next)),
          (error: unknown) => error instanceof Expired || part.cancel(error),
        );
        return dial(part, { ...toHub(current, addressesOf(notice.endpoint), kind), retries });
      });
      return { ...answer, notice };
    } catch (error) {
      if (!successor) throw error;
      notice = successor;
    }
  }
}

export function toHub(identity: Identity, addresses: Address[], kind: Kind): Dialling<Answer> {
  return {
    rank: identity.rank,
    peer: 0,
    identity,
    addresses,
    async open(stream, deadline) {
      await introduce(deadline, stream, { identity, peer: 0, kind });
      return { stream, identity, underWay: await readUnderWay(deadline, stream, kind) };
    },
    // The hub may have been recalled, and a member will then take its place.
    retries: (error) => kind === "rejoin" && refusalOf(error) === "closed",
  };
}

class NoticeReader {
  private last: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly rank: number,
  ) {}

  /** The first notice that differs from the one before. */
  async next(deadline: Deadline): Promise<CoordinatorNotice> {
    for (let pause: number = PAUSE_MS.first; ; pause = Math.min(2 * pause, PAUSE_MS.longest)) {
      const text = await this.store.read(deadline).catch((cause: unknown) => {
        if (cause instanceof Expired) throw cause;
        throw storeFailure(deadline, cause, `read the coordinator ${this.store.name}`, this.rank);
      });
      const notice = text === undefined || text === this.last ? undefined : parseNotice(text);
      if (notice) {
        this.last = text;
        return notice;
      }
      await deadline.sleep(pause);
    }
  }
}

function storeFailure(deadline: Deadline, cause: unknown, what: string, rank: number): unknown {
  if (deadline.signal.aborted || cause instanceof SilvicError) return cause;
  if (cause instanceof Expired) return new SilvicError("timeout", `cannot ${what} ${deadline.within}`, { rank });
  if (isShortage(cause)) return ownFaultError(rank, what, cause);
  return new SilvicError("config", `cannot ${what}: ${explain(cause)}`, { rank, cause });
}
