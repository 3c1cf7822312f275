/** The block of numbers through which the runner in C is told what to do, and says what it did. */

import { systemError } from "../errors.js";
import { READABLE, WRITABLE } from "../network.js";
import { agree, type Execution, type BlockOffer, type Wait, WrongFrame } from "../plans/execution.js";
import { LARGEST_HEADER_WORDS, MOST_BLOCKS, RUN, type RunOutcome } from "../plans/layout.js";
import { TRIAL_COPIES } from "./copy-trials.js";

/** As in `addon/runner.h`. The compiler writes the numbers in, so that a cold call looks nothing up. */
export const enum At {
  Sequence,
  Count,
  CountStep,
  Stretch,
  Spin,
  Patience,
  Limit,
  Piece,
  CopyStrategy,
  Shortest,
  Longest,
  Unit,
  Due,
  Began,
  Now,
  Moved,
  Ran,
  Waited,
  Sent,
  Received,
  Writing,
  Reading,
  Peer,
  Error,
  Offered,
  Sizes,
  /** After MOST_BLOCKS sizes. */
  Copies = Sizes + 16,
  Costs,
}

const NUMBERS = At.Costs + TRIAL_COPIES;
const [NUMBER_BYTES, HEADER_BYTES] = [8 * NUMBERS, 4 * LARGEST_HEADER_WORDS];

export class RunnerBlock {
  readonly numbers: Float64Array;
  readonly sizes: Float64Array;
  /** The header of the frames, in which the runner sets the call's number, the count and a frame's length. */
  readonly outgoing: Int32Array;
  /** The header that was last read. */
  private readonly incoming: Int32Array;

  /** A runner's memory has its own block, and then a copy of its thread's. */
  constructor(memory: ArrayBuffer, whose: "runner" | "thread") {
    const at = whose === "runner" ? 0 : NUMBER_BYTES + 2 * HEADER_BYTES;
    this.numbers = new Float64Array(memory, at, NUMBERS);
    this.sizes = this.numbers.subarray(At.Sizes, At.Sizes + MOST_BLOCKS);
    this.outgoing = new Int32Array(memory, at + NUMBER_BYTES, LARGEST_HEADER_WORDS);
    this.incoming = new Int32Array(memory, at + NUMBER_BYTES + HEADER_BYTES, LARGEST_HEADER_WORDS);
  }

  /** The peers that the last pass tried to write to and to read from. */
  awaited(): Wait[] {
    const [writing, reading] = [this.numbers[At.Writing]!, this.numbers[At.Reading]!];
    const waits = [];
    if (writing >= 0) waits.push({ peer: writing, events: WRITABLE });
    if (reading >= 0) waits.push({ peer: reading, events: READABLE });
    return waits;
  }

  offer(headerWords: number): BlockOffer | undefined {
    const block = this.numbers[At.Offered]! - 1;
    if (block < 0) return undefined;
    const peer = this.numbers[At.Peer]!;
    const header = this.incoming.slice(0, headerWords);
    return { block, bytes: this.sizes[block]!, peer, header, agreed: peer < 0 || agree(header, this.outgoing) };
  }

  /** For a run that has failed: breaks a link of the execution off, or throws. */
  report(outcome: RunOutcome, execution: Execution, headerWords: number): void {
    const [peer, errno] = [this.numbers[At.Peer]!, this.numbers[At.Error]!];
    if (outcome === RUN.wrongFrame) throw new WrongFrame(peer, this.incoming.slice(0, headerWords));
    if (outcome !== RUN.brokenLink)
      throw new RangeError(outcome === RUN.noMemory ? "scratch memory ran out" : "the plan reaches outside its arrays");
    execution.breakOff(peer, errno === 0 ? undefined : systemError(-Math.abs(errno), errno < 0 ? "write" : "read"));
  }
}
