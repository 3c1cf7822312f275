/** Seeded random numbers, so that every rank, and every later run, draws the same. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** From 0 up to, and not including, 1. */
  next(): number {
    let word = (this.state = (this.state + 0x9e3779b9) | 0);
    word = Math.imul(word ^ (word >>> 16), 0xb504f333);
    word = Math.imul(word ^ (word >>> 15), 0x9e3779b1);
    return ((word ^ (word >>> 16)) >>> 0) / 2 ** 32;
  }

  below(end: number): number {
    return Math.floor(this.next() * end);
  }

  /** From 0 to `most`, with each order of magnitude about as likely as another. */
  size(most: number): number {
    return Math.floor((most + 2) ** this.next()) - 1;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }
}
