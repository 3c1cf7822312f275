/** What waits in a pool: tasks, which need one rank, and calls, which need them all. */

import { Fifo } from "@silvic/ring/internal/host";
import type { LaunchError } from "../error.js";
import type { Batch } from "./batch.js";
import { BATCH_WEIGHT } from "./orders.js";
import type { Parcel } from "./parcel.js";

/** What the tasks of one `map` have in common. A `run` has one to itself. */
export interface TaskSpec {
  readonly name: string;
  readonly retries: number;
  readonly onProgress: ((value: unknown, index?: number) => void) | undefined;
  /** For a `run` that must be a batch by itself, as it has a signal, a timeout or something else of its own. */
  readonly alone?: boolean;
  /** For `run`: what moves with its arguments. */
  transfer?: readonly unknown[] | undefined;
  readonly map?: {
    /** Unique in the pool, and above 0. */
    id: number;
    args: Parcel<readonly unknown[]>;
    /** For each item. */
    timeout: number;
    stopsAtThrow: boolean;
    /** Called when a batch is over, and the ranks have their next. */
    advance(): void;
  };
  /** Called once for each task, unless it is dropped. */
  settled(task: Task): void;
}

export class Task {
  /** Once this is true, `failure` or `value` is its outcome for good. */
  over = false;
  failure: LaunchError | undefined = undefined;
  value: unknown = undefined;
  /** About how many bytes `value` takes. */
  weight = 0;
  /** For a run: the batch that has it, while a rank does. */
  batch: Batch | undefined = undefined;
  /** How many ranks were lost in it. */
  losses = 0;

  constructor(
    readonly spec: TaskSpec,
    readonly lane: Lane,
    /** Where it stands among the pool's calls. */
    readonly place: number,
    /** Its item or its arguments. A function packs them when a rank is free. */
    public input: Parcel | (() => Parcel) | undefined,
    /** Its place in a map. */
    readonly index?: number,
  ) {}

  /** As in "in resize, on item 7". */
  get doing(): string {
    return `in ${this.spec.name}${this.index === undefined ? "" : `, on item ${this.index}`}`;
  }
}

export interface PoolCall {
  readonly name: string;
  /** Gives the arguments, which are then sent before any other code runs. */
  readonly pack: () => Parcel<readonly unknown[]>;
  readonly onProgress: ((value: unknown, rank: number) => void) | undefined;
  readonly timeout: number;
  /** When it times out, on the pool's clock. */
  end: number;
  /** Set while the ranks have an order for it. */
  interrupt?: ((error: LaunchError) => void) | undefined;
}

/** The share of its time limit that a batch should take: enough that its round trip costs a few per cent. */
const SHARE_OF_LIMIT = 1 / 2;

/** Larger batches save nothing more, and a map reads several batches ahead. */
const LARGEST_BATCH = 2048;

/** A batch is at most this many times the last, as a few quick items say little about the next. */
const GROWTH = 4;

/** The waiting tasks of one map, or of all runs. Lanes take turns, so a long map holds up no `run`. */
export class Lane {
  /** How many tasks a batch should have. */
  size = 1;
  /** Tasks from this index on are held back, as too many results wait to be taken. */
  horizon = Infinity;
  /** The function that `size` was measured for. */
  private paced: string | undefined = undefined;
  /** Tasks that are over stay until they come to the front. */
  private readonly tasks = new Fifo<Task>();

  get length(): number {
    return this.first ? this.tasks.length : 0;
  }

  get first(): Task | undefined {
    while (this.tasks.first?.over) this.tasks.shift();
    return this.tasks.first;
  }

  push(task: Task): void {
    this.tasks.push(task);
  }

  /** Puts tasks back where they were. */
  restore(tasks: readonly Task[]): void {
    const all = [...tasks, ...this.tasks.drain()].sort((a, b) => a.place - b.place || a.index! - b.index!);
    for (const task of all) {
      task.batch = undefined;
      this.tasks.push(task);
    }
  }

  list(): Task[] {
    return Array.from({ length: this.length }, (_, at) => this.tasks.at(at)!);
  }

  /** A batch of tasks that stand before `place`. `free` ranks are to share what waits. */
  take(place: number, free: number): Task[] {
    const size = Math.min(this.size, Math.ceil(this.length / free));
    const joins = ({ spec }: Task): boolean => !spec.alone && spec.name === this.paced;
    const batch = [this.tasks.shift()!];
    if (!joins(batch[0]!)) return batch;
    let weight = (batch[0]!.input as Parcel).weight;
    for (let task = this.first; task && task.place < place && joins(task); task = this.first) {
      if (batch.length >= size || (weight += (task.input as Parcel).weight) > BATCH_WEIGHT) break;
      batch.push(this.tasks.shift()!);
    }
    return batch;
  }

  /** Sizes the next batch by one in which `count` tasks took so long, and gave results of that weight. */
  pace(name: string, count: number, milliseconds: number, weight: number, limit: number): void {
    if (name !== this.paced) [this.paced, this.size] = [name, 1];
    const fitting = count * Math.min((SHARE_OF_LIMIT * limit) / milliseconds, BATCH_WEIGHT / weight);
    this.size = Math.max(1, Math.min(Math.floor(fitting), Math.max(this.size, GROWTH * count), LARGEST_BATCH));
  }
}
