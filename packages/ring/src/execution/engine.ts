/**
 * The one progress loop of a thread, for all its groups. A hop through the event loop costs more than a small call
 * does, so waiting goes by stages: try, spin, yield the core, turn the event loop, block in `poll`, and only then sleep.
 * However busy it is, the event loop gets a turn every few milliseconds.
 */

import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { type Interest, WRITABLE } from "@silvic/sys";
import type { Network } from "@silvic/sys/internal";

export interface Runnable {
  /** False once it has nothing left to do. */
  readonly busy: boolean;
  /** Whether a rank of its group may be in this thread, and so would be held up by a spin. */
  readonly sharesThread: boolean;
  /** Called when other code may have run since the last `advance`. */
  resume(): void;
  /** Returns whether anything moved. It may wait in place until nothing has for `patience` milliseconds. */
  advance(patience: number): boolean;
  /** Told the time, and whether anything moved since it was last told. */
  clock(now: number, moved: boolean): void;
  interests(): Interest[];
  /** Looks at its deadlines, and returns how long it may be left alone. */
  review(now: number): number;
  /** Ends it, as the engine cannot go on. */
  crash(error: unknown): void;
}

/** The longest that the event loop goes without a turn while calls wait. */
const SLICE_MS = 3;

/** The same for calls that are over at once. After some computing has emptied the caches, a turn costs ten small calls. */
const LONG_SLICE_MS = 10;

/** How long a call may wait in place before it returns its promise. Most calls are over by then. */
const IN_PLACE_MS = 0.2;

/** With nothing moving: spin until the first, and yield the core until the second. Before a sleep, block for the third. */
const [SPIN_MS, YIELD_MS, BLOCK_MS] = [0.05, 0.5, 1];

/**
 * A rank with a core of its own stays awake this long, turning the event loop. Ranks that compute between calls arrive
 * milliseconds apart, and waking one costs them all up to half a millisecond.
 */
const AWAKE_MS = 10;

/** Enough for a caller that is a few `await`s deep. Test libraries fake `process.nextTick`, which would wait for them all. */
const MICROTASKS = 12;

type Pause = "microtasks" | "turn" | "sleep";

const WOKEN = new Error("there is new work");
const ASLEEP = new Error("the engine sleeps");
const engines = new WeakMap<Network, Engine>();

export class Engine {
  /** By which ranks find out that they share a thread. */
  readonly id = randomBytes(8).readBigUInt64LE();
  /** Whether ranks outnumber cores, so that a spin would take time from one that has work. */
  crowded = false;
  /** How long a new call may wait in place: not at all while others have work to do. */
  patience = IN_PLACE_MS;

  private readonly jobs = new Set<Runnable>();
  private running = false;
  private turnedAt: number;
  private turning: Promise<void> | undefined = undefined;
  private reviewedAt = 0;
  private movedAt = 0;
  private sleeping = false;
  private alarm = new AbortController();
  private awake: AbortController | undefined = undefined;

  private constructor(private readonly network: Network) {
    this.turnedAt = network.now();
  }

  static of(network: Network): Engine {
    if (!engines.has(network)) engines.set(network, new Engine(network));
    return engines.get(network)!;
  }

  /** Takes on a job that has just become busy. It moves what it can before this returns, and with `waitsInPlace` waits a little. */
  start(job: Runnable, waitsInPlace: boolean): void {
    const moved = job.advance(waitsInPlace && !job.sharesThread ? this.patience : 0);
    if (!job.busy) return;
    job.clock((this.movedAt = this.network.now()), moved);
    this.jobs.add(job);
    this.patience = 0;
    if (this.running) this.wake();
    else void this.run();
  }

  /** The promise of a call that was over before it returned. If the event loop is due a turn, it gets that first. */
  settled<T>(result: T, now: number): Promise<T> {
    return now - this.turnedAt < LONG_SLICE_MS ? Promise.resolve(result) : this.afterTurn(result);
  }

  /** When the event loop is next due a turn. */
  get turnDue(): number {
    return this.turnedAt + LONG_SLICE_MS;
  }

  /** Aborts when a call has waited for so long that the engine goes to sleep. */
  get untilSleep(): AbortSignal {
    if (!this.awake) setMaxListeners(0, (this.awake = new AbortController()).signal);
    return this.awake.signal;
  }

  /** Something that no socket shows has changed. */
  wake(): void {
    if (!this.sleeping) return;
    this.sleeping = false;
    this.alarm.abort(WOKEN);
    this.alarm = new AbortController();
  }

