/**
 * Every call that training makes to the group is in this file. Each returns the same bits on any number of workers:
 * sums are of integers, which doubles add exactly in any order.
 */

import type { Group } from "@silvic/ring";
import { InputError } from "./errors";

/** An error that every worker throws, so that only one need report it. */
export class SharedError extends InputError {}

export class Team {
  readonly rank: number;
  readonly world: number;

  /** `commit` is that of `elastic`: between rounds, it lets in any worker that waits to join. */
  constructor(
    readonly group: Group,
    readonly commit: () => Promise<void> = async () => {},
  ) {
    this.rank = group.rank;
    this.world = group.world;
  }

  /** Runs a step that needs no other worker. If it fails on any, all fail, with the fault nearest the file's top. */
  async together<T>(step: () => T | Promise<T>): Promise<T> {
    let result: T | undefined;
    let fault: { message: string; place: number } | undefined;
    try {
      result = await step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fault = { message: error.message, place: error.place };
    }
    const [first] = (await this.collect(fault)).filter((each) => each !== undefined).sort((a, b) => a.place - b.place);
    if (first) throw new SharedError(first.message);
    return result as T;
  }

  /** Every worker's value, by rank. */
  async collect<T>(value: T): Promise<T[]> {
    return this.group.allgatherObject<T>(value);
  }

  /** The value of one worker. */
  async from<T>(root: number, value: T | undefined): Promise<T> {
    return this.group.broadcastObject<T>(value, { root });
  }

  /** The longest of the workers' lists. */
  async longest<T>(own: readonly T[]): Promise<readonly T[]> {
    const lengths = await this.collect(own.length);
    return this.from(lengths.indexOf(Math.max(...lengths)), own);
  }

  /** Hands the rows that this worker has read to those that keep them: `arrays[r]` goes to rank `r`. */
  deal<A extends Int32Array | Float64Array>(arrays: readonly A[]): Promise<A[]> {
    return this.group.alltoall(arrays);
  }

  /** Every worker's sample of a column, from which its bins are cut. */
  gatherSamples(sample: Float64Array): Promise<Float64Array[]> {
    return this.group.allgatherv(sample);
  }

  async largest(value: number): Promise<number> {
    return (await this.group.allreduce(Float64Array.of(value), { op: "max" }))[0]!;
  }

  /** Adds up whole numbers, in place. */
  sumIntegers(values: Float64Array): Promise<Float64Array> {
    return this.group.allreduce(values);
  }

  /** The sum of all workers' values, each rounded on one scale first. There are at most `rows` in all. */
  async sum(values: Float64Array, rows: number): Promise<number> {
    let largest = 0;
    for (let i = 0; i < values.length; i++) if (Math.abs(values[i]!) > largest) largest = Math.abs(values[i]!);
    const scale = integerScale(await this.largest(largest), rows);
    let total = 0;
    for (let i = 0; i < values.length; i++) total += Math.floor(values[i]! * scale + 0.5);
    return (await this.sumIntegers(Float64Array.of(total)))[0]! / scale;
  }

  /** Adds up a leaf's histograms. Each worker gets, in `out`, only the features that it will search. */
  async scatterHistogram(local: Float64Array, counts: readonly number[], out: Float64Array): Promise<void> {
    await this.group.reduceScatter(local, { counts, out });
  }

  /** A small leaf's rows from every worker, in rank order: fewer bytes than its histogram. */
  async gatherRows(own: Int32Array, counts: readonly number[], out: Int32Array): Promise<void> {
    await this.group.allgather(own, { counts, out });
  }

  /** Every worker's best splits, in rank order. */
  async gatherSplits(own: Float64Array, out: Float64Array): Promise<void> {
    await this.group.allgather(own, { out });
  }

  /** Totals since the join; `waiting` is a part of `inCalls`. */
  traffic(): { inCalls: number; waiting: number; bytesSent: number } {
    const { milliseconds, waitingMilliseconds, bytesSent } = this.group.stats();
    return { inCalls: milliseconds, waiting: waitingMilliseconds, bytesSent };
  }

  describe(): { backend: string; transports: string[] } {
    const { backend, links } = this.group.describe();
    return { backend, transports: [...new Set(links.map((link) => link.transport))] };
  }
}

/** The power of two that takes values up to `largest` to integers of at most `bits`, of which `rows` add exactly. */
export function integerScale(largest: number, rows: number, bits = 52): number {
  const room = 2 ** Math.min(bits, 52 - (32 - Math.clz32(rows)));
  let scale = room;
  while (largest * scale > room) scale /= 2;
  while (largest > 0 && largest * scale * 2 <= room && scale < 1e150) scale *= 2;
  return scale;
}
