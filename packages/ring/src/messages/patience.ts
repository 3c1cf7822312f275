/**
 * Whether a recv may wait in place before it returns. That is the quickest way to its message, unless the message depends
 * on what the program does next, such as a send. Such recvs wait in vain every time, so a few in a row end the waiting.
 */

const [MISSES_IN_A_ROW, RECVS_WITHOUT_PATIENCE] = [3, 32];

export class Patience {
  private misses = 0;
  private withheld = 0;

  allows(): boolean {
    if (this.withheld === 0) return true;
    this.withheld--;
    return false;
  }

  /** For a recv that has waited in place. */
  note(came: boolean): void {
    if (came) this.misses = 0;
    else if (++this.misses >= MISSES_IN_A_ROW) this.withheld = RECVS_WITHOUT_PATIENCE;
  }
}
