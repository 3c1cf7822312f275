/** All that a pool needs from outside: ranks, whatever and wherever they are, and a clock. The tests have fakes of both. */

import type { FromRank, ListenOrder, ToRank } from "./orders.js";

export interface Death {
  /** As in "exited with code 3". */
  how: string;
  /** What became of its host, if that is the cause. */
  why?: string;
  error?: Error | undefined;
  exitCode?: number | undefined;
  signal?: NodeJS.Signals | undefined;
}

export interface Hearing {
  /** Not to be trusted: it is checked by whoever hears it. */
  heard(message: FromRank): void;
  /** After all that the rank has said. */
  died(death: Death): void;
}

/** One running rank. It does not keep this process alive. */
export interface RankConnection {
  /** Undefined in a pool without `hosts`. */
  readonly host?: string;
  /** Throws if the message cannot be cloned. */
  send(message: ToRank, transfer?: readonly unknown[]): void;
  /**
   * The number of the last task that it began, even while it is busy or once it is dead. Negated once that task is over.
   * A rank on another host shows a task only when no later task of that batch can begin, and Infinity once it is cut off.
   */
  begun(): number;
  /**
   * For a rank on another host: resolves, once `begun` is up to date, to the milliseconds since bytes last moved to or from
   * the rank. It never settles if the host is lost.
   */
  idleFor?(): Promise<number>;
  /** Lets even a busy rank see that the tasks up to this number are cancelled. */
  cancel(number: number): void;
  /** Ends it by force. Resolves once it is gone or has been given up. */
  end(): Promise<void>;
}

export interface PoolRuntime {
  /** Whether the ranks are threads of this process. */
  readonly sharesMemory: boolean;
  /** Replaces `BATCH_LIMIT_MS` where a round trip to a rank takes long. */
  readonly batchLimit?: number;
  /** What has to be done before they can form a group. */
  prepareGroup?(): Promise<void>;
  /** What they need to form a group. */
  listening(): ListenOrder;
  start(hearing: Hearing, rank: number): RankConnection;
  /** After all its ranks have been ended. */
  close(): Promise<void>;
}

export interface Clock {
  now(): number;
  /** What ranks have said by that time is heard first. It keeps no process alive. Returns the function that cancels it. */
  after(milliseconds: number, action: () => void): () => void;
  /** Calls `action` once the event loop has had a turn. */
  turn(action: () => void): void;
  /** Keeps this process alive until the function that it returns is called. */
  hold(): () => void;
}
