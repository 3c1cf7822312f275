/**
 * A listener's one accept loop. It greets connections side by side, routes them by purpose, parks those that came
 * before their service, and drops strays. Nothing here keeps the process alive or can end a job.
 */

import { READABLE, type Server } from "@silvic/sys";
import { Deadline, Expired, type FrameStream, type Network } from "@silvic/sys/internal";
import { SilvicError } from "@silvic/wire";
import { explain, nameDuration, nameRanks } from "@silvic/wire/internal";
import { formatAddress } from "./address.js";
import { encryptAsAcceptor } from "./encryption.js";
import { answer, type Caller, readHello, refuse, type Service, SpeaksTls } from "./greet.js";
import { isDefect, isShortage, lacksTls, ownFaultError, SHORTAGE_MS } from "./own-faults.js";

const GREETING_MS = 5000;

/** Past this many unfinished greetings the oldest is dropped, a silent one first. A real rank dials again. */
const MOST_GREETINGS = 1024;

/** Connections taken before the event loop gets a turn, so that a flood starves nothing. */
const ACCEPT_BATCH = 64;

/** After a failed accept, most likely for want of descriptors. A real rank has sent its hello by then. */
const ACCEPT_PAUSE_MS = 50;

/** A shortage has lasted when this many looks in a row, spread over `SHORTAGE_MS`, have seen it. */
const LOOKS = 3;

/** For the plain exchange, in which the acceptor speaks first and there is no handshake. */
export type PlainService = (stream: FrameStream) => Promise<void>;

const NUDGE = new Error("the services have changed");

export class Acceptor {
  private readonly services = new Set<Service>();
  private plain: PlainService | undefined;
  /** A plain exchange gets room for each lower rank too, as one that was dropped would not know to dial again. */
  private room = MOST_GREETINGS;
  private used = false;
  /** In order of arrival, each with the time of that; undefined once it has sent a hello. */
  private readonly greetings = new Map<FrameStream, number | undefined>();
  /** Cancelled and replaced when a service is added. */
  private untilChange: Deadline;
  private readonly life: Deadline;
  private dropped = 0;
  private lastDrop = "";
  private acceptError = "";
  /** Why it cannot take an encrypted connection, and whether it has warned of a defect of its own. */
  private tlsFailure: Error | undefined;
  private warned = false;

  constructor(
    readonly network: Network,
    readonly server: Server<FrameStream>,
  ) {
    this.untilChange = Deadline.background(network);
    this.life = Deadline.background(network);
    this.acceptAll().catch(() => this.close());
  }

  /** Aborts when the listener closes. */
  get signal(): AbortSignal {
    return this.life.signal;
  }

  /** Returns the function that ends the service. */
  serve(service: Service | PlainService, rank: number): () => void {
    if (this.signal.aborted) throw new SilvicError("closed", "the listener is closed", { rank });
    const taken = typeof service === "function" ? this.plain : service.kinds.some((kind) => this.serviceFor(kind));
    if (taken)
      throw new SilvicError(
        "config",
        "the listener is already in use by another call of this kind; bind another listener",
        { rank },
      );
    if (typeof service === "function") this.plain = service;
    else this.services.add(service);
    if (typeof service === "function") this.room = MOST_GREETINGS + rank;
    this.used = true;
    this.untilChange.cancel(NUDGE);
    this.untilChange = Deadline.background(this.network);
    return () => {
      if (typeof service !== "function") this.services.delete(service);
      else if (this.plain === service) this.plain = undefined;
    };
  }

  /** What a timeout should add about strays; empty if there were none. */
  get strays(): string {
    const count = `${this.dropped} other connection${this.dropped === 1 ? "" : "s"}`;
    return (this.dropped === 0 ? "" : `; dropped ${count}, the last from ${this.lastDrop}`) + this.acceptError;
  }

