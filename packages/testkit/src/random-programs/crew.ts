/** The threads or the processes that play random programs. Every program joins a fresh group. */

import { fork } from "node:child_process";
import type { EventEmitter } from "node:events";
import { Worker } from "node:worker_threads";
import type { Runtime } from "./program.js";
import type { Order, Outcome } from "./rank.js";

/** Past the stall timeout, so it ends only a program that the library has let hang. */
const LIMIT_MS = 120_000;

interface Hand extends EventEmitter {
  tell(order: Order): void;
  end(): void;
}

export class Crew {
  private hands: Hand[] = [];

  constructor(
    private readonly runtime: Runtime,
    private readonly program: URL,
  ) {}

  async play(seed: number, world: number, coordinator: string): Promise<Outcome[]> {
    const ranks = [...Array(world).keys()];
    const shares = this.runtime === "one thread" ? [ranks] : ranks.map((rank) => [rank]);
    const outcomes = await Promise.all(
      shares.map((ranks, at) => answerOf((this.hands[at] ??= this.hire()), { seed, ranks, coordinator })),
    );
    if (outcomes.some(({ problems }) => problems.length > 0)) this.dismiss();
    return outcomes;
  }

  /** The next program then starts in fresh threads or processes, in which nothing has been compiled. */
  dismiss(): void {
    for (const hand of this.hands.splice(0)) hand.end();
  }

  private hire(): Hand {
    if (this.runtime === "threads") {
      const worker = new Worker(this.program);
      return Object.assign(worker, {
        tell: (order: Order) => worker.postMessage(order),
        end: () => void worker.terminate(),
      });
    }
    const child = fork(this.program);
    return Object.assign(child, { tell: (order: Order) => child.send(order), end: () => child.kill("SIGKILL") });
  }
}

function answerOf(hand: Hand, order: Order): Promise<Outcome> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => failed("it hangs"), LIMIT_MS);
    const failed = (why: unknown): void =>
      answered({ problems: [`rank ${order.ranks.join()}: ${String(why)}`], ways: [] });
    const exited = (code: unknown): void => failed(`it exited with ${String(code)}`);
    function answered(outcome: Outcome): void {
      clearTimeout(timer);
      hand.off("message", answered).off("error", failed).off("exit", exited);
      resolve(outcome);
    }
    hand.on("message", answered).on("error", failed).on("exit", exited).tell(order);
  });
}
