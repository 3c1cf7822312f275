/** Frames with nothing in them, by which ranks show that they are in the same call, or how far they are in it. */

import { DATA, type Planner, span, type Problem, wrap } from "./schedule.js";

const NOTHING = span(DATA, 0, 0);

/** For an algorithm that does not otherwise begin with its neighbours. No send has to wait for it. */
export function greetNeighbours({ rank, world }: Problem, plan: Planner): void {
  plan.send(wrap(rank + 1, world), NOTHING);
  plan.receive(wrap(rank - 1, world), NOTHING);
}

/** No rank gets past this until all have done their steps before it: in one step on a shared host, else log2 world. */
export function synchronize({ rank, world, sharedHost }: Problem, plan: Planner): void {
  const before = plan.steps;
  for (let distance = 1; distance < world; distance += sharedHost ? 1 : distance) {
    plan.send(wrap(rank + distance, world), NOTHING, sharedHost ? before : plan.steps);
    plan.receive(wrap(rank - distance, world), NOTHING);
  }
}
