/**
 * The seam between silvic and the system. Upper layers are handed a `Network` and never know which.
 *
 * Readiness is level-triggered, as in poll(2): a socket is reported for as long as the operation would make headway.
 * A socket that has failed or been closed is ready for whatever is asked. A writable stream has nothing `pending`.
 */

import type { Kernels } from "./kernels.js";
import type { Execution, Links } from "./plans/execution.js";
import type { FlatPlan } from "./plans/flatten.js";
import type { FrameStream } from "./stream.js";

/** The event of a stream that has bytes or has ended, and of a server at which a connection waits. */
export const READABLE = 1;
/** The event of a stream that can take more bytes, and has none `pending`. */
export const WRITABLE = 2;

/** One end of a TCP connection, or a place to listen. */
export interface Address {
  /** An IP address. `listen` also takes a name. */
  host: string;
  /** The TCP port. For `listen`, 0 means any free port. */
  port: number;
}

/** A non-blocking TCP connection. `read` and `write` return at once; use `wait` to learn when to try again. */
export interface Stream extends AsyncDisposable {
  /**
   * Writes as many bytes as fit now, and returns their count: 0 if the stream is full. By default it offers all of
   * `bytes` from `offset` on. You may reuse `bytes` at once.
   */
  write(bytes: Uint8Array, offset?: number, length?: number): number;
  /**
   * Reads the bytes that have arrived into `bytes`, from `offset` on and at most `length` of them. Returns their count:
   * 0 if none are available, and `null` at the end of the stream.
   */
  read(bytes: Uint8Array, offset?: number, length?: number): number | null;
  /** The number of bytes that `write` has taken but not yet passed to the kernel. */
  readonly pending: number;
  /** The address of this end of the connection. */
  readonly local: Address;
  /** The address of the other end of the connection. */
  readonly remote: Address;
  /** Closes the stream at once. Wait for `WRITABLE` first, so that no bytes are `pending`. */
  close(): void;
}

/** A listening TCP socket, whose `accept` never blocks. */
export interface Server<S = Stream> extends AsyncDisposable {
  /** The IP address that the server is bound to. */
  readonly host: string;
  /** The port that the server is bound to, which the system chose if you asked for port 0. */
  readonly port: number;
  /** Returns the next connection, or `undefined` if none is waiting. The server is `READABLE` when one is. */
  accept(): S | undefined;
  /** Stops listening. Streams that were already accepted stay open. */
  close(): void;
}

/** One entry for `poll` or `wait`: a socket, and the events to look for on it. */
export interface Interest {
  /** The stream or server to look at. An entry with no socket is skipped, and reported as 0. */
  socket?: Stream | Server | undefined | null;
  /** The events to look for: `READABLE`, `WRITABLE` or `READABLE | WRITABLE`. */
  events: number;
}

/** The two options that end an operation early. */
export interface Limits {
  /**
   * How long the operation may take, in milliseconds. `Infinity` means no limit. The default is 60,000 for joining and
   * other set-up among ranks, and no limit for a socket's `connect` and `wait`. A group's call has `stallTimeout`
   * instead, by default.
   */
  timeout?: number | undefined;
  /** Cancels the operation when it aborts. */
  signal?: AbortSignal | undefined;
}

/** The options of `wait`. */
export interface WaitOptions extends Limits {
  /** Whether the wait keeps the process alive. Default: true. */
  ref?: boolean | undefined;
}

export interface TlsSide {
  /** The pre-shared key. */
  secret: Uint8Array;
  /** Makes this side the server: the bytes of the client's hello that have been read already. */
  heard?: Uint8Array;
}

export interface Network {
  readonly name: "native" | "portable";
  readonly kernels: Kernels;
  /** Every numeric address of a name. */
  resolve(host: string): Promise<string[]>;
  /** `host` is numeric, here and in `connect`. */
  listen(address: Address): Promise<Server<FrameStream>>;
  connect(address: Address, options: WaitOptions): Promise<FrameStream>;
  poll(entries: readonly Interest[]): number[];
  wait(entries: readonly Interest[], options: WaitOptions): Promise<number[]>;
  /** Milliseconds, never going back. */
  now(): number;
  /** Resolves once the event loop has had a turn. */
  turn(): Promise<void>;
  /** Present where streams move without the event loop, so that a thread can wait for them in place. */
  readonly blocking?: {
    yieldCore(): void;
    /** Whether an entry became ready within the time. */
    block(entries: readonly Interest[], milliseconds: number): boolean;
  };
  /** Present where plans can run in C, over this network's own streams. */
  readonly runner?: <P extends FlatPlan>(links: Links) => Execution<P> | undefined;
  /** Zeroed memory that the runner's thread can use where it is. Undefined if there is none to be had. */
  readonly pinnedBuffer?: (bytes: number) => ArrayBuffer | undefined;
  readonly sharedMemory?: SharedMemory;
  /** Present where links to other threads of the process can move onto memory that holds no arrays. */
  readonly threadMemory?: LinkMemory;
  /** Takes a stream over and runs TLS on it. Such streams move only with the event loop, and no runner can use them. */
  readonly encrypt?: (stream: FrameStream, side: TlsSide, options: WaitOptions) => Promise<FrameStream>;
  /** Equal for the networks of one host. By default the system is asked. */
  readonly hostId?: string;
}

/** Moving a TCP stream whose ends turn out to share a host onto memory. Undefined always means "stay on TCP". */
export interface LinkMemory {
  /** Of the layout here, and of the one that a ticket is for. */
  readonly version: number;
  versionOf(ticket: Uint8Array): number;
  offer(): MemoryOffer | undefined;
  take(ticket: Uint8Array): MemoryEnd | undefined;
}

/** Memory that the processes of a host can share, for links and for arrays. */
export interface SharedMemory extends LinkMemory {
  /** Zeroed memory for an array, of at least one byte, which other processes of the host can open by its ticket. */
  createArray(bytes: number): ArrayMemory | undefined;
  openArray(ticket: Uint8Array, bytes: number): ArrayMemory | undefined;
}

export interface ArrayMemory {
  readonly ticket: Uint8Array;
  /** With `copyOnWrite`, what this process writes stays in it. Both throw if the system will not map it. */
  map(copyOnWrite?: boolean): ArrayBuffer;
  /** One more shared number, apart from the array. */
  mapWord(): Int32Array;
  /** Ends the ticket. What has been mapped lasts until it is collected. */
  release(): void;
}

export interface MemoryEnd {
  /** `socket` stays open under the new stream, as its doorbell and its sign of life. */
  attach(socket: FrameStream): FrameStream;
  /** Gives the memory back, unless it has been attached. */
  release(): void;
}

export interface MemoryOffer extends MemoryEnd {
  readonly ticket: Uint8Array;
  /** Whether the peer has proved that it has the memory. */
  taken(): boolean;
}
