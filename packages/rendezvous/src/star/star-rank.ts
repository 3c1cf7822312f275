/** What rank 0 and the others share in a star: the three kinds of message, and how a failure spreads. */

import { type Deadline, type FrameStream, type Network, Notifier } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { causeOf, decodeJson, encodeJson, encodeMessage, errorOf, explain, isCause } from "@silvic/wire/internal";
import { formatAddress } from "../address.js";
import type { Identity } from "../identity.js";
import { MessageStream } from "../messages.js";
import type { Carrier, Operation } from "../side-channel.js";
import type { CoordinatorNotice } from "./notice.js";

/** A message's first byte is one of these, or an operation's place in OPERATIONS. */
const FAILURE = 0xff;
export const OVERDUE = 0xfe;

/** A failure must get through however low the limit is set. */
const FAILURE_ROOM = 512 * 1024;

export abstract class StarRank implements Carrier {
  /** What the coordinator's store said, if it is one. */
  notice: CoordinatorNotice | undefined;
  protected failure: SilvicError | undefined;
  protected readonly changed = new Notifier();
  protected readonly links = new Map<number, MessageStream>();
  /** For each connection, a promise of its end. */
  protected readonly ends: Promise<void>[] = [];
  private readonly looks: (() => void)[] = [];
  private onFailure: ((error: SilvicError) => void) | undefined;

  constructor(
    protected readonly network: Network,
    /** With the token and key in force, which a coordinator's file may have supplied. */
    readonly identity: Identity,
    protected readonly limit: number,
  ) {}

  protected abstract exchange(deadline: Deadline, operation: Operation, bytes: Uint8Array): Promise<Uint8Array[]>;

  protected abstract receive(peer: number, kind: number, body: Uint8Array): void;

  /** The connections, to rank 0 or from all the others. */
  get streams(): FrameStream[] {
    return [...this.links.values()].map(({ stream }) => stream);
  }

  protected attach(peer: number, stream: FrameStream): void {
    const { rank } = this.identity;
    const link = new MessageStream(this.network, stream, 1 + Math.max(this.limit, FAILURE_ROOM));
    stream.keepAlive();
    this.links.set(peer, link);
    if (this.failure) link.post(failureMessage(this.failure));
    const deliver = (message: Uint8Array): void => {
      if (message[0] !== FAILURE) return this.receive(peer, message[0] ?? -1, message.subarray(1));
      const cause = decodeJson(message.subarray(1));
      if (!isCause(cause)) throw new SilvicError("protocol", "a side-channel message is malformed");
      this.fail(errorOf(cause, rank));
    };
    const ended = (cause: Error): void => {
      const text = `lost rank ${peer} (${formatAddress(stream.remote)}) on the side channel: ${explain(cause)}`;
      this.fail(
        new SilvicError(cause instanceof SilvicError ? cause.code : "peer-lost", text, { rank, peers: [peer], cause }),
      );
    };
    const end = new Notifier();
    this.ends.push(end.next());
    this.looks.push(link.follow(deliver, (cause) => (ended(cause), void link.close(), end.notify())));
  }

  async gather(deadline: Deadline, operation: Operation, bytes: Uint8Array): Promise<Uint8Array[]> {
    try {
      if (this.failure) throw this.failure;
      return await this.exchange(deadline, operation, bytes);
    } catch (error) {
      throw this.fail(error);
    }
  }

  /** Passes on the first failure, even one that has already happened, until the function that it returns is called. */
  follow(onFailure: (error: SilvicError) => void): () => void {
    this.onFailure = onFailure;
    if (this.failure) onFailure(this.failure);
    return () => (this.onFailure = undefined);
  }

  /** Ends the star on every rank. Returns the first failure, which may be an earlier one. */
  fail(error: unknown): SilvicError {
    if (this.failure) return this.failure;
    const { rank } = this.identity;
    this.failure =
      error instanceof SilvicError
        ? error
        : new SilvicError("io", `rank ${rank} failed: ${explain(error)}`, { rank, peers: [rank], cause: error });
    const message = failureMessage(this.failure);
    for (const link of this.links.values()) link.post(message);
    this.changed.notify();
    this.onFailure?.(this.failure);
    return this.failure;
  }

  async health(): Promise<void> {
    // Twice, as the first may come before the event loop has looked at the sockets.
    await this.network.turn();
    await this.network.turn();
    for (const look of this.looks) look();
    if (this.failure) throw this.failure;
  }

  async close(): Promise<void> {
    this.failure ??= new SilvicError("closed", "the side channel is closed", { rank: this.identity.rank });
    this.changed.notify();
    await Promise.all([...this.links.values()].map((link) => link.close()));
  }
}

function failureMessage(error: SilvicError): Uint8Array {
  return encodeMessage([Uint8Array.of(FAILURE), encodeJson(causeOf(error))]);
}
