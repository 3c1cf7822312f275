/** A bound on the plans that a group keeps, as programs repeat their calls. */

const MOST_PLANS = 4096;
const MOST_BYTES = 8 * 1024 * 1024;

/**
 * The plan to drop is chosen by Lehmer's random numbers, with these constants. Dropping the oldest would miss every time
 * in a loop that is a little too long.
 */
const [MULTIPLIER, MODULUS] = [48_271, 2 ** 31 - 1];

export class PlanCache {
  private readonly kept: { home: Map<unknown, unknown>; key: unknown; bytes: number }[] = [];
  private bytes = 0;
  private random = 1;

  /** Puts a plan of so many bytes in `home`, from where it may be taken again to make room. */
  keep<K, P>(home: Map<K, P>, key: K, plan: P, bytes: number): P {
    const { kept } = this;
    while (kept.length > 0 && (kept.length >= MOST_PLANS || this.bytes + bytes > MOST_BYTES)) {
      const at = (this.random = (this.random * MULTIPLIER) % MODULUS) % kept.length;
      const old = kept[at]!;
      old.home.delete(old.key);
      this.bytes -= old.bytes;
      kept[at] = kept.at(-1)!;
      kept.pop();
    }
    kept.push({ home, key, bytes });
    this.bytes += bytes;
    home.set(key, plan);
    return plan;
  }
}
