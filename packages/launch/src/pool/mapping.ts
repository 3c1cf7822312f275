/** One `map`: it reads items a little ahead of the ranks, and hands out their results as the program asks for them. */

import { Fifo, onAbort } from "@silvic/ring/internal/host";
import { LaunchError } from "../error.js";
import { abortedError, uncopiedError } from "./failures.js";
import { Lane, Task, type TaskSpec } from "./jobs.js";
import type { Parcel } from "./parcel.js";
import type { OpenMap, Scheduler } from "./scheduler.js";
import { Source, type SourceOwner } from "./source.js";
import type { MapOptions } from "./types.js";

export interface MapRequest extends MapOptions {
  name: string;
  items: unknown;
  args: Parcel<readonly unknown[]>;
  settled?: boolean | undefined;
}

/** Whoever waits for one result, or for all that are left. */
export interface Taker {
  /** Where all results go, for `toArray`. */
  all?: unknown[];
  resolve(result: IteratorResult<unknown, undefined>): void;
  reject(error: unknown): void;
}

/**
 * How far reading may be ahead of the results that have been taken. While the program is busy with a result, it is a few
 * batches for each rank. While it waits for a slow item, the ranks go on with many more.
 */
const AHEAD = { batches: 4, items: 32_768, bytes: 64 * 2 ** 20 } as const;

export const DONE: IteratorReturnResult<undefined> = Object.freeze({ done: true, value: undefined });

export class Mapping implements OpenMap, SourceOwner {
  place: number | undefined = undefined;
  outlastsClose = false;

