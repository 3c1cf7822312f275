/**
 * A relay whose segments travel as 16-bit floats. A rank folds in float32 and rounds once, as it passes a segment on.
 * The rank that finishes a segment keeps the rounded value, which is what all others get.
 */

import type { Hop, Trip } from "./relay.js";
import { part, type Planner, type Span, type Problem } from "./schedule.js";

interface Room {
  whole: Span;
  /** The send that last read it, and that hop's time. */
  sent: number;
  time: number;
}

export function relayCompressed(
  { average }: Problem,
  plan: Planner,
  hops: Hop[],
  timeOf: (hop: Hop) => number,
  landing = (segment: Span): Span => segment,
): void {
  const longest = hops.reduce((most, { trip }) => Math.max(most, trip.segment.length), 0);
  const tile = plan.scratch(longest);
  const [free, arrivals]: [Room[], Span] = [[], plan.wire(longest)];
  /** The finished segments that wait to be passed on, and the step that brought each. */
  const passing = new Map<Trip, { room: Room; ready: number }>();
  // A room whose send is of this time or the one before would make this rank wait for its peer's pace.
  const roomAt = (time: number): Room =>
    free[0] && free[0].time < time - 1 ? free.shift()! : { whole: plan.wire(longest), sent: 0, time };

  // A send has to be rounded first, which must not wait behind a receive of the same time.
  hops.sort((a, b) => timeOf(a) - timeOf(b) || Number(b.sending) - Number(a.sending));
  for (const hop of hops) {
    const { trip, index, peer, sending, last } = hop;
    const time = timeOf(hop);
    const { segment, folds } = trip;
    const fitted = (whole: Span): Span => part(whole, 0, segment.length);
    if (sending) {
      const { room = roomAt(time), ready = plan.narrow(segment, fitted(room.whole), room.sent) } =
        passing.get(trip) ?? {};
      free.push({
        whole: room.whole,
        sent: plan.send(peer, fitted(room.whole), segment.length > 0 || index > 0 ? ready : 0),
        time,
      });
      if (index === folds) plan.widen(fitted(room.whole), segment);
    } else if (index < folds) {
      plan.receive(peer, fitted(arrivals));
      plan.widen(fitted(arrivals), fitted(tile));
      plan.reduce(fitted(tile), segment);
      if (average && index === folds - 1) plan.divide(segment);
      if (!last) continue;
      plan.narrow(segment, fitted(arrivals), 0);
      plan.widen(fitted(arrivals), landing(segment));
    } else {
      const room = last ? { whole: arrivals, sent: 0, time } : roomAt(time);
      passing.set(trip, { room, ready: plan.receive(peer, fitted(room.whole), room.sent) });
      plan.widen(fitted(room.whole), last ? landing(segment) : segment);
    }
  }
}
