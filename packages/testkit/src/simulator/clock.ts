/** Fake time. It moves to the next event only when every promise that can settle has. */

export class Clock {
  now = 0;
  /** By time, in whole tenths of a millisecond; those of one time run in the order in which they were set. */
  private readonly events = new Map<number, Set<() => void>>();
  /** The keys of `events`, latest first. */
  private readonly times: number[] = [];

  /** Returns the function that calls it off. */
  after(milliseconds: number, event: () => void): () => void {
    const time = Math.round(this.now * 10) + Math.max(1, Math.ceil(milliseconds * 10));
    let batch = this.events.get(time);
    if (!batch) {
      this.events.set(time, (batch = new Set()));
      this.times.splice(this.times.findLastIndex((other) => other > time) + 1, 0, time);
    }
    batch.add(event);
    return () => batch.delete(event);
  }

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => this.after(milliseconds, resolve));
  }

  /** Returns false if nothing more can happen, or `limit` comes, before `done` says so. */
  async runUntil(done: () => boolean, limit: number): Promise<boolean> {
    for (;;) {
      await new Promise((resolve) => setImmediate(resolve));
      if (done()) return true;
      let batch;
      do {
        const time = this.times.pop();
        if (time === undefined || time / 10 > limit) return false;
        batch = this.events.get(time)!;
        this.events.delete(time);
        this.now = time / 10;
      } while (batch.size === 0);
      for (const event of batch) event();
    }
  }
}
