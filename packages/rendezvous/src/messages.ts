/** Length-prefixed messages on a stream, written and read in the background. */

import { READABLE, WRITABLE } from "@silvic/sys";
import { Deadline, type FrameStream, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { MessageDecoder, nameValue } from "@silvic/wire/internal";

/** The limit on the size of set-up data. */
export interface MessageLimit {
  /**
   * The most bytes that one rank may send in one call, up to 1 GiB. Give every rank the same value. Default: 64 MiB.
   */
  maxMessageBytes?: number | undefined;
}

const DEFAULT_LIMIT = 64 * 2 ** 20;
const HIGHEST_LIMIT = 2 ** 30;

export function messageLimit({ maxMessageBytes: limit = DEFAULT_LIMIT }: MessageLimit, rank: number): number {
  if (Number.isInteger(limit) && limit > 0 && limit <= HIGHEST_LIMIT) return limit;
  throw new SilvicError("config", `maxMessageBytes must be from 1 to 2^30, not ${nameValue(limit)}`, { rank });
}

export function checkSize(size: number, limit: number, rank: number, owner = rank): void {
  if (size <= limit) return;
  const text = `rank ${owner}'s message of ${size} bytes is past the limit of ${limit}; raise \`maxMessageBytes\` on every rank`;
  throw new SilvicError("too-large", text, { rank, peers: [owner] });
}

/** How long last words are offered to a peer that does not read. */
const LINGER_MS = 1000;

/** Shared, as the decoder copies what it keeps. */
const READ_BUFFER = new Uint8Array(64 * 1024);

export class MessageStream {
  private readonly decoder: MessageDecoder;
  private readonly inbox: Uint8Array[] = [];
  /** Thrown once the inbox is empty. */
  private end: Error | undefined;
  private readonly outbox: Uint8Array[] = [];
  private written = 0;
  private flushing: Promise<void> | undefined;
  /** Set once a write has failed. */
  writeError: Error | undefined;

  constructor(
    private readonly network: Network,
    readonly stream: FrameStream,
    limit: number,
  ) {
    this.decoder = new MessageDecoder(limit);
  }

  /** Writes what it can of encoded messages now, and the rest as room comes. A failure is only noted. */
  post(encoded: Uint8Array): void {
    if (this.writeError) return;
    this.outbox.push(encoded);
    if (!this.writeSome()) this.flushing ??= this.flushLater();
  }

  /** Resolves when all that was posted is with the kernel, or never will be. */
  flushed(): Promise<void> {
    return this.flushing ?? Promise.resolve();
  }

  /** The same, under a deadline. */
  async flush(deadline: Deadline): Promise<void> {
    if (this.flushing) await deadline.race(this.flushing);
  }

  private async flushLater(): Promise<void> {
    do await this.network.wait([{ socket: this.stream, events: WRITABLE }], { ref: false });
    while (!this.writeSome());
    this.flushing = undefined;
  }

  /** Returns whether there is nothing more to do. */
  private writeSome(): boolean {
    try {
      for (let next; (next = this.outbox[0]); this.outbox.shift(), this.written = 0) {
        this.written += this.stream.write(next, this.written);
        if (this.written < next.length) return false;
      }
      // An empty write finds out whether the stream has failed.
      return this.stream.pending === 0 || this.stream.write(READ_BUFFER, 0, 0) > 0;
    } catch (error) {
      this.writeError = error as Error;
      this.outbox.length = 0;
      return true;
    }
  }

  /** The next message if it has arrived. Throws at the stream's end. */
  take(): Uint8Array | undefined {
    while (this.inbox.length === 0) {
      if (this.end) throw this.end;
      try {
        const got = this.stream.read(READ_BUFFER);
        if (got === 0) return undefined;
        if (got === null) throw new Error("the connection closed");
        this.decoder.push(READ_BUFFER.subarray(0, got), (message) => this.inbox.push(message));
      } catch (error) {
        this.end = error as Error;
      }
    }
    return this.inbox.shift();
  }

  async receive(deadline: Deadline): Promise<Uint8Array> {
    for (;;) {
      const message = this.take();
      if (message) return message;
      await deadline.until(this.stream, READABLE);
    }
  }

  /** Delivers messages as they come, until the stream ends or `deliver` throws. Returns a way to look right now. */
  follow(deliver: (message: Uint8Array) => void, ended: (why: Error) => void): () => void {
    let over = false;
    const look = (): void => {
      try {
        for (let message; !over && (message = this.take());) deliver(message);
      } catch (error) {
        over = true;
        ended(error as Error);
      }
    };
    void (async () => {
      while (!over) await this.network.wait([{ socket: this.stream, events: READABLE }], { ref: false }).then(look);
    })();
    return look;
  }

  /** Closes once what was posted has left, or a moment from now. It keeps the process alive, as a program may await it. */
  async close(): Promise<void> {
    if (this.flushing) await this.flush(Deadline.foreground(this.network, LINGER_MS, "in time")).catch(() => {});
    this.stream.destroy();
  }
}
