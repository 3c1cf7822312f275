/** One rank of a pool, from its start to its death: the order that it has, and the last that was heard of it. */

import type { Standing } from "@silvic/ring/internal";
import type { LaunchError } from "../error.js";
import { type Answer, expand, type FromRank, type Order, type Results } from "./orders.js";
import { unpack } from "./parcel.js";
import type { Clock, RankConnection, Death, PoolRuntime } from "./runtime.js";
import type { Turns } from "./turns.js";

export type Outcome = Answer | { kind: "died"; death: Death };

/** Whoever has given the rank its order. */
export interface Errand {
  /** The rank has answered, died, or replied to a probe. */
  changed(): void;
  /** For a batch: the results of its tasks from `offset` on. */
  took?(results: Results, offset: number): void;
  /** `offset` is the place of the task in its batch. */
  progressed?(value: unknown, offset: number): void;
}

export class PoolRank {
  /** It takes work once it is ready. A loaded rank waits for the pool's `setup`. */
  readiness: "loading" | "loaded" | "ready" = "loading";
  /** Undefined while it is carrying out an order. */
  outcome: Outcome | undefined = undefined;
  /** Where it stood when it returned or, until then, at the last probe. A rank that is computing does not reply. */
  standing: Standing | undefined = undefined;
  errand: Errand | undefined = undefined;
  /** Whether it has ever answered for a batch. */
  hasWorked = false;
  /** The rejection that accounts for its death, should it die before it answers. */
  accountedBy: LaunchError | undefined = undefined;
  /** What it was doing, as in "in resize", should it die before it answers. */
  doing: string | undefined = undefined;
  /** The ids of the maps whose arguments it has. */
  readonly maps = new Set<number>();

  private readonly connection: RankConnection | undefined;
  /** The numbers of its order. */
  private first = 0;
  private count = 1;
  /** How many results of its batch have come. */
  private taken = 0;
  private kind: Order["kind"] = "load";
  private crash: Error | undefined;
  private stopWaiting: (() => void) | undefined;
  private ending: Promise<void> | undefined;
  private exited = (): void => {};

  /** `settled` is called after the errand has heard of an answer or of the rank's death. */
  constructor(
    readonly rank: number,
    runtime: PoolRuntime,
    private readonly clock: Clock,
    private readonly turns: Turns,
    private readonly settled: (rank: PoolRank) => void,
  ) {
    const died = (death: Death): void => this.die({ ...death, error: this.crash ?? death.error });
    try {
      this.connection = runtime.start({ heard: (message) => this.hear(message), died }, rank);
    } catch (error) {
      queueMicrotask(() => died({ how: "could not start", error: error as Error }));
    }
  }

  get host(): string | undefined {
    return this.connection?.host;
  }

  get dead(): boolean {
    return this.outcome?.kind === "died";
  }

  /** Whether it lives, and has no order. */
  get idle(): boolean {
    return this.outcome !== undefined && this.outcome.kind !== "died";
  }

  /** Whether it has had any order but to load the module. */
  get hasBeenAsked(): boolean {
    return this.kind !== "load";
  }

  /** Throws, and changes nothing, if the order cannot be cloned. */
  ask(order: Order, transfer?: readonly unknown[]): void {
    if (this.dead) return;
    const number = this.first + this.count;
    this.connection?.send(Object.assign(order, { number }), transfer);
    this.first = number;
    this.count = order.kind === "batch" ? order.value.length : 1;
    this.taken = 0;
    this.kind = order.kind;
    this.outcome = this.standing = undefined;
  }

  /** The place in its batch of the last task that it began, or -1; and whether it has yet to finish that task. */
  position(): { begun: number; isRunning: boolean } {
    const number = this.connection?.begun() ?? 0;
    const begun = Math.min(Math.max(-1, Math.abs(number) - this.first), this.count - 1);
    return { begun, isRunning: begun >= 0 && number > 0 };
  }

