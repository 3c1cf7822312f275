/** Rank 0 of a star: it collects each call's parts, checks that they agree, and hands them all out. */

import { Deadline, Expired, type Network, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { encodeMessage, joinBytes, nameRanks } from "@silvic/wire/internal";
import type { Acceptor } from "../acceptor.js";
import { formatAddress } from "../address.js";
import { PAUSE_MS } from "../dial.js";
import type { Caller } from "../greet.js";
import type { Identity } from "../identity.js";
import { checkSize } from "../messages.js";
import { ownFaultError } from "../own-faults.js";
import { type Operation, OPERATIONS } from "../side-channel.js";
import { withDeadline } from "../time-limit.js";
import { OVERDUE, StarRank } from "./star-rank.js";

/** All ranks' parts of one call are held at once, on every rank. */
const LARGEST_TOTAL = 2 ** 31;

/** After a failure the others get this long to close first: a write to a closed rank 0 could cost them its message. */
const PARTING_MS = 250;

/** The ranks for which there was no descriptor have all dialled again after this long, and can be told why. */
const TELLING_MS = PAUSE_MS.longest + 100;

/** Whether a star's join has failed because its hub was recalled. No other failure that a hub sends has this code. */
export function isRecall(error: unknown): boolean {
  return error instanceof SilvicError && error.code === "closed";
}

interface Contribution {
  operation: Operation;
  bytes: Uint8Array;
}

export class Hub extends StarRank {
  /** Each rank's part of the call under way. */
  private readonly parts = new Map<number, Contribution>();
  private joined = false;
  /** Whether it has failed for want of descriptors. */
  private starved = false;
  private recalled = false;
  private readonly attached = new Notifier();
  private ownsListener = true;
  private readonly stopServing: () => void;

  constructor(
    network: Network,
    identity: Identity,
    limit: number,
    private readonly acceptor: Acceptor,
    /** Called when all have arrived, before any is told so. */
    private readonly onJoined: () => void = () => {},
  ) {
    super(network, identity, limit);
    const accept = ({ hello, stream }: Caller): void => {
      this.attach(hello.rank, stream);
      this.attached.notify();
    };
    this.stopServing = acceptor.serve(
      {
        kinds: ["star", "rejoin"],
        identity,
        // A rank that comes back this early waits for the job's first generation.
        defers: ({ purpose }) => this.joined && purpose.kind === "rejoin",
        admit: (caller) => this.admit(caller),
        accept,
      },
      0,
    );
  }

  /** Whether it is still waiting for ranks to arrive. */
  get gathering(): boolean {
    return !this.joined && !this.failure;
  }

  /** Calls the meeting off, as the job has turned out to be running. The ranks that have arrived look for it again. */
  recall(): void {
    this.recalled = true;
    this.fail(
      new SilvicError("closed", "the job is already under way; only a rank with minWorld can rejoin it", { rank: 0 }),
    );
  }

  private admit({ hello: { rank }, purpose, stream }: Caller): "accepted" | "wrong-rank" | "closed" {
    // Another rank 0 has found the port taken, and only asks whether a job is running here.
    if (rank === 0 && purpose.kind === "rejoin") return "wrong-rank";
    if (this.failure && !this.starved) return "closed";
    const { world } = this.identity;
    const rival = rank === 0 ? stream.local : this.links.get(rank)?.stream.remote;
    if (!rival && rank < world) return "accepted";
    const from = formatAddress(stream.remote);
    const text = rival
      ? `two processes claim to be rank ${rank}: ${formatAddress(rival)} and ${from}`
      : `${from} claims to be rank ${rank}, which is outside a world of ${world}`;
    if (!this.joined) this.fail(new SilvicError("config", text, { rank: 0, peers: [rank] }));
    return "wrong-rank";
  }

  protected receive(peer: number, kind: number, body: Uint8Array): void {
    const operation = OPERATIONS[kind];
    if (kind === OVERDUE) {
      // Without its part, the answer is already on its way.
      if (this.parts.has(peer)) this.fail(this.timeout(this.parts.get(peer)!.operation, Buffer.from(body).toString()));
    } else if (!operation || this.parts.has(peer)) {
      throw new SilvicError("protocol", "a side-channel message is malformed");
    } else {
      checkSize(body.length, this.limit, 0, peer);
      this.parts.set(peer, { operation, bytes: body });
      if (this.parts.size === this.identity.world) this.changed.notify();
    }
  }

  protected async exchange(deadline: Deadline, operation: Operation, bytes: Uint8Array): Promise<Uint8Array[]> {
    const { world } = this.identity;
    this.parts.set(0, { operation, bytes });
    if (!this.joined) this.failIfStarved(deadline).catch(() => {});
    if (this.parts.size < world) {
      await deadline.race(this.changed.next()).catch((error: unknown) => {
        throw error instanceof Expired ? this.timeout(operation, deadline.within) : error;
      });
    }
    if (this.failure) throw this.failure;

    const parts = Array.from({ length: world }, (_, rank) => this.parts.get(rank)!);
    this.parts.clear();
    checkAgreement(parts);
    if (!this.joined) this.onJoined();
    this.joined = true;

    const all = parts.map((part) => part.bytes);
    const kind = Uint8Array.of(OPERATIONS.indexOf(operation));
    const answer = joinBytes(
      (operation.startsWith("allgather") ? all : [bytes]).map((part) => encodeMessage([kind, part])),
    );
    const unread = new Set(this.links.keys());
    const deliveries = [...this.links].map(([peer, link]) => {
      link.post(answer);
      return link.flushed().then(() => unread.delete(peer));
    });
    await deadline.race(Promise.all(deliveries)).catch((error: unknown) => {
      const text = `${nameRanks([...unread])} did not take the result of ${operation} ${deadline.within}`;
      throw error instanceof Expired ? new SilvicError("timeout", text, { rank: 0, peers: [...unread] }) : error;
    });
    return all;
  }

  private async failIfStarved(deadline: Deadline): Promise<void> {
    const others = this.identity.world - 1;
    const cause = await this.acceptor.ownFault(deadline, () => !this.failure && this.links.size < others);
    if (!cause) return;
    this.starved = true;
    this.fail(
      ownFaultError(0, `accept more than ${this.links.size} of the ${others} ranks that must connect to it`, cause),
    );
  }

  private timeout(operation: Operation, within: string): SilvicError {
    const absent = Array.from({ length: this.identity.world }, (_, rank) => rank).filter(
      (rank) => !this.parts.has(rank),
    );
    const what = operation === "join" ? `join ${within}${this.acceptor.strays}` : `reach ${operation} ${within}`;
    return new SilvicError("timeout", `${nameRanks(absent)} did not ${what}`, { rank: 0, peers: absent });
  }

  /** Takes no more ranks, and leaves the listener to the caller to use or close. */
  handOverListener(): Acceptor {
    this.stopServing();
    this.ownsListener = false;
    return this.acceptor;
  }

  override async close(): Promise<void> {
    if (this.starved) {
      // Each rank that hears of it hangs up, which makes room for another.
      const allTold = async (deadline: Deadline): Promise<void> => {
        while (this.links.size < this.identity.world - 1) await deadline.race(this.attached.next());
      };
      await withDeadline(this.network, { timeout: TELLING_MS }, 0, allTold).catch(() => {});
    }
    if (this.ownsListener) this.acceptor.close();
    if (this.recalled || (this.failure && this.failure.code !== "closed")) {
      const allGone = (deadline: Deadline): Promise<unknown> => deadline.race(Promise.all(this.ends));
      await withDeadline(this.network, { timeout: PARTING_MS }, 0, allGone).catch(() => {});
    }
    return super.close();
  }
}

function checkAgreement(parts: readonly Contribution[]): void {
  const calls = parts.map(
    ({ operation, bytes }) => `${operation}(${operation === "allgather" ? `${bytes.length} bytes` : ""})`,
  );
  const odd = calls.findIndex((call) => call !== calls[0]);
  if (odd > 0) {
    const text = `the side channel is out of step: rank 0 called ${calls[0]}, rank ${odd} called ${calls[odd]}`;
    throw new SilvicError("mismatch", text, { rank: 0, peers: [0, odd] });
  }
  const total = parts.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (total > LARGEST_TOTAL) {
    throw new SilvicError("too-large", `all ranks' messages make ${total} bytes, past the limit of 2 GiB`, { rank: 0 });
  }
}
