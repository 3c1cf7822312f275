/** A fake host with one process on it, as a `Network`. It can be frozen or killed at any byte that it writes. */

import { type Address, type Interest, READABLE, type Server, type WaitOptions } from "@silvic/sys";
import { type Network, networkNamed, systemError } from "@silvic/sys/internal";
import type { Random } from "../random.js";
import { Clock } from "./clock.js";
import { FakeStream, IDLE_MS } from "./stream.js";

/** Fake time stands still for a process that never blocks, so no timeout would end its spin. */
const MOST_WAITS_IN_AN_INSTANT = 100_000;

/**
 * What a firewall does. "drop" loses every packet. "reject" refuses new connections as well, and "reset" also resets the open
 * ones. "refuse" refuses new ones, and lets the open ones be.
 */
export type Wall = "drop" | "reject" | "reset" | "refuse";

export class Cluster {
  readonly clock = new Clock();
  readonly machines: Machine[];
  /** Bytes that a link for frames buffers. */
  readonly linkBuffer: number;
  /** The share of reads and writes that are cut short. */
  readonly choppiness: number;
  private readonly longestDelay: number;

  constructor(
    readonly random: Random,
    count: number,
    smallestBuffer: number,
    readonly holdsWrites?: boolean,
  ) {
    this.linkBuffer = smallestBuffer * (1 + random.size(1000));
    this.choppiness = random.pick([0, 0.1, 0.5]);
    this.longestDelay = random.pick([1, 3, 20]);
    this.machines = Array.from({ length: count }, (_, index) => new Machine(this, `10.0.0.${index + 1}`));
  }

  /** In milliseconds, a whole number of the clock's tenths. */
  delay(): number {
    return (1 + this.random.below(this.longestDelay)) / 10;
  }

  /** Lets stopped processes end too, so that nothing of the run stays in memory. Returns who spun, or left sockets open. */
  async end(over: () => boolean, excused: (index: number) => boolean): Promise<string[]> {
    const { machines, clock } = this;
    for (const machine of machines.filter(({ frozen }) => frozen)) {
      machine.kill();
      machine.thaw();
      machines.forEach((other) => machine.walls.set(other.host, "drop"));
    }
    await clock.runUntil(() => over() && machines.every(({ sockets }) => sockets.size === 0), clock.now + 600_000);
    return machines.flatMap(({ spun, sockets }, index) => [
      ...(spun ? [`machine ${index} spins`] : []),
      ...(sockets.size > 0 && !excused(index) ? [`machine ${index} left sockets open`] : []),
    ]);
  }
}

class FakeServer implements Server<FakeStream> {
  readonly watchers = new Set<() => void>();
  readonly backlog: FakeStream[] = [];
  closed = false;

  constructor(
    private readonly machine: Machine,
    readonly host: string,
    readonly port: number,
  ) {
    machine.sockets.add(this);
  }

  accept(): FakeStream | undefined {
    if (this.closed) throw systemError("EBADF", "accept");
    if (this.machine.frozen) return undefined;
    this.machine.checkRoom("accept");
    const stream = this.backlog.shift();
    if (stream) this.machine.sockets.add(stream);
    return stream;
  }

  readyEvents(): number {
    return this.closed || this.backlog.length > 0 ? READABLE : 0;
  }

  close(): void {
    if (this.machine.frozen && !this.machine.dead) return this.machine.whenAwake(() => this.close());
    this.closed = true;
    this.machine.sockets.delete(this);
    for (const stream of this.backlog.splice(0)) stream.close();
    for (const look of this.watchers) look();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }
}

export class Machine implements Network {
  readonly name = "portable";
  readonly kernels = networkNamed("portable").kernels;
  readonly sockets = new Set<FakeStream | FakeServer>();
  readonly holdsWrites: boolean;
  /** Machines with the same one pass for ranks of one host. */
  hostId = "0";
  /** Its limit of descriptors. */
  mostSockets = Infinity;
  /** What it has written on control connections. */
  controlBytes = 0;
  frozen = false;
  dead = false;
  /** Whether it was stopped for waking without end. */
  spun = false;
  /** Something that is to happen once this many more bytes have been written, on the streams that count. */
  trap: { bytes: number; counts(stream: FakeStream): boolean; spring(stream: FakeStream): void } | undefined;

  private sprung: (() => void) | undefined;
  private readonly thawing: (() => void)[] = [];
  private lastPort = 40_000;
  private instant = { time: 0, waits: 0 };

  constructor(
    readonly cluster: Cluster,
    readonly host: string,
    /** What stands between it and other hosts. */
    readonly walls = new Map<string, Wall>(),
  ) {
    this.holdsWrites = cluster.holdsWrites ?? cluster.random.chance(0.3);
  }

  checkRoom(syscall: string): void {
    if (this.sockets.size >= this.mostSockets) throw systemError("EMFILE", syscall);
  }

