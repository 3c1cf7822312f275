/**
 * What the pipelined algorithms share: segments that travel round the ring, each folded or copied at every rank and
 * passed on while it is still in cache. An algorithm lists the trips; this turns them into one rank's schedule.
 *
 * Every hop has a notional time. All ranks order their lanes by it, and a hop waits only for earlier ones, so nothing
 * can deadlock however little the links buffer.
 */

import { relayCompressed } from "./compressed-relay.js";
import { part, type Planner, segmentsOf, type Span, type Problem, wrap } from "./schedule.js";

/** Segments under way on each link: enough to keep it busy while one is reduced, few enough to stay in cache. */
const IN_FLIGHT = 2;

export interface Itinerary {
  /** The rank that it starts at, and how many hops it makes from there. */
  from: number;
  hops: number;
  /** On this many hops, the first ones, the receiver folds its own elements in. */
  folds: number;
  /** One more hop, straight to this rank, unless it is there already. */
  finish?: number | undefined;
}

export interface Trip extends Itinerary {
  segment: Span;
  departs: number;
}

/** All chunks at once, each on its own itinerary of at most `longest` hops. Empty ones go too, so that all hear from all. */
export function tripsAbreast(
  chunks: Span[],
  segment: number,
  longest: number,
  itinerary: (chunk: number) => Itinerary,
): Trip[] {
  return chunks.flatMap((chunk, index) =>
    (chunk.length === 0 ? [chunk] : segmentsOf(chunk, segment)).map((segment, wave) => {
      const departs = Math.floor(wave / IN_FLIGHT) * IN_FLIGHT * longest + (wave % IN_FLIGHT);
      return tripOf(itinerary(index), segment, departs);
    }),
  );
}

/** One segment after another. */
export function tripsInFile(chunks: Span[], segment: number, itinerary: (chunk: number) => Itinerary): Trip[] {
  return chunks
    .flatMap((chunk, index) => segmentsOf(chunk, segment).map((segment) => ({ index, segment })))
    .map(({ index, segment }, departs) => tripOf(itinerary(index), segment, departs));
}

/** Spelt out: objects made by a spread are slow to make and to read, and a large world has thousands of trips. */
function tripOf({ from, hops, folds, finish }: Itinerary, segment: Span, departs: number): Trip {
  return { from, hops, folds, finish, segment, departs };
}

export interface RelayOptions {
  /** Leave this rank's own elements as they are, and fold in scratch. */
  preserve?: boolean;
  /** Where a segment that starts here is, if not in its place yet. */
  source?: (segment: Span) => Span;
  /** Where a segment that ends here goes, if not to its place. */
  landing?: (segment: Span) => Span;
}

export interface Hop {
  trip: Trip;
  index: number;
  peer: number;
  sending: boolean;
  last: boolean;
}

export function relay(problem: Problem, plan: Planner, trips: readonly Trip[], options: RelayOptions = {}): void {
  relayHops(problem, plan, hopsOf(problem, trips), options);
}

/** From this rank's hops, in any order. */
export function relayHops(problem: Problem, plan: Planner, hops: Hop[], options: RelayOptions = {}): void {
  // The sort is stable, so hops of one time stay in the order of their trips.
  hops.sort((a, b) => timeOf(a) - timeOf(b));
  if (problem.compress) return relayCompressed(problem, plan, hops, timeOf, options.landing);
  const { preserve, source, landing } = options;
  /** Where each trip's segment is on this rank, the step that put it there, and the last send from its own place. */
  const states = new Map<Trip, { at: Span; ready: number; sent: number; room?: Span }>();
  const freeRooms: { room: Span; after: number }[] = [];

  for (const { trip, index, peer, sending, last } of hops) {
    const { segment } = trip;
    const state = states.get(trip) ?? { at: segment, ready: 0, sent: 0 };
    states.set(trip, state);

    if (sending) {
      if (index === 0 && source) plan.copy((state.at = source(segment)), segment);
      const sent = plan.send(peer, state.at, state.ready);
      if (state.room) freeRooms.push({ room: state.room, after: sent });
      else state.sent = sent;
      continue;
    }

    let after = state.sent;
    state.at = last && landing ? landing(segment) : segment;
    if (preserve) {
      // One is left lying, so that a receive does not wait for the send just before it.
      const free = freeRooms.length > 1 ? freeRooms.shift()! : { room: plan.scratch(problem.segment), after: 0 };
      ({ room: state.room, after } = free);
      state.at = part(free.room, 0, segment.length);
    }
    const folding = index < trip.folds;
    if (folding && state.at === segment) state.ready = plan.receiveAndReduce(peer, segment, after);
    else state.ready = plan.receive(peer, state.at, after);
    if (folding && state.at !== segment) state.ready = plan.reduce(segment, state.at);
    if (problem.average && index === trip.folds - 1) state.ready = plan.divide(state.at);
  }
}

function timeOf({ trip, index }: Hop): number {
  return trip.departs + index * IN_FLIGHT;
}

function hopsOf({ rank, world }: Problem, trips: readonly Trip[]): Hop[] {
  const [next, prev] = [wrap(rank + 1, world), wrap(rank - 1, world)];
  const mine: Hop[] = [];
  for (const trip of trips) {
    const end = wrap(trip.from + trip.hops, world);
    const finish = trip.finish ?? end;
    for (let index = wrap(rank - trip.from, world); index < trip.hops; index += world) {
      mine.push({ trip, index, peer: next, sending: true, last: false });
    }
    for (let index = wrap(prev - trip.from, world); index < trip.hops; index += world) {
      mine.push({ trip, index, peer: prev, sending: false, last: index === trip.hops - 1 && finish === end });
    }
    if (finish !== end && (rank === end || rank === finish)) {
      mine.push({ trip, index: trip.hops, peer: rank === end ? finish : end, sending: rank === end, last: true });
    }
  }
  return mine;
}
