/** How a rank's program finds its private channel and its board. `parentPort` and `process.send` are the module's. */

import type { MessagePort } from "node:worker_threads";

/** A thread has this in its `workerData`, as `silvicPool`, until its program has started. */
export interface ThreadWiring {
  /** The rank's program. */
  source: string;
  port: MessagePort;
  board: SharedArrayBuffer;
  counts: Int32Array;
  /** Whether it can run beside the pool's thread. */
  hasSpareCore: boolean;
}

/** The cells of `counts`: the pool's messages to the thread, and the thread's writes and reports of progress that wait. */
export const [POSTED, UNPRINTED, UNREAD] = [0, 1, 2];

/** A thread waits once this many of its reports of progress are unread, as a process does when its pipe is full. */
export const MOST_UNREAD = 256;

/** A thread that is this many writes ahead of the printing pauses at each further one. */
export const MOST_UNPRINTED = 10_000;

/**
 * A process has these descriptors. The one before them is Node's own channel. Answers have a descriptor to themselves, so
 * that writes to it can block: one that waited for the event loop would stay behind a busy task, and be lost with its rank.
 */
export const [ORDERS_FD, ANSWERS_FD, BOARD_FD] = [4, 5, 6];

/** The name of the file that a process runs. */
export const PROGRAM_FILE = "silvic-pool-rank.mjs";
