/** The runner in C, and the block of numbers through which it is told what to do and says what it did. */

import { systemError } from "../errors.js";
import type { View } from "../kernels.js";
import { RUN, type RunOutcome } from "../plan.js";
import { isView, type Region } from "../region.js";
import type { FrameStream } from "../stream.js";
import type { NativeRunner } from "./addon.js";
import { bestWay, COPIES_IN_A_PERIOD, TRIAL_COPIES } from "./copy-trials.js";
import type { Pollable } from "./descriptor.js";

/** As in `addon/runner.h`. The compiler writes the numbers in, so that a cold call looks nothing up. */
const enum At {
  Stretch,
  Spin,
  Patience,
  Limit,
  Piece,
  Way,
  Began,
  Now,
  Moved,
  Waited,
  Sent,
  Received,
  Writing,
  Reading,
  Peer,
  Error,
  Shortest,
  Longest,
  Due,
  SequenceWord,
  CountWord,
  Repeats,
  RepeatsTook,
  Copies,
  Costs,
}

const NUMBERS = At.Costs + TRIAL_COPIES;
const LARGEST_HEADER_WORDS = 16;

/** A run returns after this long, so that its caller can look at the clock and the event loop. */
const LIMIT_MS = 1;

/** With nothing moving, a run spins for this long, and then yields the core at every try. */
const SPIN_MS = 0.05;

/** The most bytes in one read or write. */
const PIECE_BYTES = 1024 * 1024;

export class Runner {
  /** The header of the frames, of which the runner sets only the last word, to a frame's length. */
  readonly outgoing: Int32Array;
  /** The header that was last read. */
  readonly incoming: Int32Array;
  /** When the last run ended, on the network's clock, and how long it took. */
  endedAt = 0.5;
  took = 0.5;

  /** Makes the next call as the last one was made, if `allowRepeats` covers this array. Undefined means that it is done. */
  readonly repeat: NativeRunner["repeat"];
  /** How many calls `repeat` has done, and the milliseconds that they took. */
  readonly repeats: Float64Array;
  /** Readable when the runner's thread, if it has one, has something to collect. */
  bell: FrameStream | undefined = undefined;

  private readonly native: NativeRunner["run"];
  private readonly block: Float64Array;
  private loaded: Float64Array | undefined = undefined;
  private reviewAt = TRIAL_COPIES;

  constructor(
    private readonly functions: NativeRunner,
    private readonly streamOf: (fd: number) => FrameStream,
  ) {
    const native = (this.native = functions.run);
    this.repeat = functions.repeat;
    this.repeats = new Float64Array(native.block, 8 * At.Repeats, 2);
    this.block = new Float64Array(native.block, 0, NUMBERS);
    this.outgoing = new Int32Array(native.block, 8 * NUMBERS, LARGEST_HEADER_WORDS);
    this.incoming = new Int32Array(native.block, 8 * NUMBERS + 4 * LARGEST_HEADER_WORDS, LARGEST_HEADER_WORDS);
    this.block[At.Limit] = LIMIT_MS;
    this.block[At.Piece] = PIECE_BYTES;
  }

  /** Walks the plan from where it was left, until it is done or nothing has moved for `patience` milliseconds. */
  run(
    table: Float64Array,
    stretch: number,
    data: Region,
    out: Region | undefined,
    patience: number,
    crowded: boolean,
  ): RunOutcome {
    const { block, native } = this;
    block[At.Stretch] = stretch;
    block[At.Patience] = patience;
    block[At.Spin] = crowded ? 0 : SPIN_MS;
    let outcome;
    if (table !== this.loaded) outcome = native(data, out ?? data, (this.loaded = table));
    else outcome = out === undefined ? native(data) : native(data, out);
    this.took = (this.endedAt = block[At.Now]!) - block[At.Began]!;
    if (block[At.Copies]! >= this.reviewAt) this.reviewCopies();
    return outcome;
  }

  /**
   * Until `due`, for arrays of the last run's kind and of these lengths. Where they are several, the length is the plan's
   * stretch and the header's count. The numbers of two of the header's words come last.
   */
  allowRepeats(shortest: number, longest: number, due: number, sequenceWord: number, countWord: number): void {
    const { block } = this;
    block[At.Shortest] = shortest;
    block[At.Longest] = longest;
    block[At.Due] = due;
    block[At.SequenceWord] = sequenceWord;
    block[At.CountWord] = countWord;
  }

  /** Whether the runner has a thread, which this starts if it can. */
  startThread(): boolean {
    const fd = this.bell ? -1 : this.functions.handOver();
    if (fd >= 0) this.bell = this.streamOf(fd);
    return this.bell !== undefined;
  }

  /** Queues a plan for the thread. The runner is the thread's alone until all have been collected. */
  handOver(table: Float64Array, stretch: number, header: View, data: Region, out: Region, when: number): void {
    const viewsOf = (region: Region): readonly View[] => (isView(region) ? [region] : region.views);
    this.loaded = undefined;
    const result = this.functions.handOver(table, stretch, header, viewsOf(data), viewsOf(out), when);
    if (result < 0) throw systemError(result, "malloc");
  }

  /** How many plans the thread has done or passed over since the last time; or, below 0, minus the outcome that ended it. */
  collect(): number {
    return this.functions.collect() ?? -RUN.outside;
  }

  /** What stands for a stream in a plan. The next run takes its plan anew, as the caller is about to change it. */
  linkTo(stream: FrameStream): number {
    this.loaded = undefined;
    return (stream as unknown as Pollable).descriptor.open("write");
  }

  /** Ends its thread, and gives its memory back. */
  release(): void {
    this.loaded = undefined;
    this.native();
    this.bell?.close();
    this.bell = undefined;
  }

  /** Makes every read and write as short as this. */
  cutInto(bytes: number): void {
    this.block[At.Piece] = bytes;
  }

  /** When the last run ended, on whichever thread. */
  get ranAt(): number {
    return this.block[At.Now]!;
  }

  get moved(): boolean {
    return this.block[At.Moved] === 1;
  }

  /** Totals of all runs. `waited` is the time for which nothing moved, in runs in which something did. */
  get totals(): { sent: number; received: number; waited: number } {
    return { sent: this.block[At.Sent]!, received: this.block[At.Received]!, waited: this.block[At.Waited]! };
  }

  /** The peers that its last pass tried to write to and to read from, or -1. */
  get writing(): number {
    return this.block[At.Writing]!;
  }

  get reading(): number {
    return this.block[At.Reading]!;
  }

  /** The peer of a wrong frame or a broken link. */
  get peer(): number {
    return this.block[At.Peer]!;
  }

  /** What broke the link; undefined if it only ended. */
  get error(): Error | undefined {
    const error = this.block[At.Error]!;
    return error === 0 ? undefined : systemError(-Math.abs(error), error < 0 ? "write" : "read");
  }

  private reviewCopies(): void {
    const tried = this.reviewAt === TRIAL_COPIES;
    if (tried) this.block[At.Way] = bestWay(this.block.subarray(At.Costs));
    else this.block[At.Copies] = 0;
    this.reviewAt = tried ? COPIES_IN_A_PERIOD : TRIAL_COPIES;
  }
}

/** The bytes that runners have written to a stream, or read from it, while it is open. */
export function trafficOf(stream: FrameStream, way: "written" | "read"): number {
  const { descriptor } = stream as Partial<Pollable>;
  return descriptor && descriptor.fd >= 0 ? descriptor.addon.traffic(descriptor.fd, way === "read" ? 1 : 0) : 0;
}
