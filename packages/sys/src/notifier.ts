/** Lets one piece of code wait until another has changed something. */
export class Notifier {
  private waiting: { promise: Promise<void>; resolve: () => void } | undefined;

  next(): Promise<void> {
    if (!this.waiting) {
      let resolve!: () => void;
      this.waiting = { promise: new Promise((settle) => (resolve = settle)), resolve };
    }
    return this.waiting.promise;
  }

  notify(): void {
    this.waiting?.resolve();
    this.waiting = undefined;
  }
}