  close(): void {
    this.life.cancel();
    this.untilChange.cancel();
    this.server.close();
    for (const stream of this.greetings.keys()) stream.destroy();
    this.greetings.clear();
  }

  /**
   * Resolves to the cause if the process has no descriptor for a connection, or no TLS, while one is `awaited`; and to
   * undefined once none is. It has to look: Node's own listener turns such connections away without a word.
   */
  async ownFault(deadline: Deadline, awaited: () => boolean): Promise<NodeJS.ErrnoException | undefined> {
    for (let seen = 0; awaited();) {
      await deadline.sleep(SHORTAGE_MS / (LOOKS - 1));
      if (this.tlsFailure && awaited()) return this.tlsFailure;
      const error = awaited() ? this.acceptSome() : undefined;
      // Descriptors that strays hold come back.
      if (!isShortage(error) || this.dropSilent()) seen = 0;
      else if (++seen === LOOKS) return error;
    }
    return undefined;
  }

  private async acceptAll(): Promise<void> {
    for (;;) {
      await this.life.until(this.server, READABLE);
      if (!this.acceptSome()) await this.network.turn();
      else await this.life.sleep(ACCEPT_PAUSE_MS).then(() => this.dropSilent());
    }
  }

  /** Returns the error, if an accept fails. */
  private acceptSome(): Error | undefined {
    try {
      for (let taken = 0, stream; taken < ACCEPT_BATCH && (stream = this.server.accept()); taken++) {
        if (this.greetings.size >= this.room) this.makeRoom();
        void this.receive(stream);
      }
      return undefined;
    } catch (error) {
      this.acceptError = `; the listener failed: ${explain(error)}`;
      return error as Error;
    }
  }

  private makeRoom(): void {
    let [oldest] = this.greetings.keys();
    for (const [stream, silentSince] of this.greetings) {
      if (silentSince === undefined) continue;
      oldest = stream;
      break;
    }
    if (oldest) this.drop(oldest, "too many connections were waiting");
  }

  /** Frees the descriptors of those that have had time for a hello. Returns whether any connection was silent. */
  private dropSilent(): boolean {
    // In a plain exchange a real rank sends no hello.
    const patience = this.plain || !this.used ? GREETING_MS : ACCEPT_PAUSE_MS;
    const silent = [...this.greetings].filter(([, since]) => since !== undefined);
    for (const [stream, since] of silent) {
      if (this.network.now() - since! >= patience) this.drop(stream, "this process needed its file descriptor");
    }
    return silent.length > 0;
  }

  private drop(stream: FrameStream, reason: string): void {
    stream.destroy();
    if (!this.greetings.delete(stream)) return;
    this.dropped++;
    this.lastDrop = `${formatAddress(stream.remote)}: ${reason}`;
  }

  private async receive(stream: FrameStream): Promise<void> {
    this.greetings.set(stream, this.network.now());
    try {
      // Until its first use, the listener cannot know that the other end should be the one to speak.
      while (!this.used && !(await this.speaks(stream, Infinity)));
      const greeting = Deadline.background(this.network, GREETING_MS);
      while (!this.plain && !(await this.speaks(stream, greeting.remaining)));
      if (this.plain) {
        await this.plain(stream);
        stream.close();
        this.greetings.delete(stream);
      } else {
        const caller = await readHello(greeting, stream, this.rank, false).catch(async (error: unknown) => {
          if (!(error instanceof SpeaksTls)) throw error;
          stream = await this.encrypt(stream, error.heard);
          return readHello(Deadline.background(this.network, GREETING_MS), stream, this.rank, true);
        });
        await this.route(caller);
      }
    } catch (error) {
      if (isDefect(error)) this.noteDefect(error);
      this.drop(stream, error instanceof Expired ? `no hello within ${nameDuration(GREETING_MS)}` : explain(error));
    }
  }

