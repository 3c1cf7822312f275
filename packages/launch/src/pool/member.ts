/** One rank of a pool, and the last that was heard of it. */

import type { Progress } from "@silvic/ring/internal";
import type { Answer, Order, Report } from "./orders.js";
import type { Runtime } from "./runtimes.js";

export class Member {
  /** Undefined while it is carrying out an order. */
  answer: Answer | undefined = undefined;
  /** Its reply to the last probe. A rank that is computing gives none. */
  progress: Progress | undefined = undefined;
  /** Told of each report. */
  changed = (): void => {};
  readonly runtime: Runtime;

  constructor(
    readonly rank: number,
    start: (hear: (report: Report) => void) => Runtime,
  ) {
    this.runtime = start((report) => {
      if (report.kind === "progress") this.progress = report.progress;
      else if (report.kind !== "crashing" && !this.dead) this.answer = report;
      this.changed();
    });
  }

  get dead(): boolean {
    return this.answer?.kind === "died";
  }

  ask(order: Order): void {
    if (this.dead) return;
    this.runtime.send(order);
    this.answer = this.progress = undefined;
  }

  probe(): void {
    this.progress = undefined;
    if (!this.answer) this.runtime.send({ kind: "probe" });
  }
}
