/** A *site* is where a job's ranks run: this machine, or the hosts that the launcher reaches by ssh. */

import type { BlameNote, GenerationNote } from "@silvic/ring/internal";
import type { Failure } from "./blame.js";
import type { LaunchError } from "./error.js";

export interface Site {
  /** Gets ready for an attempt. No process of an earlier attempt is left. */
  begin(attempt: number): Promise<void> | void;
  start(rank: number, isNewcomer: boolean): Promise<Rank> | Rank;
  /** Brings the ranks' notes up to date, where they are kept on other machines. */
  fetchNotes?(): Promise<void>;
  close(): Promise<void>;
}

/** One rank's process, wherever it runs. Its times are on this machine's monotonic clock. */
export interface Rank {
  readonly rank: number;
  /** Resolves when the process exits, to whether it succeeded. */
  readonly exited: Promise<boolean>;
  /** Resolves when nothing is left of the rank. */
  readonly gone: Promise<void>;
  /** Undefined until it has exited. */
  readonly succeeded: boolean | undefined;
  /** Milliseconds since it failed, or Infinity if it has not. */
  readonly sinceFailure: number;
  /** Whether the launcher lost its connection to the rank's host. */
  readonly isCutOff?: boolean;
  stop(): void;
  /** To the rank's own process only: what it has started does not expect the signal, and would die of it. */
  signal(name: NodeJS.Signals): void;
  blameNote(): BlameNote | undefined;
  generationNote(): GenerationNote | undefined;
  /** How the rank failed by itself, if it did. Complete once it is `gone`. */
  failure(): Failure | undefined;
  /** The error that blames this rank for `failure`: its own, or that of a rank that it failed. */
  blamedFor(failure: Failure): LaunchError;
}
