/** A pool's ranks as worker threads. */

import { availableParallelism } from "node:os";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { JS_RUNTIME, newThreadsId } from "@silvic/sys/internal";
import { LaunchError } from "../../error.js";
import { atMost } from "../../time.js";
import { turn } from "../clock.js";
import type { FromRank } from "../orders.js";
import type { RankConnection, Hearing, PoolRuntime } from "../runtime.js";
import { BEGUN, BOARD_BYTES, CANCELLED, memoryBoard } from "./board.js";
import type { RankEnvironment } from "./environment.js";
import { type RankOutput, print } from "./output.js";
import { ringCode, THREAD_PROGRAM } from "./program.js";
import { MOST_UNPRINTED, POSTED, type ThreadWiring, UNPRINTED, UNREAD } from "./wiring.js";

/** JavaScript stops at once. A thread that outlasts this is in a native call, which nothing can interrupt. */
const ABANDON_MS = 200;

/** For each thread that runs, the function that prints what it has written and this thread has yet to read. */
const flushes = new Set<() => void>();

function flushAll(): void {
  for (const flush of flushes) flush();
}

export function threadRuntime(environment: RankEnvironment): PoolRuntime {
  // Bun ignores the limits, and Deno never reports a thread that has passed them, so its task would wait for ever.
  if (environment.resourceLimits && !JS_RUNTIME.hasNodeInside) {
    const lack = `${JS_RUNTIME.title} does not end a thread at its resourceLimits`;
    throw new LaunchError("config", `${lack}; leave that option out, or run on Node`);
  }
  // Threads hand a SharedArrayBuffer over by reading a BroadcastChannel at once, which Bun and Deno cannot do.
  const linksByMemory = JS_RUNTIME.hasNodeInside;
  let threadsId: string | undefined;
  return {
    sharesMemory: true,
    listening: () => ({
      kind: "listen",
      ring: ringCode(),
      threadsId: linksByMemory ? (threadsId ??= newThreadsId()) : undefined,
    }),
    start: (hearing) => startThread(environment, hearing),
    close: async () => {},
  };
}

function startThread({ env, execArgv, resourceLimits }: RankEnvironment, hearing: Hearing): RankConnection {
  const { port1: port, port2 } = new MessageChannel();
  const [memory, counts] = [new SharedArrayBuffer(BOARD_BYTES), new Int32Array(new SharedArrayBuffer(12))];
  const { url, source } = THREAD_PROGRAM;
  const hasSpareCore = availableParallelism() > 1;
  const worker = new Worker(new URL(url), {
    ...{ env, resourceLimits, execArgv: execArgv && [...execArgv] },
    workerData: { silvicPool: { source, port: port2, board: memory, counts, hasSpareCore } satisfies ThreadWiring },
    transferList: [port2],
  });
  const board = memoryBoard(memory);

  let reports = 0;
  function markRead(): void {
    Atomics.sub(counts, UNREAD, reports);
    Atomics.notify(counts, UNREAD);
    reports = 0;
  }
  function hear(message: FromRank | RankOutput): void {
    // They count as read only after the event loop's turn, or a thread that reports often would keep it from turning.
    if (message.kind === "progress" && reports++ === 0) turn(markRead);
    if (!("chunk" in message)) return hearing.heard(message);
    print(message);
    Atomics.sub(counts, UNPRINTED, 1);
  }
  const unreadable = (error: unknown): void => hearing.heard({ kind: "unreadable", why: String(error) });
  /** Returns whether there was a message. */
  function hearNext(): boolean {
    let next;
    try {
      next = receiveMessageOnPort(port);
    } catch (error) {
      return (unreadable(error), true);
    }
    return next ? (hear(next.message as FromRank | RankOutput), true) : false;
  }
  // The thread may go on writing for as long as this reads.
  function flush(): void {
    for (let left = 2 * MOST_UNPRINTED; left > 0 && Atomics.load(counts, UNPRINTED) > 0 && hearNext();) left--;
  }
  if (flushes.size === 0) process.on("exit", flushAll);
  flushes.add(flush);

  let error: Error | undefined;
  port.on("message", hear).on("messageerror", unreadable).unref();
  worker.on("error", (thrown) => (error = thrown)).unref();
  worker.on("exit", (exitCode) => {
    if (flushes.delete(flush) && flushes.size === 0) process.off("exit", flushAll);
    while (hearNext());
    hearing.died({ how: `exited with code ${exitCode}`, exitCode, error });
  });
  return {
    send(message, transfer) {
      port.postMessage(message, transfer as ArrayBuffer[] | undefined);
      Atomics.add(counts, POSTED, 1);
      Atomics.notify(counts, POSTED);
    },
    begun: () => board.read(BEGUN),
    cancel: (number) => board.write(CANCELLED, number),
    async end() {
      await atMost(ABANDON_MS, worker.terminate());
      worker.unref();
    },
  };
}
