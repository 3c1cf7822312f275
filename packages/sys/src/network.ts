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

export const READABLE = 1;
export const WRITABLE = 2;

export interface Address {
  host: string;
  port: number;
}

export interface Stream extends AsyncDisposable {
  /** How many bytes were taken; 0 when the stream is full. The caller may reuse `bytes` at once. */
  write(bytes: Uint8Array, offset?: number, length?: number): number;
  /** How many bytes were read; 0 when none wait; null at the end. */
  read(bytes: Uint8Array, offset?: number, length?: number): number | null;
  /** Bytes taken but not yet with the kernel. */
  readonly pending: number;
  readonly local: Address;
  readonly remote: Address;
  close(): void;
}

export interface Server<S = Stream> extends AsyncDisposable {
  readonly host: string;
  readonly port: number;
  /** Undefined when no connection waits. The server is READABLE when one does. */
  accept(): S | undefined;
  close(): void;
}

export interface Interest {
  /** An entry with no socket is skipped. */
  socket?: Stream | Server | undefined | null;
  events: number;
}

export interface Limits {
  /** Milliseconds. `Infinity` means none. */
  timeout?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface WaitOptions extends Limits {
  /** With `false`, the wait does not keep the process alive. */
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