  cutFrom(other: Machine, wall: Wall = "drop"): void {
    for (const [near, far] of [[this, other] as const, [other, this] as const]) {
      near.walls.set(far.host, wall);
      if (wall === "refuse") continue;
      for (const stream of near.streams)
        if (stream.peer.machine === far) stream.cut(wall === "reset" ? IDLE_MS : undefined);
    }
  }

  get streams(): FakeStream[] {
    return [...this.sockets].flatMap((socket) => (socket instanceof FakeStream ? socket : socket.backlog));
  }

  /** How many of these bytes may be written before the trap springs. */
  allow(stream: FakeStream, size: number): number {
    const { trap } = this;
    if (!trap?.counts(stream)) return size;
    const allowed = Math.min(size, trap.bytes);
    if ((trap.bytes -= allowed) === 0) [this.trap, this.sprung] = [undefined, () => trap.spring(stream)];
    return allowed;
  }

  wrote(): void {
    const { sprung } = this;
    this.sprung = undefined;
    sprung?.();
  }

  /** Its timers go off before it sees what has arrived meanwhile, as Node's do. */
  thaw(): void {
    this.frozen = false;
    for (const resume of this.thawing.splice(0)) resume();
    this.cluster.clock.after(0, () => this.sockets.forEach(({ watchers }) => watchers.forEach((look) => look())));
  }

  /** Windows resets the connections of a process that dies. */
  kill(resetting = false): void {
    this.frozen = this.dead = true;
    if (resetting) for (const stream of this.streams) stream.close(true);
    for (const socket of this.sockets) socket.close();
  }

  async resolve(host: string): Promise<string[]> {
    return [host];
  }

  async listen({ host, port }: Address): Promise<FakeServer> {
    if (host !== this.host) throw systemError("EADDRNOTAVAIL", "listen", { host, port });
    this.checkRoom("listen");
    if (this.dead) throw systemError("EBADF", "listen");
    if (this.serverAt(port)) throw systemError("EADDRINUSE", "listen", { host, port });
    return new FakeServer(this, host, port || ++this.lastPort);
  }

  async connect(address: Address, options: WaitOptions): Promise<FakeStream> {
    await this.wait([], { ...options, timeout: this.cluster.delay() });
    // A process that is started again has a machine of its own, with the same address.
    const there = this.cluster.machines.filter(({ host }) => host === address.host);
    const target = there.find(({ dead }) => !dead) ?? there[0];
    const wall = this.walls.get(address.host);
    if (!target || wall === "drop") {
      await this.wait([], options);
      throw systemError("ETIMEDOUT", "connect", address);
    }
    this.checkRoom("connect");
    const server = target.serverAt(address.port);
    if (!server || wall || this.dead) throw systemError("ECONNREFUSED", "connect", address);
    const local = { host: this.host, port: ++this.lastPort };
    const [near, far] = [new FakeStream(this, local, address), new FakeStream(target, address, local)];
    [near.peer, far.peer, near.dialled] = [far, near, true];
    this.sockets.add(near);
    server.backlog.push(far);
    for (const look of server.watchers) look();
    return near;
  }

  /** The ports that it listens on. */
  get ports(): number[] {
    return [...this.sockets].flatMap((socket) => (socket instanceof FakeServer ? socket.port : []));
  }

  private serverAt(port: number): FakeServer | undefined {
    for (const socket of this.sockets) if (socket instanceof FakeServer && socket.port === port) return socket;
    return undefined;
  }

  poll(entries: readonly Interest[]): number[] {
    return entries.map(({ socket, events }) => (socket ? (socket as FakeStream).readyEvents() & events : 0));
  }

  wait(entries: readonly Interest[], { timeout = Infinity, signal }: WaitOptions): Promise<number[]> {
    return new Promise((resolve, reject) => {
      if (this.instant.time !== this.now()) this.instant = { time: this.now(), waits: 0 };
      if (++this.instant.waits > MOST_WAITS_IN_AN_INSTANT) return void (this.spun = true);
      signal?.throwIfAborted();
      const sockets = entries.flatMap(({ socket }) => (socket ? [socket as FakeStream] : []));
      const finish = (): void => {
        callOff?.();
        signal?.removeEventListener("abort", finish);
        for (const { watchers } of sockets) watchers.delete(look);
        this.whenAwake(() => (signal?.aborted ? reject(signal.reason as Error) : resolve(this.poll(entries))));
      };
      const look = (): void => void (!this.frozen && this.poll(entries).some(Boolean) && finish());
      const callOff = timeout === Infinity ? undefined : this.cluster.clock.after(timeout, finish);
      signal?.addEventListener("abort", finish);
      for (const { watchers } of sockets) watchers.add(look);
      look();
    });
  }

  now(): number {
    return this.cluster.clock.now;
  }

  async turn(): Promise<void> {
    await this.wait([], { timeout: 0 });
  }

  whenAwake(resume: () => void): void {
    if (this.frozen) this.thawing.push(resume);
    else resume();
  }
}