  /** Only a lack of TLS ends the job, as a stranger's bytes might have led to any other defect. */
  private noteDefect(error: Error): void {
    const text = `rank ${this.rank} failed in a handshake: ${error.stack}`;
    if (lacksTls(error)) this.tlsFailure = error;
    if (!this.warned) process.emitWarning(text, "SilvicWarning", "SILVIC_HANDSHAKE");
    this.warned = true;
  }

  /** The one to answer as, before a connection is known to be for any service. */
  private get rank(): number {
    return [...this.services][0]?.identity.rank ?? 0;
  }

  /** The encrypted stream takes the other's place among the greetings. The key is not known until there is a service. */
  private async encrypt(stream: FrameStream, heard: Uint8Array): Promise<FrameStream> {
    while (this.services.size === 0 && !this.signal.aborted) await this.untilChange.sleep(Infinity).catch(() => {});
    const deadline = Deadline.background(this.network, GREETING_MS);
    const { identity } = [...this.services].find(({ identity }) => identity.encrypt) ?? {};
    if (!identity) return refuse(deadline, stream, "wrong-encryption", this.rank);
    const encrypted = await encryptAsAcceptor(deadline, stream, identity, heard);
    if (this.greetings.delete(stream)) this.greetings.set(encrypted, undefined);
    else encrypted.destroy();
    return encrypted;
  }

  private async route(caller: Caller): Promise<void> {
    const { stream, hello, purpose } = caller;
    if (this.greetings.has(stream)) this.greetings.set(stream, undefined);
    let service;
    while (!(service = this.serviceFor(purpose.kind)) || service.defers?.(caller)) {
      const jobs = [...this.services].map(({ identity }) => identity);
      if (jobs[0] && jobs.every(({ token }) => token !== hello.token)) {
        await refuse(Deadline.background(this.network, GREETING_MS), stream, "wrong-token", jobs[0].rank);
      }
      if (await this.speaks(stream, Infinity)) throw new Error(`it left while waiting for a ${purpose.kind} link`);
    }
    await answer(Deadline.background(this.network, GREETING_MS), caller, service);
    // Asked again, as the service may have ended, or taken a rival, while the verdict was being written.
    const wanted = this.greetings.has(stream) && this.services.has(service) && service.admit(caller) === "accepted";
    if (!wanted) throw new Error("it came too late");
    this.greetings.delete(stream);
    service.accept(caller);
  }

  /** True when the stream is readable; false when a service is added first. */
  private async speaks(stream: FrameStream, timeout: number): Promise<boolean> {
    const entries = [{ socket: stream, events: READABLE }];
    const ready = await this.network.wait(entries, this.untilChange.limits(timeout)).catch((error: unknown) => {
      if (error !== NUDGE) throw error;
    });
    if (ready?.[0] === 0) throw new Expired();
    return ready !== undefined;
  }

  private serviceFor(kind: Service["kinds"][number]): Service | undefined {
    return [...this.services].find(({ kinds }) => kinds.includes(kind));
  }
}

interface Serving {
  service: Service | PlainService;
  rank: number;
  /** The ranks that have yet to connect. */
  awaited: () => number[];
}

/** Runs `work` while the service is offered. If the listener closes or cannot accept, the deadline's waits throw. */
export function serving<T>(
  outer: Deadline,
  acceptor: Acceptor,
  { service, rank, awaited }: Serving,
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  return outer.scope(async (deadline) => {
    const stop = acceptor.serve(service, rank);
    const closed = (): void => deadline.cancel(new SilvicError("closed", "the listener was closed", { rank }));
    acceptor.signal.addEventListener("abort", closed);
    acceptor
      .ownFault(deadline, () => awaited().length > 0)
      .then(
        (cause) =>
          cause && deadline.cancel(ownFaultError(rank, `accept a connection from ${nameRanks(awaited())}`, cause)),
      )
      .catch(() => {});
    try {
      return await work(deadline);
    } finally {
      acceptor.signal.removeEventListener("abort", closed);
      stop();
    }
  });
}