  private readonly lane = new Lane();
  private readonly spec: TaskSpec;
  private readonly source: Source;
  private readonly world: number;
  private readonly ordered: boolean;
  /** How often the clock is looked at, which takes longer than reading an array does. */
  private readonly readsPerLook: number;
  /** In order, every task that has not been taken. Otherwise only those that are over. */
  private readonly results = new Fifo<Task>();
  private readonly takers = new Fifo<Taker>();
  private read = 0;
  private taken = 0;
  /** The bytes of the items that are not over, and of the results that have not been taken. */
  private readonly bytes = { items: 0, results: 0 };
  /** What is thrown when the results run out. */
  private ending: { error: unknown } | undefined;
  private over = false;
  private advancing = false;
  private again = false;
  private readonly stopListening: (() => void) | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly request: MapRequest,
  ) {
    const { name, items, args, retries = 0, timeout = Infinity, ordered = true, settled, signal, onProgress } = request;
    const { advance } = this;
    const map = { id: scheduler.nextPlace(), args, timeout, stopsAtThrow: !settled, advance };
    this.spec = {
      name,
      retries,
      onProgress: onProgress as TaskSpec["onProgress"],
      map,
      settled: (task) => this.settled(task),
    };
    this.world = scheduler.roster.ranks.length;
    this.ordered = ordered;
    this.readsPerLook = Array.isArray(items) ? 64 : 1;
    this.source = new Source(items, this);
    const abort = (): void => this.fail(abortedError(`the map of ${name}`, signal!));
    this.stopListening = signal && onAbort(signal, abort);
    scheduler.maps.add(this);
    if (signal?.aborted) abort();
  }

  next(): Promise<IteratorResult<unknown, undefined>> {
    const task = this.results.first;
    const isReady = task?.over && !task.failure && !this.takers.first;
    // Once in a batch, the longer way reads more items.
    if (isReady && (this.taken + 1) % this.lane.size !== 0 && !this.scheduler.turns.isDue(this.advance))
      return Promise.resolve({ done: false, value: this.take(task) });
    return new Promise((resolve, reject) => this.ask({ resolve, reject }));
  }

  toArray(): Promise<unknown[]> {
    if (this.source.open) {
      this.outlastsClose = true;
      // An asynchronous iterable may itself wait for a later call.
      if (!this.source.isAsync) this.place ??= this.scheduler.nextPlace();
    }
    const all: unknown[] = [];
    return new Promise((resolve, reject) => this.ask({ all, resolve: () => resolve(all), reject }));
  }

  /** The program has left its loop. */
  async leave(): Promise<void> {
    const closed = this.source.close();
    this.end(undefined);
    await closed;
  }

  fail(error: LaunchError): void {
    if (!this.over) this.end({ error }, error);
  }

  closing(): void {
    const { source } = this;
    if (this.outlastsClose || !source.open) return;
    // It may have given its last item already.
    if (!source.isAsync && !source.reading) source.read();
    if (source.open)
      this.ending = {
        error: new LaunchError(
          "closed",
          `the pool was closed before the map of ${this.spec.name} had read all its items`,
        ),
      };
    this.stopReading();
    this.advance();
  }

  took(item: unknown): void {
    const { scheduler, spec, lane } = this;
    const task = new Task(spec, lane, this.place ?? scheduler.nextPlace(), undefined, this.read++);
    if (this.ordered) this.results.push(task);
    scheduler.add(task);
    try {
      this.bytes.items += (task.input = scheduler.packer.pack(item)).weight;
    } catch (cause) {
      scheduler.settle(task, uncopiedError(`item ${task.index} of the map of ${spec.name}`, cause, task.index));
    }
  }

  ranOut(failure?: { error: unknown }): void {
    this.ending = failure;
  }

  readonly advance = (): void => {
    if (this.advancing) return void (this.again = true);
    this.advancing = true;
    do {
      this.again = false;
      this.deliver();
    } while (this.readSome() || this.again);
    this.advancing = false;
  };

  private ask(taker: Taker): void {
    this.takers.push(taker);
    this.advance();
  }

  private settled(task: Task): void {
    this.bytes.items -= (task.input as Parcel | undefined)?.weight ?? 0;
    this.bytes.results += task.weight;
    if (!this.ordered) this.results.push(task);
    if (!task.failure) return;
    this.scheduler.roster.withheld.add(task.failure);
    if (this.request.settled) return;
    // The results before it are still due, so the failure that is thrown does not depend on the ranks' speeds.
    this.stopReading();
    this.scheduler.drop(this.lane, this.ordered ? task.index! : 0);
  }

  private deliver(): void {
    const { takers, results } = this;
    for (let taker = takers.first; taker; taker = takers.first) {
      const task = results.first;
      if (this.over) {
        const { ending } = this;
        this.ending = undefined;
        takers.shift();
        if (ending) taker.reject(ending.error);
        else taker.resolve(DONE);
      } else if (!task?.over) {
        if (this.source.open || this.taken < this.read) return;
        this.end(this.ending);
      } else if (task.failure && !this.request.settled) this.end({ error: this.reveal(task.failure) });
      else if (taker.all) taker.all.push(this.take(task));
      else if (this.scheduler.turns.isDue(this.advance)) return;
      else takers.shift()!.resolve({ done: false, value: this.take(task) });
    }
  }

  private take({ failure, value, weight }: Task): unknown {
    this.results.shift();
    this.taken++;
    this.bytes.results -= weight;
    if (!this.request.settled) return value;
    return failure ? { status: "rejected", reason: this.reveal(failure) } : { status: "fulfilled", value };
  }

  private reveal(failure: LaunchError): LaunchError {
    this.scheduler.roster.withheld.delete(failure);
    return failure;
  }

  /** Returns whether there may be something new to deliver. */
  private readSome(): boolean {
    const { source, scheduler, lane, world, bytes } = this;
    const taker = this.takers.first;
    const least = 2 * world;
    lane.horizon = bytes.results < AHEAD.bytes || taker?.all ? Infinity : this.taken + least;
    const busyAhead = Math.min(AHEAD.batches * world * lane.size, least + 2 * this.taken);
    const ahead = taker?.all ? Infinity : taker ? Math.max(AHEAD.items, busyAhead) : busyAhead;

    const [readBefore, wasOpen] = [this.read, source.open];
    while (source.open && !source.reading && lane.length < world * lane.size && this.read - this.taken < ahead) {
      if (bytes.items >= AHEAD.bytes && lane.first) break;
      if (this.read % this.readsPerLook === 0 && scheduler.turns.isDue(this.advance)) break;
      source.read();
    }
    scheduler.advance();
    return source.open !== wasOpen || this.read > readBefore;
  }

  private stopReading(): void {
    // The failure that stops it says more than one in closing the iterable would.
    this.source.close().catch(() => {});
  }

  /** From now on the takers get `ending`, once, and then nothing. `rejection` is set if the map was cut short. */
  private end(ending: { error: unknown } | undefined, rejection?: LaunchError): void {
    const { scheduler } = this;
    this.over = true;
    this.ending = ending;
    this.results.drain();
    this.stopReading();
    this.stopListening?.();
    scheduler.maps.delete(this);
    scheduler.drop(this.lane, 0, rejection);
    for (const rank of scheduler.roster.ranks) rank?.forget(this.spec.map!.id);
    this.advance();
  }
}
