/** A pool's ranks as a whole: starting them, replacing those that are lost, and seeing that no loss is silent. */

import { LaunchError } from "../error.js";
import { callBack } from "./callback.js";
import { busyError, deathError, loadError } from "./failures.js";
import type { PoolSettings } from "./options.js";
import { PoolRank } from "./pool-rank.js";
import type { Clock, PoolRuntime } from "./runtime.js";
import type { Turns } from "./turns.js";

export interface RosterOwner {
  readonly turns: Turns;
  /** A rank has become free, or is gone. */
  advance(): void;
  /** A rank has not come to the point of doing any work. */
  failedToStart(error: LaunchError): void;
}

/** The least time that a replacement gets to load the module. */
export const START_MS = 60_000;

/** While other ranks do the work, a rank that fails to start is tried again this often. */
const RETRY_MS = 1000;

/** At the close, a rank gets this long to exit. An idle one gets the grace period too, for its module's hooks. */
const EXIT_MS = 250;

export class Roster {
  /** By rank. A dead one stays until nothing is left of it, and is replaced only when there is work. */
  readonly ranks: (PoolRank | undefined)[];
  /** The module's functions. */
  names: readonly string[] = [];
  replaced = 0;
  /** Whether the pool has started. Until then, a loss is the start's failure. */
  open = false;
  closed = false;

  /** The failures of maps' items that the program has yet to come to, and may never come to. */
  readonly withheld = new WeakSet<LaunchError>();

  /** The deaths that the program has not heard of, each with the withheld failure that would tell of it. */
  private untold: { loss: LaunchError; by: LaunchError | undefined }[] = [];
  private pausing = false;

  constructor(
    private readonly settings: PoolSettings,
    private readonly runtime: PoolRuntime,
    private readonly clock: Clock,
    private readonly owner: RosterOwner,
  ) {
    this.ranks = Array.from({ length: settings.world }, () => undefined);
  }

  /** All the ranks, if all live and have loaded the module. */
  get all(): readonly PoolRank[] | undefined {
    const { ranks } = this;
    return ranks.every((rank) => rank && rank.readiness !== "loading" && !rank.dead)
      ? (ranks as PoolRank[])
      : undefined;
  }

  get anyReady(): boolean {
    return this.ranks.some((rank) => rank?.readiness === "ready" && !rank.dead);
  }

  /** Starts the ranks that are missing. `urgent` says that nothing can go on without them. */
  revive(urgent: boolean): void {
    if (this.pausing && !urgent) return;
    for (let rank = this.ranks.indexOf(undefined); rank >= 0; rank = this.ranks.indexOf(undefined)) this.start(rank);
  }

  /** The error for the call that would otherwise run on ranks which have lost their state unnoticed. */
  takeUntold(call: string): LaunchError | undefined {
    if (this.untold.length === 0) return undefined;
    const first = this.untold.splice(0).find(({ by }) => this.isUntold(by));
    if (!first) return undefined;
    const { rank, host, exitCode, signal, cause, message } = first.loss;
    const text = `${call} was not run, because a rank was lost, and its module's state with it: ${message}`;
    const hint =
      "The next call runs with a fresh rank. Give startPool `setup` to restore the state, or `onLoss` to be told at once.";
    return new LaunchError("failed", text, {
      rank,
      host,
      exitCode,
      signal,
      hint,
      ...(cause !== undefined && { cause }),
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    const patience = ({ readiness, idle }: PoolRank): number =>
      readiness === "loading" ? 0 : EXIT_MS + (idle ? this.settings.grace : 0);
    await Promise.all(this.ranks.map(async (rank) => rank?.dismiss(patience(rank))));
    await this.runtime.close();
  }

  private start(number: number): void {
    const { module, world, lineage, setup } = this.settings;
    const timeout = this.open ? Math.max(START_MS, this.settings.timeout) : this.settings.timeout;
    const doing = `while loading ${module.startsWith("data:") ? "the module" : module}`;
    let failure: LaunchError | undefined;
    const rank = new PoolRank(number, this.runtime, this.clock, this.owner.turns, () => this.settled(rank, failure));
    this.ranks[number] = rank;
    const stop = this.clock.after(timeout, () => {
      failure = busyError(rank, doing, timeout);
      rank.die({ how: "was ended" });
    });
    rank.errand = {
      changed: () => {
        const outcome = rank.outcome!;
        stop();
        rank.errand = undefined;
        if (outcome.kind === "returned") {
          this.names = outcome.value as string[];
          rank.readiness = setup ? "loaded" : "ready";
        } else if (outcome.kind === "died") failure ??= deathError(rank, doing, outcome.death);
        else if (outcome.kind === "threw") failure = loadError(rank, doing, outcome.value);
      },
    };
    rank.ask({ kind: "load", module, rank: number, world, lineage });
  }

  /** `failure` is set if the rank did not load the module. */
  private settled(rank: PoolRank, failure: LaunchError | undefined): void {
    if (this.closed) return;
    const { outcome } = rank;
    if (failure && !rank.dead) return rank.die({ how: "was ended" });
    if (outcome?.kind === "died") {
      const loss = failure ?? deathError(rank, rank.doing ?? "while it had no work", outcome.death);
      void rank.end().then(() => {
        this.ranks[rank.rank] = undefined;
        this.owner.advance();
      });
      if (failure) this.pause();
      const { open } = this;
      // A rank that never loaded the module had no state to lose.
      if (open && !failure) this.noteUntold(loss, rank.accountedBy);
      if (!rank.hasBeenAsked) this.owner.failedToStart(loss);
      if (open) {
        this.replaced++;
        callBack(this.settings.onLoss, loss);
      }
    }
    this.owner.advance();
  }

  private noteUntold(loss: LaunchError, by: LaunchError | undefined): void {
    const { onLoss, setup } = this.settings;
    if (onLoss || setup || this.untold.some((earlier) => !earlier.by)) return;
    this.untold = [...this.untold, { loss, by }].filter(({ by }) => this.isUntold(by));
  }

  private isUntold(by: LaunchError | undefined): boolean {
    return !by || this.withheld.has(by);
  }

  private pause(): void {
    if (this.pausing) return;
    this.pausing = true;
    this.clock.after(RETRY_MS, () => {
      this.pausing = false;
      this.owner.advance();
    });
  }
}
