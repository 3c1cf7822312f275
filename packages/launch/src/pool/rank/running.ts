/** The task or call that a rank is running, as its function sees it through `currentTask`. */

import { movable, type Packer } from "../parcel.js";
import { CANCELLED } from "../runtimes/board.js";
import type { CurrentTask } from "../types.js";
import { type PoolChannel, now } from "./channel.js";

export class Running {
  /** The number of the task, or 0 between tasks. */
  private number = 0;
  private wantsProgress = false;
  /** These three are made only for a function that asks, as most tasks of a `map` take less time than making them. */
  private view: CurrentTask | undefined = undefined;
  private controller: AbortController | undefined = undefined;
  private moved: unknown[] | undefined = undefined;
  /** The last number that is known to be cancelled, and when the board was last asked. */
  private cancelled = 0;
  private askedAt = -Infinity;

  constructor(
    private readonly channel: PoolChannel,
    private readonly packer: Packer,
    private readonly place: { rank: number; world: number },
  ) {}

  begin(number: number, wantsProgress: boolean): void {
    this.number = number;
    this.wantsProgress = wantsProgress;
  }

  /** Returns what the function has asked to be moved with its result. */
  end(): unknown[] | undefined {
    const { moved } = this;
    this.number = 0;
    this.view = this.controller = this.moved = undefined;
    return moved && movable(moved);
  }

  /** Returns whether that includes the running task. */
  cancelUpTo(number: number): boolean {
    this.cancelled = Math.max(this.cancelled, number);
    if (this.number === 0 || this.number > this.cancelled) return false;
    this.controller?.abort();
    return true;
  }

  get task(): CurrentTask | undefined {
    return this.number === 0 ? undefined : (this.view ??= this.viewOf(this.number));
  }

  private viewOf(number: number): CurrentTask {
    let controller: AbortController | undefined;
    const isCurrent = (): boolean => this.number === number;
    const signal = (): AbortSignal => {
      controller ??= new AbortController();
      if (isCurrent()) this.controller = controller;
      if (number <= this.cancelled) controller.abort();
      return controller.signal;
    };
    return {
      ...this.place,
      get signal() {
        return signal();
      },
      throwIfAborted: () => {
        if (isCurrent()) this.askBoard();
        if (number <= this.cancelled) signal().throwIfAborted();
      },
      progress: (value) => {
        if (isCurrent() && this.wantsProgress)
          this.channel.send({ kind: "progress", number, ...this.packer.pack(value, { atOnce: true }) });
      },
      transfer: (...objects) => void (isCurrent() && (this.moved ??= []).push(...objects)),
    };
  }

  private askBoard(): void {
    const { board, boardMs } = this.channel;
    if (boardMs > 0) {
      if (now() - this.askedAt < boardMs) return;
      this.askedAt = now();
    }
    this.cancelUpTo(board.read(CANCELLED));
  }
}
