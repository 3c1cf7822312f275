/**
 * The short cut: a call on one array or number, with no option but `op`, which is like the call just before it, runs that
 * call's plan again.
 *
 * It is a cache of one `SizedPlan`, and holds only while no other call has begun, so nothing has to clear it. In a fresh process a
 * call costs little beside what V8 spends on compiling the code that it passes through. So the runner, and not this code,
 * compares the array with the kind and the lengths that the plan serves.
 */

import { channels } from "../diagnostics.js";
import type { Engine } from "../execution/engine.js";
import type { CallQueue } from "../execution/queue.js";
import { NO_OPTIONS, type Options } from "./arguments.js";
import type { SizedPlan } from "./families.js";
import type { ArrayCollective } from "./plan-options.js";

const { callStart, callEnd } = channels;

export class Shortcut {
  /** Holds the number of a call that is being made. Making an array and showing it to C costs more than the call. */
  box = new Float64Array(1);
  private collective: ArrayCollective | undefined = undefined;
  private op: unknown = undefined;
  /** The number of the last call that took the short cut. */
  private last = 0;
  private readonly repeat: (array: unknown) => false | undefined;

  constructor(
    private readonly group: { readonly refusal: Error | undefined },
    private readonly queue: CallQueue,
    private readonly engine: Engine,
  ) {
    this.repeat = queue.execution.repeat ?? (() => false);
  }

  /** For a call that has just been made at once, on that array alone. */
  remember(collective: ArrayCollective, { shortest, longest, unit }: SizedPlan, options: Options): void {
    // An array that has been transferred looks empty, which only the full check notices.
    if (shortest === 0 || (options !== NO_OPTIONS && !hasOnlyOp(options))) return;
    this.collective = collective;
    this.op = options.op;
    this.last = this.queue.begun;
    this.queue.execution.allowRepeats!(shortest, longest, unit, this.engine.turnDue);
  }

  /** Whether the call is done. If not, it must be made the usual way at once, as it may have begun. */
  take(collective: ArrayCollective, array: unknown, options: Options | undefined): boolean {
    const { queue } = this;
    if (collective !== this.collective || queue.begun !== this.last || this.group.refusal) return false;
    if (options === undefined ? this.op !== undefined : !this.allows(options)) return false;
    if (this.engine.patience === 0 || callStart.hasSubscribers || callEnd.hasSubscribers) return false;
    if (this.repeat(array) === false) return false;
    this.last = queue.finished = ++queue.begun;
    return true;
  }

  private allows(options: Options): boolean {
    return this.op !== undefined && hasOnlyOp(options) && options.op === this.op;
  }
}

/** An instance of a class may have more options than a loop over it finds. */
function hasOnlyOp(options: Options): boolean {
  for (const name in options) if (name !== "op") return false;
  return options?.constructor === Object;
}
