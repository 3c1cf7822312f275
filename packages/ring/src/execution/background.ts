/**
 * The calls at the front of a queue that the runner's thread has been given. The thread works only on memory that cannot
 * be taken away, so any other array has a stand-in, which is filled when the call is handed over and copied back after.
 */

import { isSharedArrayBuffer } from "node:util/types";
import type { Interest } from "@silvic/sys";
import { READABLE } from "@silvic/sys";
import { COPY, type Kernels, type Region, type RunOutcome, type View, ViewList, WHEN } from "@silvic/sys/internal";
import { COUNT_WORD, SEQUENCE_WORD } from "../protocol/frame.js";
import type { Call } from "./call.js";
import { Fifo } from "./fifo.js";
import type { NativeExecution } from "./native-execution.js";
import { labelled } from "./plan.js";

/** The buffers that the addon has mapped. */
export const mappedBuffers = new WeakSet<ArrayBufferLike>();

/** Kept for as long as the array, as a loop passes it again and fresh memory costs page faults. */
const standIns = new WeakMap<View, View>();

interface Handed {
  call: Call;
  /** How many of its stages are yet to be collected. */
  left: number;
  copied: View[];
}

export class Background {
  length = 0;
  private readonly handed = new Fifo<Handed>();
  private collected = 0;
  private bytes = 0;

  constructor(
    private readonly native: NativeExecution,
    private readonly kernels: Kernels,
  ) {}

  /** Whether the thread has taken the call. If not, the call can be offered again once those before it are over. */
  offer(call: Call, sequence: number): boolean {
    const { native } = this;
    const jobs = call.foreseen ?? (call.rest ? undefined : [{ stage: call.first, when: WHEN.always }]);
    if (!call.limits?.background || !jobs || !call.intact) return false;
    if (!jobs.map(({ stage: { plan } }) => plan.linked || native.link(plan)).every(Boolean)) return false;
    // OUT first: in place it is a part of DATA, which has the result.
    const regions = [...jobs.map(({ stage }) => stage.out), ...jobs.map(({ stage }) => stage.data)];
    const copied = [...new Set(regions.flatMap(viewsOf))].filter(needsStandIn);
    if (this.overlapsEarlier(copied) || !native.runner.startThread()) return false;

    for (const view of copied) {
      if (standIns.get(view)?.byteLength !== view.byteLength)
        standIns.set(view, new Uint8Array(new SharedArrayBuffer(view.byteLength)));
      this.kernels.fold(COPY, standIns.get(view)!, 0, view, 0, view.byteLength);
    }
    const safe = (region: Region): Region =>
      new ViewList(viewsOf(region).map((view) => (needsStandIn(view) ? standIns.get(view)! : view)));
    for (const { stage, when } of jobs) {
      const { plan, stretch, data, out } = labelled(stage, call.limits.label);
      const header = plan.header.slice();
      header[SEQUENCE_WORD] = sequence;
      header[COUNT_WORD]! += stretch * plan.countStep;
      native.runner.handOver(plan.table, stretch, header, safe(data), safe(out), when);
    }
    this.handed.push({ call, left: jobs.length, copied });
    this.length++;
    return true;
  }

  /** Whether the first call is done, and has its result. It throws, or breaks a link, as a run here would. */
  collect(): boolean {
    const first = this.handed.first!;
    while (this.collected < first.left) {
      const count = this.native.runner.collect();
      if (count < 0) this.native.stopped(-count as RunOutcome);
      if (count <= 0) return false;
      this.collected += count;
    }
    this.collected -= first.left;
    for (const view of first.copied) {
      const standIn = standIns.get(view)!;
      this.kernels.fold(COPY, view, 0, standIn, 0, standIn.byteLength);
    }
    this.handed.shift();
    this.length--;
    return true;
  }

  /** When the thread last moved any bytes, if it has since the last time that this was asked. */
  movedAt(): number | undefined {
    const { runner } = this.native;
    const { sent, received } = runner.totals;
    return this.bytes === (this.bytes = sent + received) ? undefined : runner.ranAt;
  }

  interests(): Interest[] {
    return [{ socket: this.native.runner.bell, events: READABLE }];
  }

  /** A stand-in would be filled before an earlier call had written its result to the array. */
  private overlapsEarlier(views: readonly View[]): boolean {
    const end = ({ byteOffset, byteLength }: View): number => byteOffset + byteLength;
    const overlap = (a: View, b: View): boolean =>
      a.buffer === b.buffer && a.byteOffset < end(b) && b.byteOffset < end(a);
    for (let at = 0; at < this.length && views.length > 0; at++)
      if (this.handed.at(at)!.copied.some((earlier) => views.some((view) => overlap(earlier, view)))) return true;
    return false;
  }
}

function viewsOf(region: Region): readonly View[] {
  return region instanceof ViewList ? region.views : [region];
}

function needsStandIn({ buffer, byteLength }: View): boolean {
  return byteLength > 0 && !isSharedArrayBuffer(buffer) && !mappedBuffers.has(buffer);
}
