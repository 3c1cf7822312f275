/** Asking all ranks where they are, for one stalled call, and reaching those whose answers cannot come round the ring. */

import type { PendingCalls } from "../execution/pending.js";
import type { Mesh } from "../links/mesh.js";
import type { Status } from "../protocol/notice.js";
import { wrap } from "../schedules/schedule.js";
import type { Evidence } from "./blame.js";
import type { Control } from "./control.js";

/**
 * Waiting for others is counted in ticks, each worth at most two. Time for which this thread was blocked then does not
 * count, as the answers may have been lying unread all along.
 */
export const TICK_MS = 25;

/** Ranks that have not answered by then are dialled, as a silent rank may stand between. */
const DIAL_MS = 150;

/**
 * A rank dials one in the first tick, and this many times more in each one after. When all ranks ask, each starts
 * elsewhere and passes on what it hears, so the first few are enough.
 */
const DIAL_GROWTH = 4;

export interface Asker {
  readonly rank: number;
  readonly world: number;
  readonly mesh: Mesh;
  readonly control: Control;
  status(round: number): Status;
}

export class Inquiry {
  /** Milliseconds, in ticks, for which the answers have been awaited. */
  age = 0;
  private readonly round: number;
  private readonly movedAt: number;

  constructor(
    private readonly group: Asker,
    private readonly queue: PendingCalls,
    now: number,
  ) {
    const { control, mesh } = group;
    // Ranks that wait together ask together, so a round that has only just begun serves this one too. But notices can lag
    // behind data, so a round that was heard of early in this stall may tell of the time before it.
    if (control.roundBeganAt <= Math.max((queue.movedAt + now) / 2, now - DIAL_MS)) {
      control.beginRound();
      mesh.refused.clear();
    }
    this.round = control.round;
    this.movedAt = queue.movedAt;
  }

  /** What is known so far. `ringWhole` is false where neighbours may have no connection. */
  evidence(ringWhole: boolean): Evidence {
    const { rank: asker, world, control, mesh } = this.group;
    const ranks = Array.from({ length: world }, (_, rank) => {
      const status = rank === asker ? this.group.status(this.round) : control.statuses.get(rank);
      // An answer shows where a rank was during the stall, even if it has left since.
      if (status && status.round >= this.round) return status;
      // One that no longer listens has left too, though its goodbye got no further than stopped or departed ranks.
      return control.goodbyes.has(rank) || mesh.hasLeft(rank) ? "left" : "silent";
    });
    if (this.age >= DIAL_MS) this.dialSilent(ranks, ringWhole);
    return { ranks, asker, partner: this.queue.partner, moving: this.queue.movedAt !== this.movedAt };
  }

  private dialSilent(ranks: Evidence["ranks"], ringWhole: boolean): void {
    const { rank, world, control, mesh } = this.group;
    // The first silent rank each way round would have been heard, so one rank that computes costs no connection.
    const inEarshot = (ringWhole ? [1, -1] : []).map((step) => {
      let peer = wrap(rank + step, world);
      while (peer !== rank && typeof ranks[peer] === "object" && !control.goodbyes.has(peer))
        peer = wrap(peer + step, world);
      return peer;
    });
    const silent = [...ranks.keys()].filter((peer) => ranks[peer] === "silent" && !inEarshot.includes(peer));
    const count = Math.min(silent.length, DIAL_GROWTH ** Math.floor((this.age - DIAL_MS) / TICK_MS));
    for (let step = 0; step < count; step++) mesh.watch(silent[(rank + step) % silent.length]!);
  }
}
