/** How a rank runs a batch of tasks, one after another. */

import { BATCH_LIMIT_MS, BATCH_WEIGHT, type BatchOrder, type Numbered, type Results } from "../orders.js";
import { append, type Packer, type Parcel, unpack } from "../parcel.js";
import { BEGUN } from "../runtimes/board.js";
import { type PoolChannel, now } from "./channel.js";
import type { Functions } from "./load.js";
import type { Running } from "./running.js";

export class Batches {
  /** The further arguments of each open map, by its id. */
  readonly maps = new Map<number | undefined, readonly unknown[]>();
  /** How many repairs belong to the results before the last. */
  private earlierRepairs = 0;

  constructor(
    private readonly channel: PoolChannel,
    private readonly packer: Packer,
    private readonly running: Running,
    private readonly functions: Functions,
  ) {}

  /** Runs the batch, and answers. */
  async run(order: Numbered<BatchOrder>): Promise<void> {
    const { number: first, limit = BATCH_LIMIT_MS } = order;
    const { channel, packer, running } = this;
    const items = unpack(order);
    if (order.args) this.maps.set(order.map, unpack(order.args));
    const args = this.maps.get(order.map);
    const exported = this.functions.get(order.name)!;
    let results = noResults(first);
    let transfer: unknown[] | undefined;

    const beganAt = now();
    let last = first;
    for (let at = 0; at < items.length; at++) {
      // The board comes before the clock: whatever the pool reads there after the limit is the last task that can run.
      channel.board.write(BEGUN, first + at);
      if (at > 0 && now() - beganAt >= limit) break;
      last = first + at;
      if (at > 0 && !args) {
        this.send(results);
        results = noResults(first);
      }
      running.begin(last, order.wantsProgress ?? false);
      try {
        let value = args ? exported(items[at], ...args) : exported(...(items[at] as unknown[]));
        if (typeof (value as PromiseLike<unknown> | undefined)?.then === "function") value = await value;
        transfer = running.end();
        if (order.isTimed) channel.board.write(BEGUN, -last);
        const atOnce = transfer !== undefined || !args || at + 1 === items.length;
        this.add(results, packer.pack(value, { atOnce, transfer }));
      } catch (thrown) {
        running.end();
        transfer = undefined;
        this.addThrown(results, thrown);
      }
      if (transfer || results.weight >= BATCH_WEIGHT || (results.threw && order.stopsAtThrow)) break;
    }
    channel.board.write(BEGUN, -last);
    results.milliseconds = now() - beganAt;
    this.send(results, transfer);
  }

  private add(results: Results, result: Parcel): void {
    this.earlierRepairs = results.repairs?.length ?? 0;
    append(results, result);
    results.weight += result.weight;
  }

  private addThrown(results: Results, thrown: unknown): void {
    (results.threw ??= []).push(results.value.length);
    this.add(results, this.packer.packThrown(thrown));
  }

  /** Only the last result can spoil the message: it may not have been copied, or have something to move. */
  private send(results: Numbered<Results>, transfer?: unknown[]): void {
    try {
      this.channel.send(results, transfer);
    } catch (thrown) {
      results.value.pop();
      results.repairs?.splice(this.earlierRepairs);
      this.addThrown(results, thrown);
      this.channel.send(results);
    }
  }
}

function noResults(number: number): Numbered<Results> {
  return { kind: "results", number, value: [], weight: 0 };
}