  /** As for `Connection`. Undefined for a rank of this machine. */
  idleFor(): Promise<number> | undefined {
    return this.connection?.idleFor?.();
  }

  forget(map: number): void {
    if (this.maps.delete(map) && !this.dead) this.connection?.send({ kind: "forget", map });
  }

  probe(): void {
    if (this.outcome) return;
    this.standing = undefined;
    this.connection?.send({ kind: "probe" });
  }

  /**
   * Cancels its order, or its batch up to the task at `offset`. It is ended unless it answers within `patience`.
   * In a call, its group is aborted for that `reason`.
   */
  cancel(patience: number, offset = this.count - 1, reason = ""): void {
    if (this.outcome) return;
    const number = this.first + offset;
    this.connection?.cancel(number);
    this.connection?.send({ kind: "cancel", number, reason });
    this.stopWaiting ??= this.clock.after(patience, () =>
      this.die({ how: "did not stop when it was told to, and was ended" }),
    );
  }

  /** Takes it for dead from now on. */
  die(death: Death): void {
    if (!this.dead) this.conclude({ kind: "died", death });
    this.exited();
  }

  /** Asks it to exit, and ends it after `patience`. */
  async dismiss(patience: number): Promise<void> {
    if (!this.dead) {
      this.connection?.send({ kind: "exit" });
      const stop = this.clock.after(patience, () => this.die({ how: "was ended" }));
      await new Promise<void>((resolve) => (this.exited = resolve));
      stop();
    }
    await this.end();
  }

  /** Resolves once nothing is left of a dead rank. */
  end(): Promise<void> {
    return (this.ending ??= this.connection?.end() ?? Promise.resolve());
  }

  private hear(message: FromRank): void {
    if (this.dead) return;
    if (!this.expects(message)) return this.die({ how: "sent a message that the pool did not expect, and was ended" });
    if ("repairs" in message) unpack<unknown>(message);
    switch (message.kind) {
      case "results":
        this.hasWorked = true;
        this.errand?.took?.(message, this.taken);
        // The last answer is kept, and must not keep its results alive.
        this.taken += message.value.splice(0).length;
        if (message.milliseconds === undefined) return;
        // With its next order it would soon have another answer, ahead of everything else that the event loop has to do.
        return this.turns.isDue(() => this.dead || this.conclude(message)) ? undefined : this.conclude(message);
      case "returned":
        this.standing = message.standing === undefined ? undefined : expand(message.standing);
        return this.conclude(message);
      case "threw":
        this.standing = undefined;
        return this.conclude(message);
      case "unreadable":
        return this.conclude({
          kind: "threw",
          value: new Error(`its arguments or its result cannot be read: ${message.why}`),
        });
      case "progress":
        return this.errand?.progressed?.(message.value, message.number - this.first);
      case "standing":
        // A reply may cross an answer.
        if (this.outcome) return;
        this.standing = message.standing;
        return this.errand?.changed();
      case "crashing":
        this.crash = message.value;
    }
  }

  private expects(message: FromRank): boolean {
    const { first, count, outcome, kind, taken } = this;
    switch (message?.kind) {
      case "results": {
        const fits = Array.isArray(message.value) && message.value.length > 0 && taken + message.value.length <= count;
        return !outcome && message.number === first && kind === "batch" && fits;
      }
      case "returned":
      case "threw":
        return !outcome && message.number === first && kind !== "batch";
      case "progress":
        return !outcome && message.number >= first && message.number < first + count;
      case "unreadable":
        return !outcome;
      case "standing":
      case "crashing":
        return true;
      default:
        return false;
    }
  }

  private conclude(outcome: Outcome): void {
    this.outcome = outcome;
    this.stopWaiting?.();
    this.stopWaiting = undefined;
    if (outcome.kind !== "died") this.accountedBy = this.doing = undefined;
    this.errand?.changed();
    this.settled(this);
  }
}
