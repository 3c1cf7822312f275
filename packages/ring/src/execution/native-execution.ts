/** Plans run by the runner in C: what it must be told before a run, and what its answers mean. */

import { READABLE, WRITABLE } from "@silvic/sys";
import { HEAD, type Region, ROW, RUN, type Runner, type RunOutcome } from "@silvic/sys/internal";
import { COUNT_WORD, HEADER_WORDS, SEQUENCE_WORD } from "../protocol/frame.js";
import { Execution, type Links, type Wait, WrongFrame } from "./execution.js";
import { NO_ARRAY, type Plan, type Stage } from "./plan.js";

export class NativeExecution extends Execution {
  private data: Region = NO_ARRAY;
  private out: Region | undefined = undefined;
  /** Whether the runner has tried the stage, and so can say what it waits for. */
  private tried = false;

  constructor(
    readonly runner: Runner,
    links: Links,
  ) {
    super(links);
  }

  get totals(): Execution["totals"] {
    return this.runner.totals;
  }

  /**
   * Makes a whole call in one run, if it can. If not, the runner keeps its place or its failure, and goes on from there
   * once the same stage has been loaded.
   */
  runAtOnce(
    plan: Plan,
    stretch: number,
    data: Region,
    out: Region | undefined,
    sequence: number,
    patience: number,
    crowded: boolean,
  ): boolean {
    const { runner } = this;
    const { outgoing } = runner;
    if (plan !== this.plan) outgoing.set((this.plan = plan).header);
    outgoing[SEQUENCE_WORD] = sequence;
    outgoing[COUNT_WORD] = plan.header[COUNT_WORD]! + (this.stretch = stretch) * plan.countStep;
    if (!plan.linked) this.link(plan);
    return runner.run(plan.table, stretch, data, out, plan.linked ? patience : 0, crowded) === undefined;
  }

  load({ plan, stretch, data, out }: Stage, sequence: number): void {
    const { outgoing } = this.runner;
    if (plan !== this.plan) outgoing.set((this.plan = plan).header);
    outgoing[SEQUENCE_WORD] = sequence;
    outgoing[COUNT_WORD] = plan.header[COUNT_WORD]! + (this.stretch = stretch) * plan.countStep;
    this.data = data;
    this.out = out === NO_ARRAY ? undefined : out;
    this.done = this.tried = false;
  }

  unload(): void {
    this.data = NO_ARRAY;
    this.out = undefined;
  }

  release(): void {
    this.unload();
    this.runner.release();
  }

  advance(patience: number, crowded: boolean): boolean {
    if (this.broken) return false;
    const plan = this.plan!;
    if (!plan.linked) this.link(plan);
    // A link opens only as the event loop turns, so a spin would hold it up.
    const outcome = this.runner.run(plan.table, this.stretch, this.data, this.out, plan.linked ? patience : 0, crowded);
    this.tried = true;
    this.done = outcome === RUN.done;
    if (!this.done && outcome !== RUN.waiting) this.stopped(outcome);
    return this.done || this.runner.moved;
  }

  awaited(): Wait[] {
    const { writing, reading } = this.runner;
    const waits = [];
    if (this.tried && writing >= 0) waits.push({ peer: writing, events: WRITABLE });
    if (this.tried && reading >= 0) waits.push({ peer: reading, events: READABLE });
    return waits;
  }

  /** For a stage that the runner's thread has: it is only to be told of, and not to be run here. */
  show({ plan, stretch }: Stage): void {
    [this.plan, this.stretch, this.tried] = [{ ...plan }, stretch, true];
  }

  /** Asks for all the plan's links at once, and fills in those that are open. Returns whether all are. */
  link(plan: Plan): boolean {
    const { table } = plan;
    let linked = true;
    for (let row: number = HEAD.length; row < table.length; row += ROW.length) {
      if (table[row + ROW.peer]! < 0 || table[row + ROW.link]! >= 0) continue;
      const link = this.links(table[row + ROW.peer]! | 0);
      if (link) table[row + ROW.link] = this.runner.linkTo(link.stream);
      else linked = false;
    }
    return (plan.linked = linked);
  }

  stopped(outcome: RunOutcome): void {
    const { peer, error, incoming } = this.runner;
    if (outcome === RUN.brokenLink) return void this.breakOff(peer, error);
    if (outcome === RUN.wrongFrame) throw new WrongFrame(peer, incoming.slice(0, HEADER_WORDS));
    throw new RangeError(outcome === RUN.noMemory ? "scratch memory ran out" : "the plan reaches outside its arrays");
  }
}
