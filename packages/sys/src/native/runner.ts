/** Plans run by the runner in C: what it must be told before a run, and what its answers mean. */

import type { Kernels, View } from "../kernels.js";
import { type Interest, READABLE } from "../network.js";
import { Execution, type Links, type BlockOffer, type FlatStage, type Totals, type Wait } from "../plans/execution.js";
import type { FlatPlan } from "../plans/flatten.js";
import { COUNT_WORD, HEAD, ROW, RUN, type RunOutcome } from "../plans/layout.js";
import type { Operand } from "../operand.js";
import type { FrameStream } from "../stream.js";
import type { NativeRunner } from "./addon.js";
import { At, RunnerBlock } from "./block.js";
import { bestStrategy, COPIES_IN_A_PERIOD, TRIAL_COPIES } from "./copy-trials.js";
import type { Pollable } from "./descriptor.js";
import { RunnerThread } from "./runner-thread.js";

/** A run returns after this long, so that its caller can look at the clock and the event loop. */
const LIMIT_MS = 1;

/** With nothing moving, a run spins for this long, and then yields the core at every try. */
const SPIN_MS = 0.05;

/** The most bytes in one read or write. */
const PIECE_BYTES = 1024 * 1024;

export class Runner<P extends FlatPlan> extends Execution<P> {
  override readonly background: RunnerThread;
  override readonly repeat: NativeRunner["repeat"];
  readonly sizes: Float64Array;

  private readonly run: NativeRunner["run"];
  private readonly runOn: NativeRunner["runOn"];
  private readonly block: RunnerBlock;
  private readonly numbers: Float64Array;
  /** The plan that C has, with all its links, and whose header is in the block. */
  private loaded: FlatPlan | undefined = undefined;
  private stage: FlatStage<P> | undefined = undefined;
  private sequence = 0;
  /** Why the last run ended. */
  private outcome: RunOutcome = undefined;
  /** Whether the runner has tried the stage, and so can say what it waits for. */
  private tried = false;
  /** The milliseconds of the runs that `advance` has made. */
  private advancing = 0;
  private reviewAt = TRIAL_COPIES;

  constructor(links: Links, functions: NativeRunner, kernels: Kernels, streamOf: (fd: number) => FrameStream) {
    super(links);
    this.run = functions.run;
    this.runOn = functions.runOn;
    this.repeat = functions.repeat;
    this.block = new RunnerBlock(functions.run.block, "runner");
    this.numbers = this.block.numbers;
    this.sizes = this.block.sizes;
    this.numbers[At.Limit] = LIMIT_MS;
    this.numbers[At.Piece] = PIECE_BYTES;
    this.background = new RunnerThread(this, functions, kernels, streamOf);
  }

  get stretch(): number {
    return this.numbers[At.Stretch]!;
  }

  get offer(): BlockOffer | undefined {
    return this.plan && this.block.offer(this.plan.header.length);
  }

  get totals(): Totals {
    const [own, thread] = [this.numbers, this.background.look().numbers];
    const both = (at: At): number => own[at]! + thread[at]!;
    return {
      sent: both(At.Sent),
      received: both(At.Received),
      waited: both(At.Waited),
      atOnce: own[At.Ran]! - this.advancing,
    };
  }

  override runAtOnce(
    plan: P,
    stretch: number,
    data: Operand | View[],
    out: Operand | undefined,
    sequence: number,
    patience: number,
    crowded: boolean,
  ): boolean {
    const { numbers } = this;
    numbers[At.Sequence] = sequence;
    numbers[At.Stretch] = stretch;
    numbers[At.Patience] = patience;
    let outcome;
    if (plan !== this.loaded) outcome = this.runAnother(plan, data, out, crowded);
    else if (Array.isArray(data)) outcome = this.runOn(undefined, ...data);
    else outcome = out ? this.run(data, out) : this.run(data);
    this.endedAt = numbers[At.Now]!;
    if (numbers[At.Copies]! >= this.reviewAt) this.reviewCopies();
    return (this.outcome = outcome) === undefined;
  }

