/**
 * Dialling a rank that may not be listening yet. Ranks start in any order, so a refusal only means "not yet": every
 * address of the name is tried again, with a growing pause, until the deadline.
 */

import { isIP } from "node:net";
import type { Address } from "@silvic/sys";
import { type Deadline, Expired, type FrameStream, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameDuration } from "@silvic/wire/internal";
import { formatAddress, LOOPBACK } from "./address.js";
import { encryptAsDialler } from "./encryption.js";
import type { Identity } from "./identity.js";
import { isDefect, isShortage, ownFaultError, SHORTAGE_MS } from "./own-faults.js";

/** Short at first, as local ranks are milliseconds apart; capped, so that a late rank is noticed soon. */
export const PAUSE_MS = { first: 10, longest: 250 } as const;

/** The next address is tried after this long, beside the first, which may only be slow. */
const HEAD_START_MS = 250;

/** The kernel's own retries grow minutes apart, so an unanswered connect is begun afresh after this long. */
const CONNECT_MS = 10_000;

/** A round and its pause count for at most this long, as a thread that was blocked meanwhile has tried nothing. */
const LONGEST_ROUND_MS = 4 * HEAD_START_MS;

const NO_ANSWER = new Error("no answer");

export interface Target extends Address {
  /** The peer is on another host. This one may hold the same address on an idle interface, which Node does not list. */
  elsewhere?: boolean;
}

export interface Dialling<T> {
  rank: number;
  peer: number;
  /** Says whether to encrypt, and with which key. */
  identity: Identity;
  addresses: readonly Target[];
  /** Makes use of a fresh connection. If it throws, the stream is closed, and a `SilvicError` is final. */
  open(stream: FrameStream, deadline: Deadline): Promise<T>;
  /** Picks out `SilvicError`s that are worth another try after all. */
  retries?(error: SilvicError): boolean;
  /**
   * True once the peer is known to have listened. A refusal then means that it has gone, which is `peer-lost`. Any other
   * failure to connect may pass, and is a `timeout` only once it has lasted.
   */
  listened?(): boolean;
  /** A fixed pause in place of the growing one. */
  pause?: number | undefined;
}

export function dial<T>(outer: Deadline, dialling: Dialling<T>): Promise<T> {
  const { rank, peer, identity, addresses } = dialling;
  const whom = `rank ${peer} at ${addresses.map(formatAddress).join(" or ")}`;
  return outer.scope(async (deadline) => {
    const attempts = new Attempts(deadline);
    const failure = (code: "timeout" | "peer-lost", when: string): SilvicError => {
      const cause = attempts.lastError;
      if (isShortage(cause)) return ownFaultError(rank, `connect to ${whom}`, cause);
      return new SilvicError(code, `could not reach ${whom}${when}: ${explain(cause)}`, { rank, peers: [peer], cause });
    };
    // For how long there has been no connection, and for how much of that no descriptor.
    let [failingFor, shortFor] = [0, 0];
    try {
      for (let pause: number = PAUSE_MS.first; ; pause = Math.min(2 * pause, PAUSE_MS.longest)) {
        const began = deadline.network.now();
        let stream = await attempts.round(addresses);
        if (stream) {
          try {
            if (identity.encrypt) stream = await encryptAsDialler(deadline, stream, { ...identity, rank }, peer);
            return await dialling.open(stream, deadline);
          } catch (error) {
            stream.destroy();
            deadline.signal.throwIfAborted();
            if (error instanceof SilvicError && !dialling.retries?.(error)) throw error;
            if (isDefect(error)) throw ownFaultError(rank, `connect to ${whom}`, error);
            const silent = error instanceof Expired || deadline.remaining === 0;
            attempts.lastError = silent ? new Error("connected, but it did not answer") : (error as Error);
          }
        } else if (isShortage(attempts.lastError)) {
          if (shortFor >= SHORTAGE_MS) throw new Expired();
        } else if (attempts.allFailed && dialling.listened?.()) {
          if (attempts.allRefused) throw failure("peer-lost", "");
          if (failingFor >= CONNECT_MS) throw failure("timeout", ` for ${nameDuration(CONNECT_MS)}`);
        }
        await deadline.sleep(dialling.pause ?? pause);
        const spent = Math.min(deadline.network.now() - began, LONGEST_ROUND_MS);
        failingFor = stream ? 0 : failingFor + spent;
        shortFor = isShortage(attempts.lastError) ? shortFor + spent : 0;
      }
    } catch (error) {
      throw error instanceof Expired ? failure("timeout", ` ${deadline.within}`) : error;
    } finally {
      attempts.end();
    }
  });
}

