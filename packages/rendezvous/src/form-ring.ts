/** A plain ring: each rank dials the next and accepts the previous, both at once, so no rank waits on a cycle. */

import type { Limits, Stream } from "@silvic/sys";
import { Deadline, Expired, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { checkOptions, explain } from "@silvic/wire/internal";
import { serving } from "./acceptor.js";
import { formatAddress, parseAddresses } from "./address.js";
import { dial } from "./dial.js";
import type { Service } from "./greet.js";
import { type Credentials, identify } from "./identity.js";
import { introduce } from "./introduce.js";
import { acceptorOf, type Listener } from "./listener.js";
import { withDeadline } from "./time-limit.js";

/** The options of `formRing`. */
export interface RingOptions extends Credentials, Limits {
  /** This rank's number, which is its index in `addresses`. */
  rank: number;
  /** Every rank's `listener.address`, in rank order. */
  addresses: readonly string[];
}

/** One rank's connections to its two neighbours in a ring. */
export interface Ring extends AsyncDisposable {
  /** The stream to rank + 1, or from the last rank to rank 0. */
  readonly next: Stream;
  /** The stream from rank - 1, or on rank 0 from the last rank. */
  readonly prev: Stream;
  /** Closes both streams, and leaves the listener open. */
  close(): Promise<void>;
}

/**
 * Connects to the next rank, and accepts a connection from the previous rank. Resolves to both streams, or to
 * `undefined` if there is only one rank.
 */
export async function formRing(listener: Listener, options: RingOptions): Promise<Ring | undefined> {
  const acceptor = acceptorOf(listener);
  const addresses = parseAddresses(checkOptions(options).addresses);
  const identity = identify(options.rank, addresses.length, options);
  const { rank, world } = identity;
  const [nextRank, prevRank] = [(rank + 1) % world, (rank + world - 1) % world];

  const streams: { next?: Stream; prev?: Stream } = {};
  const accepted = new Notifier();
  const service: Service = {
    kinds: ["ring"],
    identity,
    // Prev may be through this ring, and on to another, while this rank still waits for next.
    defers: ({ hello }) => hello.rank === prevRank && streams.prev !== undefined,
    admit: ({ hello }) => (hello.rank === prevRank && !streams.prev ? "accepted" : "wrong-rank"),
    accept({ stream }) {
      streams.prev = stream;
      accepted.notify();
    },
  };

  async function dialNext(deadline: Deadline): Promise<void> {
    await dial(deadline, {
      rank,
      peer: nextRank,
      identity,
      addresses: [addresses[nextRank]!],
      async open(stream, deadline) {
        await introduce(deadline, stream, { identity, peer: nextRank, kind: "ring" });
        streams.next = stream;
      },
    });
  }

  async function link(deadline: Deadline): Promise<void> {
    try {
      await dialNext(deadline);
      if (!streams.prev) await deadline.race(accepted.next());
    } catch (error) {
      const dialTimeout = error instanceof SilvicError && error.code === "timeout" ? error : undefined;
      if (streams.prev || !(dialTimeout || error instanceof Expired)) throw error;
      const absent = `rank ${prevRank} (${formatAddress(addresses[prevRank]!)}) did not connect ${deadline.within}`;
      const text = `${dialTimeout ? `${explain(dialTimeout)}; and ` : ""}${absent}${acceptor.strays}`;
      throw new SilvicError("timeout", text, {
        rank,
        peers: [prevRank, ...(dialTimeout?.peers ?? [])],
        cause: dialTimeout?.cause,
      });
    }
  }

  const close = async (): Promise<void> => Object.values(streams).forEach((stream) => stream.close());
  return withDeadline(acceptor.network, options, rank, async (deadline) => {
    if (world === 1) return undefined;
    try {
      await serving(deadline, acceptor, { service, rank, awaited: () => (streams.prev ? [] : [prevRank]) }, link);
    } catch (error) {
      await close();
      throw error;
    }
    return { next: streams.next!, prev: streams.prev!, close, [Symbol.asyncDispose]: close };
  });
}