  override allowRepeats(shortest: number, longest: number, unit: number, due: number): void {
    const { numbers } = this;
    numbers[At.Shortest] = shortest;
    numbers[At.Longest] = longest;
    numbers[At.Unit] = unit;
    numbers[At.Due] = due;
  }

  load(stage: FlatStage<P>, sequence: number): void {
    this.stage = stage;
    this.sequence = sequence;
    this.done = this.tried = false;
  }

  unload(): void {
    this.stage = undefined;
  }

  release(): void {
    this.stage = this.loaded = undefined;
    this.run();
    this.background.close();
  }

  advance(patience: number, crowded: boolean): boolean {
    this.asking = false;
    if (this.broken || !this.stage) return false;
    const { plan, stretch, data, out, blocks } = this.stage;
    this.setSpin(crowded);
    this.done = this.runAtOnce(plan, stretch, blocks ?? data, out, this.sequence, patience, crowded);
    this.tried = true;
    this.advancing += this.endedAt - this.numbers[At.Began]!;
    this.asking = this.outcome === RUN.asking;
    if (!this.done && !this.asking && this.outcome !== RUN.waiting)
      this.block.report(this.outcome, this, plan.header.length);
    return this.done || this.numbers[At.Moved] === 1;
  }

  awaited(): Wait[] {
    if (this.background.length > 0) return this.background.look().awaited();
    return this.tried ? this.block.awaited() : [];
  }

  override interests(): Interest[] {
    const { length, bell } = this.background;
    return length > 0 && !this.broken ? [{ socket: bell, events: READABLE }] : super.interests();
  }

  /** Makes every read and write as short as this. */
  cutInto(bytes: number): void {
    this.numbers[At.Piece] = bytes;
  }

  /** Asks for all the plan's links at once, and fills in those that are open. Returns whether all are. */
  link(plan: FlatPlan): boolean {
    if (plan.linked) return true;
    const { table } = plan;
    let linked = true;
    for (let row: number = HEAD.length; row < table.length; row += ROW.length) {
      if (table[row + ROW.peer]! < 0 || table[row + ROW.link]! >= 0) continue;
      const link = this.links(table[row + ROW.peer]! | 0);
      if (link) table[row + ROW.link] = (link.stream as unknown as Pollable).descriptor.open("write");
      else linked = false;
    }
    return (plan.linked = linked);
  }

  /** Writes into the block what the thread needs to know of a stage, as the next `handOver` takes a copy of the block. */
  brief({ plan, stretch }: FlatStage<P>, sequence: number, patience: number): void {
    const { numbers } = this;
    this.loaded = undefined;
    this.setHeader(plan);
    numbers[At.Sequence] = sequence;
    numbers[At.Stretch] = stretch;
    numbers[At.Patience] = patience;
    numbers[At.Spin] = Infinity;
  }

  private runAnother(plan: P, data: Operand | View[], out: Operand | undefined, crowded: boolean): RunOutcome {
    this.setHeader(plan);
    this.setSpin(crowded);
    this.loaded = this.link(plan) ? plan : undefined;
    // A link opens only as the event loop turns, so a spin would hold it up.
    if (!plan.linked) this.numbers[At.Patience] = 0;
    return Array.isArray(data) ? this.runOn(plan.table, ...data) : this.run(data, out ?? data, plan.table);
  }

  private setHeader(plan: P): void {
    const { header, countStep } = (this.plan = plan);
    this.block.outgoing.set(header);
    this.numbers[At.Count] = header[COUNT_WORD]!;
    this.numbers[At.CountStep] = countStep;
  }

  private setSpin(crowded: boolean): void {
    this.numbers[At.Spin] = crowded ? 0 : SPIN_MS;
  }

  private reviewCopies(): void {
    const tried = this.reviewAt === TRIAL_COPIES;
    if (tried) this.numbers[At.CopyStrategy] = bestStrategy(this.numbers.subarray(At.Costs));
    else this.numbers[At.Copies] = 0;
    this.reviewAt = tried ? COPIES_IN_A_PERIOD : TRIAL_COPIES;
  }
}
