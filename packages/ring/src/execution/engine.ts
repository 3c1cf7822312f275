/**
 * The one progress loop of a thread, for all its groups. A hop through the event loop costs more than a small call
 * does, so waiting goes by stages: try, spin, yield the core, turn the event loop, block in `poll`, and only then sleep.
 * However busy it is, the event loop gets a turn every few milliseconds.
 */

import type { Interest } from "@silvic/sys";
import type { Network } from "@silvic/sys/internal";

export interface Job {
  /** False once it has nothing left to do. */
  readonly busy: boolean;
  /** Called when other code may have run since the last `advance`. */
  resume(): void;
  /** Returns whether anything moved. */
  advance(): boolean;
  /** Told the time, and whether anything moved since it was last told. */
  clock(now: number, moved: boolean): void;
  interests(): Interest[];
  /** Looks at its deadlines, and returns how long it may be left alone. */
  review(now: number): number;
}

/** The longest that the event loop goes without a turn. */
const SLICE_MS = 3;

/** How long a call may work and spin before it returns its promise. Most small calls are over by then. */
const RUSH_MS = 0.2;

/** With nothing moving: spin until the first, and yield the core until the second. Before a sleep, block for the third. */
const [SPIN_MS, YIELD_MS, BLOCK_MS] = [0.05, 0.5, 1];

/**
 * A rank with a core of its own stays awake this long, turning the event loop. Ranks that compute between calls arrive
 * milliseconds apart, and waking one costs them all up to half a millisecond.
 */
const AWAKE_MS = 10;

/** Tries between looks at the clock, which costs as much as a try. */
const TRIES = 8;

type Pause = "microtasks" | "turn" | "sleep";

const WOKEN = new Error("there is new work");
const engines = new WeakMap<Network, Engine>();

export class Engine {
  /** Ranks in this thread. If there are several, the peer that a spin would wait for may be one of them. */
  ranks = 0;
  /** Whether ranks outnumber cores, so that a spin would take time from one that has work. */
  crowded = false;

  private readonly jobs = new Set<Job>();
  private running = false;
  private turnedAt: number;
  private reviewedAt = 0;
  private movedAt = 0;
  private sleeping = false;
  private alarm = new AbortController();

  private constructor(private readonly network: Network) {
    this.turnedAt = network.now();
  }

  static of(network: Network): Engine {
    if (!engines.has(network)) engines.set(network, new Engine(network));
    return engines.get(network)!;
  }

  /** Takes on a job that has just become busy. With `rush`, it may be over when this returns. */
  start(job: Job, now: number, rush: boolean): void {
    const spin = rush && this.network.inPlace !== undefined && this.ranks <= 1 && this.jobs.size === 0;
    if (now - this.turnedAt < SLICE_MS) this.rush(job, now, spin);
    if (!job.busy) return;
    this.jobs.add(job);
    this.movedAt = now;
    if (this.running) this.wake();
    else void this.run();
  }

  /** Something that no socket shows has changed. */
  wake(): void {
    if (!this.sleeping) return;
    this.sleeping = false;
    this.alarm.abort(WOKEN);
    this.alarm = new AbortController();
  }

  private rush(job: Job, start: number, spin: boolean): void {
    let moved = job.advance();
    while (spin && job.busy) {
      for (let tries = 0; tries < TRIES; tries++) {
        if (this.crowded) this.network.inPlace!.yieldCore();
        const headway = job.advance();
        if (!job.busy) return;
        moved ||= headway;
        if (headway) break;
      }
      const now = this.network.now();
      job.clock(now, moved);
      if (now - start > RUSH_MS) return;
      moved = false;
    }
  }

  private async run(): Promise<void> {
    const { network, jobs } = this;
    this.running = true;
    for (let pause: Pause = "microtasks"; jobs.size > 0;) {
      // The caller's microtasks go first, as they may be about to make the call that a peer is waiting for.
      if (pause === "microtasks") await new Promise((resolve) => process.nextTick(resolve));
      if (pause === "turn" || network.now() - this.turnedAt >= SLICE_MS) {
        await network.turn();
        this.turnedAt = network.now();
      }
      pause = this.work();
      // Deadlines come after the streams: what a blocked thread has missed may be lying there.
      const patience = pause === "sleep" || this.turnedAt - this.reviewedAt >= SLICE_MS ? this.review() : 0;
      if (pause === "sleep" && jobs.size > 0) await this.sleep(patience);
    }
    this.running = false;
  }

  /** Moves all jobs while it can, and returns why it stopped. */
  private work(): Pause {
    const { network, jobs } = this;
    let now = network.now();
    for (const job of jobs) {
      job.clock(now, false);
      job.resume();
    }
    for (let finished = false; ;) {
      let moved = false;
      for (const job of jobs) {
        const headway = job.advance();
        job.clock((now = network.now()), headway);
        moved ||= headway;
        if (!job.busy) finished = jobs.delete(job);
      }
      if (moved) this.movedAt = now;
      if (now - this.turnedAt >= SLICE_MS) return "turn";
      if (moved) continue;
      const pause = finished || jobs.size === 0 ? "microtasks" : this.idle(now - this.movedAt);
      if (pause) return pause;
    }
  }

  /** Nothing has moved for `quiet` milliseconds. Waits a moment here, or returns how to wait on the event loop. */
  private idle(quiet: number): Pause | undefined {
    const { network, crowded } = this;
    if (this.ranks > 1) return "sleep";
    // Where streams move only with the event loop, turning it is the way to spin.
    if (!network.inPlace) return !crowded && quiet < YIELD_MS ? "turn" : "sleep";
    if (crowded || quiet >= SPIN_MS) network.inPlace.yieldCore();
    if (quiet < YIELD_MS) return undefined;
    if (!crowded && quiet < AWAKE_MS) return "turn";
    if (!network.inPlace.block(this.interests(), BLOCK_MS)) return "sleep";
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
    this.sleeping = true;
    await this.network.wait(this.interests(), { timeout, signal: this.alarm.signal }).catch((error: unknown) => {
      if (error !== WOKEN) throw error;
    });
    this.sleeping = false;
  }
}
