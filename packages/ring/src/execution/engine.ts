/**
 * The one progress loop of a thread, for all its groups. A hop through the event loop costs more than a small call
 * does, so waiting goes by stages: try, spin, yield the core, block in `poll`, and only then sleep on the event loop.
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
const RUSH_MS = 0.05;

/** With nothing moving: spin until the first, yield the core until the second, then block for the third. */
const [SPIN_MS, YIELD_MS, BLOCK_MS] = [0.05, 0.5, 1];

/** Tries between looks at the clock, which costs as much as a try. */
const TRIES = 8;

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
    if (now - this.turnedAt < SLICE_MS) this.rush(job, now, rush && this.mayWaitInPlace() && this.jobs.size === 0);
    if (!job.busy) return;
    this.jobs.add(job);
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

  private mayWaitInPlace(): boolean {
    return this.network.inPlace !== undefined && this.ranks <= 1;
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
    // After the caller's microtasks, which may be about to make the call that a peer is waiting for.
    await new Promise((resolve) => process.nextTick(resolve));
    for (let due = network.now() - this.turnedAt >= SLICE_MS; jobs.size > 0;) {
      if (due) {
        await network.turn();
        this.turnedAt = network.now();
      }
      due = this.work();
      let patience = Infinity;
      for (const job of jobs) {
        if (job.busy) patience = Math.min(patience, job.review(network.now()));
        if (!job.busy) jobs.delete(job);
      }
      if (!due && jobs.size > 0) due = await this.sleep(patience);
    }
    this.running = false;
  }

  /** Moves all jobs while it can. Returns true to go on after a turn, and false to sleep. */
  private work(): boolean {
    const { network, jobs } = this;
    let now = network.now();
    let movedAt = now;
    let finished = false;
    for (const job of jobs) {
      job.clock(now, false);
      job.resume();
    }
    for (;;) {
      let moved = false;
      for (const job of jobs) {
        const headway = job.advance();
        job.clock((now = network.now()), headway);
        moved ||= headway;
        if (!job.busy) finished = jobs.delete(job);
      }
      if (moved) movedAt = now;
      // Whoever awaited a finished job may have more to give, and must not wait for a spin to end.
      if (jobs.size === 0 || (!moved && !this.mayWaitInPlace())) return false;
      if (now - this.turnedAt >= SLICE_MS || (!moved && finished)) return true;
      const idle = now - movedAt;
      if (moved || (idle < SPIN_MS && !this.crowded)) continue;
      if (idle < YIELD_MS) network.inPlace!.yieldCore();
      else if (!network.inPlace!.block(this.interests(), BLOCK_MS)) return false;
      else for (const job of jobs) job.clock(network.now(), false);
    }
  }

  private interests(): Interest[] {
    return [...this.jobs].flatMap((job) => job.interests());
  }

  /** Returns whether a turn is due, as a wait that is over at once has not given the event loop one. */
  private async sleep(timeout: number): Promise<boolean> {
    this.sleeping = true;
    await this.network.wait(this.interests(), { timeout, signal: this.alarm.signal }).catch((error: unknown) => {
      if (error !== WOKEN) throw error;
    });
    this.sleeping = false;
    return this.network.now() - this.turnedAt >= SLICE_MS;
  }
}
