/**
 * The shortest way from `allreduce` to the runner, for an array like the last one. In a fresh process a call costs little
 * beside what V8 spends on compiling the functions that it passes through, so this way passes through next to none.
 */

import { HEAD, type Runner } from "@silvic/sys/internal";
import { channels } from "../diagnostics.js";
import { COUNT_WORD, SEQUENCE_WORD } from "../protocol/frame.js";
import type { Engine } from "./engine.js";
import type { Plan } from "./plan.js";

/** Undefined means that the call is done. Otherwise it must be made the usual way at once, as it may have begun. */
export type Repeat = (array: unknown) => false | undefined;

export class Repeater {
  private readonly repeat: Repeat;

  constructor(
    private readonly runner: Runner,
    private readonly engine: Engine,
  ) {
    const [{ repeat }, { callStart, callEnd }] = [runner, channels];
    this.repeat = (array) =>
      engine.patience > 0 && !callStart.hasSubscribers && !callEnd.hasSubscribers && repeat(array);
  }

  /** The runner has just done this plan on an array of this length. Those of `tooLong` bytes are to go another way. */
  allow({ table, lengths }: Plan, length: number, tooLong: number): Repeat | undefined {
    if (length === 0) return undefined;
    const longest = lengths ? Math.min(lengths[1], tooLong / table[HEAD.elementBytes]! - 1) : length;
    this.runner.allowRepeats(lengths?.[0] ?? length, longest, this.engine.turnDue, SEQUENCE_WORD, COUNT_WORD);
    return this.repeat;
  }
}
