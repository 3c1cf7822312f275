/** A rank's end of its private channel, in a thread or in a process. */

import { fstatSync } from "node:fs";
import type * as Net from "node:net";
import { isMainThread, receiveMessageOnPort, workerData } from "node:worker_threads";
import type { FromRank, ToRank } from "../orders.js";
import { type Board, fileBoard, memoryBoard, writeSync } from "../runtimes/board.js";
import { frameOf, frameReader } from "../runtimes/frames.js";
import type { RankOutput } from "../runtimes/output.js";
import {
  ANSWERS_FD,
  BOARD_FD,
  MOST_UNPRINTED,
  MOST_UNREAD,
  ORDERS_FD,
  POSTED,
  type ThreadWiring,
  UNPRINTED,
  UNREAD,
} from "../runtimes/wiring.js";

export interface PoolChannel {
  readonly board: Board;
  /** How long a look at the board stays good, where looking is a system call. */
  readonly boardMs: number;
  /** Throws if the message cannot be cloned. */
  send(message: FromRank, transfer?: readonly unknown[]): void;
  /** The next message, if one comes so soon that the event loop is not worth waking. */
  linger(spins: boolean): ToRank | undefined;
  /** Lets the rank end. */
  unref(): void;
}

/** Taken now, as the module may put a fake in its place. */
export const now = performance.now.bind(performance);

/** After an answer, a thread waits this long for the next order without its event loop, which takes longer to wake than a small task. */
const LINGER_MS = 1;

/** If it has the pool's only task, it stays awake for the first part of that, as the pool must wake a thread that sleeps. */
const SPIN_MS = 0.05;

/** But the event loop gets a turn this often. */
const TURN_MS = 5;

/** The longest wait after one report of progress, as the pool's thread may itself be waiting for this one. */
const UNREAD_MS = 100;

/** `writeSync` refuses 2 GiB or more. */
const LONGEST_WRITE = 2 ** 30;

export function openChannel(heard: (message: ToRank) => void): PoolChannel {
  return isMainThread ? processChannel(heard) : threadChannel(heard);
}

function divert(kind: RankOutput["kind"], send: (output: RankOutput) => void): void {
  process[kind]._writev = undefined;
  process[kind]._write = (written: string | Uint8Array, encoding, done) => {
    const isText = typeof written === "string";
    if (isText && encoding === "utf8") send({ kind, chunk: written });
    else send({ kind, chunk: new Uint8Array(isText ? Buffer.from(written, encoding) : written) });
    done();
  };
}

function threadChannel(heard: (message: ToRank) => void): PoolChannel {
  const data = workerData as { silvicPool?: ThreadWiring };
  const { port, board, counts, hasSpareCore } = data.silvicPool!;
  delete data.silvicPool;

  // Node sends a thread's next write only when the last has been printed, so a thread that ends loses the rest.
  for (const kind of ["stdout", "stderr"] as const) {
    divert(kind, (output) => {
      port.postMessage(output);
      const ahead = Atomics.add(counts, UNPRINTED, 1) + 1;
      if (ahead > MOST_UNPRINTED) Atomics.wait(counts, UNPRINTED, ahead, 1);
    });
  }

  let turnedAt = 0;
  const unreadable = (error: unknown): void =>
    port.postMessage({ kind: "unreadable", why: String(error) } satisfies FromRank);
  port.on("messageerror", unreadable).on("message", (message: ToRank) => {
    turnedAt = now();
    heard(message);
  });
  return {
    board: memoryBoard(board),
    boardMs: 0,
    send(message, transfer) {
      port.postMessage(message, transfer as ArrayBuffer[] | undefined);
      if (message.kind !== "progress") return;
      const unread = Atomics.add(counts, UNREAD, 1) + 1;
      if (unread >= MOST_UNREAD) Atomics.wait(counts, UNREAD, unread, UNREAD_MS);
    },
    linger(spins) {
      if (now() - turnedAt > TURN_MS) return undefined;
      try {
        const posted = Atomics.load(counts, POSTED);
        let next = receiveMessageOnPort(port);
        if (!next && spins && hasSpareCore)
          for (const end = now() + SPIN_MS; Atomics.load(counts, POSTED) === posted && now() < end;);
        if (!next && Atomics.wait(counts, POSTED, posted, LINGER_MS) !== "timed-out") next = receiveMessageOnPort(port);
        return next?.message as ToRank | undefined;
      } catch (error) {
        return void unreadable(error);
      }
    },
    unref: () => port.unref(),
  };
}

function processChannel(heard: (message: ToRank) => void): PoolChannel {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a thread starts sooner without it
  const { Socket } = require("node:net") as typeof Net;
  const socket = new Socket({ fd: ORDERS_FD, readable: true, writable: false });
  const send = (message: FromRank | RankOutput, transfer?: readonly unknown[]): void => {
    const frame = frameOf(message, transfer);
    try {
      for (let at = 0; at < frame.length;)
        at += writeSync(ANSWERS_FD, frame, at, Math.min(frame.length - at, LONGEST_WRITE));
    } catch {
      // The pool's process is gone.
      process.exit();
    }
  };
  // Node queues what a full pipe does not take, so a process that ends loses that. Files and terminals take it at once.
  for (const [at, kind] of (["stdout", "stderr"] as const).entries()) {
    // After a plain `fstatSync` of a pipe, Node stops following symbolic links, and so loads packages twice.
    const file = fstatSync(1 + at, { bigint: true });
    if (file.isFIFO() || file.isSocket()) divert(kind, send);
  }
  socket.on(
    "data",
    frameReader(heard, (why) => send({ kind: "unreadable", why })),
  );
  socket.on("error", () => {}).on("close", () => process.exit());
  return { board: fileBoard(BOARD_FD), boardMs: 20, send, linger: () => undefined, unref: () => socket.unref() };
}
