/** One rank of a pool on another host, as the pool knows it from that host's agent. */

import { randomUUID } from "node:crypto";
import { BATCH_LIMIT_MS, type ToRank } from "../../pool/orders.js";
import type { RankConnection, Hearing } from "../../pool/runtime.js";
import { answerReader, frameOf } from "../../pool/runtimes/frames.js";
import { print } from "../../pool/runtimes/output.js";
import { atMost } from "../../time.js";
import type { PoolRankListener, PoolService } from "../agent/pool-service.js";
import type { Host } from "../host.js";
import type { Remote } from "../link/link.js";
import type { HostSession } from "../session.js";

/** A rank waits this long for its lost host, and then counts as lost again. Work that needs it fails at the second such loss. */
const RETURN_MS = 30_000;

/** A host that takes longer to end a rank may be cut off, and then ends the rank by itself. */
const ENDING_MS = 1000;

export class HostConnection implements RankConnection {
  readonly host: string;
  readonly #id = randomUUID();
  readonly #givingUp = new AbortController();
  /** What the pool said while the host was away: the order to load the module, and perhaps the one to exit. */
  #unsent: ToRank[] = [];
  #running: { session: HostSession; pool: Remote<PoolService>; forget(): void } | undefined;
  #begun = 0;

  /** `translate` puts the host's own paths and address in an order. */
  constructor(
    host: Host,
    private readonly hearing: Hearing,
    private readonly translate: (message: ToRank, session: HostSession) => ToRank,
  ) {
    this.host = host.name;
    if (host.session) this.#start(host.session);
    else void this.#awaitHost(host);
  }

  send(message: ToRank, transfer?: readonly unknown[]): void {
    if (!this.#running) return void this.#unsent.push(message);
    const { session, pool } = this.#running;
    const batch =
      message.kind === "batch" ? { first: message.number, limit: message.limit ?? BATCH_LIMIT_MS } : undefined;
    pool.tell("order", this.#id, frameOf(this.translate(message, session), transfer), batch);
  }

  begun(): number {
    return this.#begun;
  }

  idleFor(): Promise<number> {
    return new Promise((resolve) => void this.#running?.pool.ask("idleFor", this.#id).then(resolve, () => {}));
  }

  cancel(number: number): void {
    this.#running?.pool.tell("cancel", this.#id, number);
  }

  async end(): Promise<void> {
    this.#givingUp.abort();
    if (!this.#running) return;
    await atMost(
      ENDING_MS,
      this.#running.pool.ask("end", this.#id).catch(() => {}),
    );
    this.#running.forget();
  }

  async #awaitHost(host: Host): Promise<void> {
    const timer = setTimeout(() => this.#givingUp.abort(), RETURN_MS).unref();
    const session = await host.whenBack(this.#givingUp.signal);
    clearTimeout(timer);
    if (!session || this.#givingUp.signal.aborted)
      return this.hearing.died({ how: "waited for its host", why: host.trouble });
    this.#start(session);
    for (const message of this.#unsent.splice(0)) this.send(message);
  }

  #start(session: HostSession): void {
    const { hearing } = this;
    const { link } = session;
    const read = answerReader(hearing);
    let isDead = false;
    const withdraw = link.expose<PoolRankListener>(this.#id, {
      wrote: (stream, bytes) => (stream === "answers" ? read(bytes) : print({ kind: stream, chunk: bytes })),
      showed: (begun) => void (this.#begun = begun),
      died: (death, begun) => {
        [isDead, this.#begun] = [true, begun];
        hearing.died(death);
      },
    });
    const stopListening = link.onEnd(({ message }) => {
      if (isDead) return;
      // Nobody can tell how far it got, so each task that it had may have run.
      this.#begun = Infinity;
      // The pool replaces the rank at once, and must find the link ended for all ranks of the host.
      queueMicrotask(() => hearing.died({ how: "was lost with its host", why: message }));
    });
    const pool = link.remote<PoolService>("pool");
    this.#running = { session, pool, forget: () => (withdraw(), stopListening()) };
    pool
      .ask("start", this.#id)
      .catch((error: Error) => link.failure || hearing.died({ how: "could not start", error }));
  }
}