/** Connects that run side by side and outlive a round, so that neither a slow address nor a dead one costs the others. */
class Attempts {
  lastError: NodeJS.ErrnoException = NO_ANSWER;
  private readonly running = new Set<string>();
  private readonly connected: FrameStream[] = [];
  private readonly settled = new Notifier();
  /** For each address of the last round, the error of the last connect to it, if that failed. */
  private failed = new Map<string, NodeJS.ErrnoException | undefined>();
  private rounds = 0;
  private over = false;

  constructor(private readonly deadline: Deadline) {}

  get allFailed(): boolean {
    return this.connected.length === 0 && [...this.failed.values()].every(Boolean);
  }

  get allRefused(): boolean {
    return this.failed.size > 0 && [...this.failed.values()].every((error) => error?.code === "ECONNREFUSED");
  }

  async round(names: readonly Target[]): Promise<FrameStream | undefined> {
    const all = names.every(({ host }) => isIP(host))
      ? names
      : (await this.deadline.race(Promise.all(names.map((name) => this.resolve(name))))).flat();
    this.failed = new Map(all.map(formatAddress).map((text) => [text, this.failed.get(text)]));
    // Each round begins one further on, in case an address connects and leads nowhere.
    const first = this.rounds++;
    for (let step = 0; step < all.length && this.connected.length === 0; step++) {
      if (!this.start(all[(first + step) % all.length]!)) continue;
      await this.deadline.scope((part) => Promise.race([this.settled.next(), part.sleep(HEAD_START_MS)]));
    }
    return this.connected.shift();
  }

  end(): void {
    this.over = true;
    for (const stream of this.connected) stream.destroy();
  }

  /** Anew on each round: in Kubernetes a name appears late. */
  private async resolve(name: Target): Promise<Target[]> {
    const { host } = name;
    // `localhost` is ::1 to one process and 127.0.0.1 to another.
    const hosts = new Set(host.toLowerCase() === "localhost" ? [LOOPBACK, "::1"] : []);
    try {
      if (hosts.size === 0) for (const found of await this.deadline.network.resolve(host)) hosts.add(found);
    } catch (error) {
      this.lastError = error as Error;
    }
    return [...hosts].map((host) => ({ ...name, host }));
  }

  private start({ elsewhere, ...address }: Target): boolean {
    const text = formatAddress(address);
    if (this.running.has(text)) return false;
    this.running.add(text);
    // Only the deadline's own waits end at the deadline, so that the last error stays the system's.
    const limits = { ...this.deadline.limits(), timeout: CONNECT_MS };
    void this.deadline.network
      .connect(address, limits)
      .then((stream) => {
        if (!elsewhere || stream.local.host !== stream.remote.host) return stream;
        stream.destroy();
        throw new Error(`${address.host} is also an address of this host`);
      })
      .then(
        (stream) => {
          this.failed.set(text, undefined);
          if (isShortage(this.lastError)) this.lastError = NO_ANSWER;
          if (this.over) stream.destroy();
          else this.connected.push(stream);
        },
        (error: Error) => {
          this.failed.set(text, error);
          this.lastError = error;
        },
      )
      .finally(() => {
        this.running.delete(text);
        this.settled.notify();
      });
    return true;
  }
}
