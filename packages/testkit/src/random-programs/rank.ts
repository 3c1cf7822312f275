/** A thread or a process that plays its ranks of one random program after another. */

import { parentPort } from "node:worker_threads";
import { play } from "./play.js";
import { layoutOf, stepsOf } from "./program.js";
import { waysTaken } from "./ways.js";

export interface Order {
  seed: number;
  ranks: number[];
  coordinator: string;
}

export interface Outcome {
  problems: string[];
  ways: string[];
}

async function obey({ seed, ranks, coordinator }: Order): Promise<void> {
  const steps = stepsOf(seed, layoutOf(seed).world);
  const problems = await Promise.all(ranks.map((rank) => play(seed, steps, rank, coordinator)));
  const outcome: Outcome = { problems: problems.flat(), ways: waysTaken() };
  if (parentPort) parentPort.postMessage(outcome);
  else process.send!(outcome);
}

(parentPort ?? process).on("message", (order: Order) => void obey(order));
