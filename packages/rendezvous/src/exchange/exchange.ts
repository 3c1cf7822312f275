/**
 * Every rank gives one JSON value and gets everyone's, with no coordinator. A rank serves the lower ranks, writing
 * first, and dials the higher ones, reading first; all at once.
 */

import type { Address, Limits } from "@silvic/sys";
import { Deadline, Expired, type FrameStream, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import {
  checkDuration,
  checkOptions,
  decodeExchanged,
  encodeExchanged,
  encodeMessage,
  explain,
  nameRanks,
} from "@silvic/wire/internal";
import { Acceptor, type PlainService, serving } from "../acceptor.js";
import { formatAddress, parseAddresses } from "../address.js";
import { bindKnown, parseBinding } from "../bind.js";
import { dial } from "../dial.js";
import type { Service } from "../greet.js";
import { type Credentials, identify, type Identity, systemNetwork } from "../identity.js";
import { introduce } from "../introduce.js";
import { acceptorOf, type Listener } from "../listener.js";
import { checkSize, type MessageLimit, messageLimit, MessageStream } from "../messages.js";
import { withDeadline } from "../time-limit.js";
import { checkNodes, type NetworkNode } from "./nodes.js";

/** The options of `exchange`. Give either `nodes`, or `addresses` and `listener`. */
export type ExchangeOptions = Credentials &
  MessageLimit &
  Limits & {
    /** This rank's number, from 0. */
    rank: number;
    /** A fixed pause between attempts to connect, in milliseconds. Default: a pause that grows from 10 to 250. */
    retryDelay?: number | undefined;
  } & (
    | {
        /**
         * Where every rank listens, in any order. This rank listens at its own entry, and frees the port afterwards.
         */
        nodes: readonly NetworkNode[];
        /**
         * The address, name or interface to listen on, with the port of this rank's entry. Default: the entry's host.
         */
        host?: string | undefined;
        /** Not allowed together with `nodes`. */
        addresses?: undefined;
        /** Not allowed together with `nodes`. */
        listener?: undefined;
      }
    | {
        /** Every rank's `listener.address`, in rank order. */
        addresses: readonly string[];
        /** This rank's listener, which stays open afterwards. */
        listener: Listener;
        /** Not allowed together with `addresses` and `listener`. */
        nodes?: undefined;
        /** Not allowed together with `addresses` and `listener`. */
        host?: undefined;
      }
  );

/** Strays can send any number of messages; the log should not grow with them. */
const MOST_WARNINGS = 10;

/**
 * Sends a JSON value to every other rank, and resolves to all ranks' values in rank order, including this rank's. An
 * incoming integer that a number would round arrives as a bigint. Do not use the same addresses again until every rank
 * has finished.
 */
export async function exchange<T>(value: T, options: ExchangeOptions): Promise<T[]> {
  const { nodes, listener, retryDelay } = checkOptions(options);
  if (nodes === undefined ? listener === undefined : listener !== undefined || options.addresses !== undefined) {
    throw new SilvicError("config", "exchange takes either `nodes`, or `addresses` and `listener`");
  }
  const addresses =
    nodes === undefined
      ? parseAddresses(options.addresses)
      : checkNodes(nodes, "nodes").map(({ hostname, port }) => ({ host: hostname, port }));
  const identity = identify(options.rank, addresses.length, options);
  const { rank } = identity;
  const limit = messageLimit(options, rank);
  const pause = retryDelay === undefined ? undefined : checkDuration("retryDelay", retryDelay, rank);
  const body = encodeOwn(value, rank, limit);
  const plain = options.token === undefined && options.key === undefined;

  const lent = listener === undefined ? undefined : acceptorOf(listener);
  const network = lent?.network ?? systemNetwork();
  return withDeadline(network, options, rank, async (deadline) => {
    const allLocal = addresses.every(({ host }) => host === addresses[0]!.host);
    const binding = parseBinding({ host: options.host }, rank);
    const acceptor = lent ?? new Acceptor(network, await bindKnown(deadline, binding, addresses[rank]!, allLocal));
    try {
      return (await new Exchange(deadline, { identity, addresses, body, limit, plain, pause }).run(acceptor)) as T[];
    } finally {
      if (!lent) acceptor.close();
    }
  });
}

function encodeOwn(value: unknown, rank: number, limit: number): Uint8Array {
  let body;
  try {
    body = encodeExchanged({ rank, data: value }, limit);
  } catch (cause) {
    const code = cause instanceof SilvicError ? cause.code : "config";
    throw new SilvicError(code, explain(cause), { rank, peers: [rank], cause });
  }
  checkSize(body.length, limit, rank);
  return body;
}

interface ExchangeSettings {
  identity: Identity;
  addresses: readonly Address[];
  body: Uint8Array;
  limit: number;
  /** Whether there is no handshake, as with a node that is not silvic's. */
  plain: boolean;
  pause: number | undefined;
}

class Exchange {
  private readonly values = new Map<number, unknown>();
  private readonly message: Uint8Array;
  private readonly arrived = new Notifier();
  private readonly dialTimeouts = new Map<number, SilvicError>();
  private warnings = 0;

  constructor(
    private readonly deadline: Deadline,
    private readonly settings: ExchangeSettings,
  ) {
    this.message = encodeMessage([settings.body]);
    this.values.set(settings.identity.rank, decodeExchanged(settings.body).data);
  }

  async run(acceptor: Acceptor): Promise<unknown[]> {
    const { rank, world } = this.settings.identity;
    const ranks = Array.from({ length: world }, (_, peer) => peer);
    const awaited = (): number[] => ranks.slice(0, rank).filter((peer) => !this.values.has(peer));
    await serving(this.deadline, acceptor, { service: this.service(), rank, awaited }, async (deadline) => {
      try {
        await Promise.all(ranks.slice(rank + 1).map((peer) => this.call(deadline, peer)));
        while (this.values.size < world) await deadline.race(this.arrived.next());
      } catch (error) {
        if (!(error instanceof Expired)) throw error;
        const missing = ranks.filter((peer) => !this.values.has(peer));
        const cause = this.dialTimeouts.get(Math.min(...this.dialTimeouts.keys()));
        const text = `no value from ${nameRanks(missing)} ${deadline.within}${cause ? `; ${explain(cause)}` : ""}`;
        throw new SilvicError("timeout", text + acceptor.strays, { rank, peers: missing, cause });
      }
    });
    return ranks.map((peer) => this.values.get(peer));
  }

  private service(): Service | PlainService {
    const { identity, plain } = this.settings;
    if (plain) return (stream) => this.serve(stream);
    return {
      kinds: ["exchange"],
      identity,
      admit: ({ hello }) => (hello.rank < identity.rank ? "accepted" : "wrong-rank"),
      accept: ({ stream, hello }) =>
        void this.serve(stream, hello.rank)
          .catch((error: unknown) => {
            // A connection that broke is dialled again; a rank that has shown who it is and sends nonsense is final.
            if (error instanceof SilvicError) this.deadline.cancel(this.faultOf(hello.rank, error));
          })
          .finally(() => stream.destroy()),
    };
  }

  /** `proven` is the rank that the handshake showed, if there was one. */
  private async serve(stream: FrameStream, proven?: number): Promise<void> {
    const messages = new MessageStream(this.deadline.network, stream, this.settings.limit);
    messages.post(this.message);
    const { rank, data } = decodeExchanged(await messages.receive(this.deadline));
    if (proven === undefined ? rank < 0 || rank >= this.settings.identity.rank : rank !== proven)
      throw this.foreign(stream, rank);
    await messages.flush(this.deadline);
    this.values.set(rank, data);
    this.arrived.notify();
  }

  private async call(outer: Deadline, peer: number): Promise<void> {
    const { identity, addresses, limit, plain, pause } = this.settings;
    const open = async (stream: FrameStream, deadline: Deadline): Promise<void> => {
      if (!plain) await introduce(deadline, stream, { identity, peer, kind: "exchange" });
      const messages = new MessageStream(deadline.network, stream, limit);
      const { rank, data } = await messages
        .receive(deadline)
        .then(decodeExchanged)
        .catch((error: unknown) => {
          throw error instanceof SilvicError && !deadline.signal.aborted ? this.faultOf(peer, error) : error;
        });
      // Answered even if it is the wrong rank: a node that is not silvic's fails when a connection closes early.
      messages.post(this.message);
      await messages.flush(deadline);
      if (rank !== peer) throw this.foreign(stream, rank);
      if (messages.writeError) throw messages.writeError;
      stream.close();
      this.values.set(peer, data);
    };
    try {
      await dial(outer, { rank: identity.rank, peer, identity, addresses: [addresses[peer]!], open, pause });
    } catch (error) {
      if (!(error instanceof SilvicError) || error.code !== "timeout") throw error;
      this.dialTimeouts.set(peer, error);
    }
  }

  private faultOf(peer: number, cause: SilvicError): SilvicError {
    const text = `rank ${peer} at ${formatAddress(this.settings.addresses[peer]!)}: ${explain(cause)}`;
    return new SilvicError(cause.code, text, { rank: this.settings.identity.rank, peers: [peer], cause });
  }

  private foreign(stream: FrameStream, claimed: number): Error {
    const reason = `it claims to be rank ${claimed}, which does not belong on this connection`;
    if (this.warnings++ < MOST_WARNINGS) {
      const text = `rank ${this.settings.identity.rank}: dropped a message from ${formatAddress(stream.remote)}: ${reason}`;
      process.emitWarning(text, "SilvicWarning", "SILVIC_FOREIGN_RANK");
    }
    return new Error(reason);
  }
}
