/**
 * The calls that the runner's own thread has been given. The thread works only on memory that cannot be taken away, so
 * any other array has a stand-in, which is filled when the call is handed over and copied back after.
 */

import { isSharedArrayBuffer } from "node:util/types";
import { systemError } from "../errors.js";
import { COPY, type Kernels, type View } from "../kernels.js";
import type { Background, Execution, FlatStage } from "../plans/execution.js";
import type { FlatPlan } from "../plans/flatten.js";
import { RUN, type RunOutcome, WHEN } from "../plans/layout.js";
import { isView, type Operand } from "../operand.js";
import type { FrameStream } from "../stream.js";
import type { NativeRunner } from "./addon.js";
import { At, RunnerBlock } from "./block.js";
import { ByteRanges, type Range } from "./byte-ranges.js";
import { pinnedBuffers } from "./mappings.js";

/** The thread may share a core with the caller, to whom a longer spin would lose more than a wake-up costs. */
const PATIENCE_MS = 0.02;

/** Kept for as long as the array, as a loop passes it again and fresh memory costs page faults. */
const standIns = new WeakMap<View, View>();

interface Owner extends Execution {
  link(plan: FlatPlan): boolean;
  brief(stage: FlatStage, sequence: number, patience: number): void;
}

interface Handed {
  stages: readonly FlatStage[];
  /** The arrays that have stand-ins, and where those arrays were. */
  copied: View[];
  ranges: Range[];
}

export class RunnerThread implements Background {
  /** Readable when there is something to collect. */
  bell: FrameStream | undefined = undefined;

  private readonly block: RunnerBlock;
  /** By their numbers, which count from `first`. */
  private readonly handed = new Map<number, Handed>();
  private first = 0;
  private readonly copied = new ByteRanges();
  /** Stages that are done, of calls that have not been collected. */
  private done = 0;
  private bytes = 0;

  constructor(
    private readonly owner: Owner,
    private readonly functions: NativeRunner,
    private readonly kernels: Kernels,
    private readonly streamOf: (fd: number) => FrameStream,
  ) {
    this.block = new RunnerBlock(functions.run.block, "thread");
  }

  get length(): number {
    return this.handed.size;
  }

  offer(stages: readonly FlatStage[], sequence: number): boolean {
    if (!stages.map(({ plan }) => this.owner.link(plan)).every(Boolean)) return false;
    // OUT first: in place it is a part of DATA, which has the result.
    const operands = [...stages.map(({ out }) => out), ...stages.map(({ data }) => data)];
    const copied = [...new Set(operands.flatMap(viewsOf))].filter(needsStandIn);
    // A stand-in would be filled before an earlier call had written its result to the array.
    if (copied.some((view) => this.copied.overlaps(view)) || !this.start()) return false;

    for (const view of copied) {
      if (standIns.get(view)?.byteLength !== view.byteLength)
        standIns.set(view, new Uint8Array(new SharedArrayBuffer(view.byteLength)));
      this.kernels.fold(COPY, standIns.get(view)!, 0, view, 0, view.byteLength);
    }
    const pinned = (operand: Operand | undefined): View[] =>
      viewsOf(operand).map((view) => (needsStandIn(view) ? standIns.get(view)! : view));
    for (const stage of stages) {
      const { plan, data, out, when = "always" } = stage;
      this.owner.brief(stage, sequence, PATIENCE_MS);
      const result = this.functions.handOver(plan.table, pinned(data), pinned(out), WHEN[when]);
      if (result < 0) throw systemError(result, "malloc");
    }
    this.handed.set(this.first + this.length, { stages, copied, ranges: this.copied.add(copied) });
    return true;
  }

  collect(): boolean {
    const { stages, copied, ranges } = this.handed.get(this.first)!;
    while (this.done < stages.length) {
      const count = this.functions.collect() ?? -RUN.outside;
      if (count < 0) this.look().report(-count as RunOutcome, this.owner, stages[0]!.plan.header.length);
      if (count <= 0) return false;
      this.done += count;
    }
    this.done -= stages.length;
    for (const view of copied) {
      const standIn = standIns.get(view)!;
      this.kernels.fold(COPY, view, 0, standIn, 0, standIn.byteLength);
    }
    this.copied.delete(ranges);
    this.handed.delete(this.first++);
    return true;
  }

  movedAt(): number | undefined {
    const { numbers } = this.look();
    const before = this.bytes;
    this.bytes = numbers[At.Sent]! + numbers[At.Received]!;
    return this.bytes === before ? undefined : numbers[At.Now];
  }

  /** The thread's block as its last run left it. The thread never writes to this copy. */
  look(): RunnerBlock {
    if (this.bell) this.functions.look();
    return this.block;
  }

  /** Once the thread has been ended. */
  close(): void {
    this.bell?.close();
    this.bell = undefined;
    this.handed.clear();
  }

  /** Whether there is a thread, which this starts if it can. */
  private start(): boolean {
    const fd = this.bell ? -1 : this.functions.handOver();
    if (fd >= 0) this.bell = this.streamOf(fd);
    return this.bell !== undefined;
  }
}

function viewsOf(operand: Operand | undefined): readonly View[] {
  return operand === undefined ? [] : isView(operand) ? [operand] : operand.views;
}

function needsStandIn({ buffer, byteLength }: View): boolean {
  return byteLength > 0 && !isSharedArrayBuffer(buffer) && !pinnedBuffers.has(buffer);
}
