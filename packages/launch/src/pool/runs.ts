/** `run`: one task, with its own arguments, timeout and signal. */

import { onAbort } from "@silvic/ring/internal/host";
import { LaunchError } from "../error.js";
import { clone } from "./cloning.js";
import { abortedError, notBegunError, packArguments, uncopiedError } from "./failures.js";
import { Task, type TaskSpec } from "./jobs.js";
import { movable, type Parcel } from "./parcel.js";
import type { Scheduler } from "./scheduler.js";
import type { RunOptions } from "./types.js";

/** The arguments of a run are copied when it is made, until the copies that wait take this much memory. */
const MOST_COPIED_MIB = 256;

export class Runs {
  /** The bytes of the arguments that have been copied for runs that are not over. */
  private copied = 0;
  private warned = false;

  constructor(private readonly scheduler: Scheduler) {}

  /** Throws if the task cannot be made. */
  add(
    name: string,
    args: readonly unknown[],
    { timeout = Infinity, signal, retries = 0, onProgress, ...options }: RunOptions,
    resolve: (value: unknown) => void,
    reject: (error: LaunchError) => void,
  ): void {
    const { scheduler } = this;
    if (signal?.aborted) throw abortedError(`the task ${name}`, signal);
    const moves = Boolean(options.transfer?.length);
    if (moves && retries > 0)
      throw new LaunchError(
        "config",
        "a task cannot have both transfer and retries: if its rank is lost, the transferred buffers are lost too",
      );
    const { input, transfer } = moves ? this.move(name, args, options.transfer!) : this.copy(name, args);
    const weight = typeof input === "function" ? 0 : input.weight;
    const alone = Boolean(signal || moves || onProgress) || timeout < Infinity || typeof input === "function";

    const settled: TaskSpec["settled"] = ({ failure, value }) => {
      this.copied -= weight;
      spec.transfer = undefined;
      stopListening?.();
      stopTiming?.();
      if (failure) reject(failure);
      else resolve(value);
    };
    const spec: TaskSpec = { name, retries, alone, transfer, onProgress, settled };
    const task = new Task(spec, scheduler.runs, scheduler.nextPlace(), input);
    const stopListening =
      signal && onAbort(signal, () => scheduler.cancel(task, abortedError(`the task ${name}`, signal)));
    const stopTiming =
      timeout < Infinity ? scheduler.clock.after(timeout, () => this.timeOut(task, timeout)) : undefined;
    this.copied += weight;
    scheduler.add(task);
    scheduler.advance();
  }

  private timeOut(task: Task, timeout: number): void {
    if (task.batch) task.batch.timeOut(0, timeout);
    else this.scheduler.settle(task, notBegunError(task.spec.name, timeout));
    this.scheduler.advance();
  }

  private copy(name: string, args: readonly unknown[]): { input: Parcel | (() => Parcel); transfer?: undefined } {
    if (this.copied < MOST_COPIED_MIB * 2 ** 20) return { input: packArguments(this.scheduler.packer, name, args) };
    if (!this.warned) {
      this.warned = true;
      const text =
        `the arguments of the pool's waiting tasks take over ${MOST_COPIED_MIB} MiB, so further tasks' arguments are ` +
        "copied only when those tasks begin, and must not be changed until then; pool.map reads its items only as they are needed";
      process.emitWarning(text, "SilvicWarning", "SILVIC_QUEUE");
    }
    return { input: () => this.scheduler.packer.pack(args, { atOnce: true }) };
  }

  /** The buffers leave the program now, whenever the task begins. */
  private move(
    name: string,
    args: readonly unknown[],
    buffers: readonly unknown[],
  ): { input: Parcel; transfer: unknown[] } {
    const transfer = movable(buffers);
    const input = packArguments(this.scheduler.packer, name, args, { transfer });
    try {
      return clone({ input, transfer }, { transfer: transfer as ArrayBuffer[] });
    } catch (cause) {
      throw uncopiedError(`the arguments of ${name}`, cause);
    }
  }
}