  /** All who wait for a turn share one, so they go on in order. */
  private afterTurn<T>(result: T): Promise<T> {
    this.turning ??= this.network.turn().then(() => {
      this.turning = undefined;
      this.turnedAt = this.network.now();
    });
    return this.turning.then(() => result);
  }

  private async run(): Promise<void> {
    const { network, jobs } = this;
    this.running = true;
    try {
      for (let pause: Pause = "microtasks"; jobs.size > 0;) {
        // The caller's microtasks go first, as they may be about to make the call that a peer is waiting for.
        for (let hop = 0; pause === "microtasks" && hop < MICROTASKS; hop++) await Promise.resolve();
        if (pause === "turn" || network.now() - this.turnedAt >= SLICE_MS) await this.afterTurn(undefined);
        pause = this.work();
        // Deadlines come after the streams: what a blocked thread has missed may be lying there.
        const patience = pause === "sleep" || this.turnedAt - this.reviewedAt >= SLICE_MS ? this.review() : 0;
        if (pause === "sleep" && jobs.size > 0) await this.sleep(patience);
      }
      this.rest();
    } catch (error) {
      const crashed = [...jobs];
      this.rest();
      for (const job of crashed) job.crash(error);
    }
  }

  private rest(): void {
    this.jobs.clear();
    this.running = this.sleeping = false;
    this.patience = IN_PLACE_MS;
  }

  /** Moves all jobs while it can, and returns why it stopped. */
  private work(): Pause {
    const { network, jobs } = this;
    let now = network.now();
    let sharesThread = false;
    for (const job of jobs) {
      job.clock(now, false);
      job.resume();
      sharesThread ||= job.sharesThread;
    }
    let opening: boolean | undefined;
    for (let finished = false; ;) {
      const awake = now - this.movedAt < (this.crowded ? YIELD_MS : AWAKE_MS);
      const patience = awake && jobs.size === 1 && !sharesThread && !finished ? YIELD_MS : 0;
      let moved = false;
      for (const job of jobs) {
        const headway = job.advance(patience);
        job.clock((now = network.now()), headway);
        moved ||= headway;
        if (!job.busy) finished = jobs.delete(job);
      }
      if (moved) this.movedAt = now;
      if (now - this.turnedAt >= SLICE_MS) return "turn";
      if (moved) continue;
      if (finished || jobs.size === 0) return "microtasks";
      const pause = sharesThread || (opening ??= this.waitsForLink()) ? "sleep" : this.idle(now - this.movedAt);
      if (pause) return pause;
    }
  }

  /** A link opens only as the event loop turns, so a spin would hold it up. A recv may wait long for its sender to dial. */
  private waitsForLink(): boolean {
    const interests = this.interests();
    return (
      interests.every(({ socket }) => !socket) || interests.some(({ socket, events }) => !socket && events === WRITABLE)
    );
  }

  /** Nothing has moved for `quiet` milliseconds. Waits a moment here, or returns how to wait on the event loop. */
  private idle(quiet: number): Pause | undefined {
    const { network, crowded } = this;
    // Where streams move only with the event loop, turning it is the way to spin.
    if (!network.blocking) return !crowded && quiet < YIELD_MS ? "turn" : "sleep";
    if (crowded || quiet >= SPIN_MS) network.blocking.yieldCore();
    if (quiet < YIELD_MS) return undefined;
    if (!crowded && quiet < AWAKE_MS) return "turn";
    if (!network.blocking.block(this.interests(), BLOCK_MS)) return "sleep";
    for (const job of this.jobs) job.clock(network.now(), false);
    return undefined;
  }

  /** Returns how long the jobs may be left alone. */
  private review(): number {
    this.reviewedAt = this.network.now();
    let patience = Infinity;
    for (const job of this.jobs) {
      if (job.busy) patience = Math.min(patience, job.review(this.network.now()));
      if (!job.busy) this.jobs.delete(job);
    }
    return patience;
  }

  private interests(): Interest[] {
    return [...this.jobs].flatMap((job) => job.interests());
  }

  /** It does not count as a turn: a wait that is over at once gives the event loop none. */
  private async sleep(timeout: number): Promise<void> {
    this.awake?.abort(ASLEEP);
    this.awake = undefined;
    this.sleeping = true;
    await this.network.wait(this.interests(), { timeout, signal: this.alarm.signal }).catch((error: unknown) => {
      if (error !== WOKEN) throw error;
    });
    this.sleeping = false;
  }
}
