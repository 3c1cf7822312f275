/** This host's ranks of a pool. It passes their orders and answers on as bytes, without reading them. */

import type { Readable } from "node:stream";
import { Cleanup } from "../../cleanup.js";
import type { StreamName } from "../../output.js";
import type { Death } from "../../pool/runtime.js";
import { type ProcessSetup, type RankProcess, startRankProcess } from "../../pool/runtimes/rank-process.js";
import { now } from "../../time.js";
import type { AgentLink, Remote } from "../link/link.js";
import { watchBoard } from "./board-watch.js";
import { type Surroundings, variablesIn } from "./surroundings.js";

/** What the pool exposes for each rank, under the rank's id. */
export interface PoolRankListener {
  wrote(stream: "answers" | StreamName, bytes: Buffer): void;
  showed(begun: number): void;
  died(death: Death, begun: number): void;
}

/** A rank's stream pauses when the pool is twice this far behind, as it would at a full pipe. */
const MOST_UNCONFIRMED_BYTES = 2 ** 20;

interface RunningRank {
  process: RankProcess;
  listener: Remote<PoolRankListener>;
  /** When it last got an order or gave part of an answer. */
  movedAt: number;
  stopWatching?: () => void;
}

export class PoolService {
  readonly #ranks = new Map<string, RunningRank>();
  #cleanup: Cleanup | undefined;
  #setup!: ProcessSetup;

  constructor(private readonly link: AgentLink) {}

  async prepare(source: string, flags: readonly string[], surroundings: Surroundings): Promise<void> {
    this.#setup = { source, flags, env: variablesIn(surroundings), cwd: surroundings.cwd, output: "pipe" };
    this.#cleanup = await Cleanup.open(0);
  }

  start(id: string): void {
    const listener = this.link.remote<PoolRankListener>(id);
    const process = startRankProcess(this.#cleanup!, this.#setup, (death) =>
      listener.tell("died", death, process.begun()),
    );
    const rank = { process, listener, movedAt: now() };
    this.#ranks.set(id, rank);
    process.sockets.answers?.on("data", () => (rank.movedAt = now()));
    for (const name of ["answers", "stdout", "stderr"] as const) forward(name, process.sockets[name], listener);
  }

  /** `batch` is set if the frame holds one. */
  order(id: string, frame: Buffer, batch?: { first: number; limit: number }): void {
    const rank = this.#ranks.get(id);
    rank?.process.sockets.orders?.write(frame);
    if (!rank || !batch) return;
    rank.movedAt = now();
    rank.stopWatching?.();
    rank.stopWatching = watchBoard(
      () => rank.process.begun(),
      batch.first,
      batch.limit,
      (begun) => rank.listener.tell("showed", begun),
    );
  }

  idleFor(id: string): number {
    const rank = this.#ranks.get(id);
    return !rank || rank.process.sockets.answers?.isPaused() ? 0 : now() - rank.movedAt;
  }

  cancel(id: string, number: number): void {
    this.#ranks.get(id)?.process.cancel(number);
  }

  async end(id: string): Promise<void> {
    const rank = this.#ranks.get(id);
    this.#ranks.delete(id);
    rank?.stopWatching?.();
    await rank?.process.end();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#ranks.keys()].map((id) => this.end(id)));
    await this.#cleanup?.close();
  }
}

function forward(
  name: "answers" | StreamName,
  stream: Readable | null | undefined,
  listener: Remote<PoolRankListener>,
): void {
  let unconfirmed = 0;
  let confirmed: Promise<unknown> = Promise.resolve();
  stream?.on("data", (bytes: Buffer) => {
    if ((unconfirmed += bytes.length) < MOST_UNCONFIRMED_BYTES) return listener.tell("wrote", name, bytes);
    unconfirmed = 0;
    stream.pause();
    void confirmed.then(() => stream.resume());
    confirmed = listener.ask("wrote", name, bytes).catch(() => {});
  });
}
