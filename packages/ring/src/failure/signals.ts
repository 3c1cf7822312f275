/** The signals of a group's pending calls. A thousand calls may share one, which then has one listener, not a thousand. */
export class Signals {
  private readonly uses = new Map<AbortSignal, number>();
  private readonly listener: (event: Event) => void;

  constructor(aborted: (reason: unknown) => void) {
    this.listener = ({ target }) => aborted((target as AbortSignal).reason);
  }

  /** Returns the function to call when the call is over. */
  listen(signal: AbortSignal): () => void {
    signal.addEventListener("abort", this.listener);
    this.uses.set(signal, (this.uses.get(signal) ?? 0) + 1);
    return () => {
      const left = this.uses.get(signal)! - 1;
      if (left > 0) return void this.uses.set(signal, left);
      this.uses.delete(signal);
      signal.removeEventListener("abort", this.listener);
    };
  }
}
