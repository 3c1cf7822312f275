/**
 * A ring of hosts. Chunk c starts on host c + 1 and is folded at every rank of one host before it moves to the next, up
 * to host c. It then goes back through that host's ranks, and once more round the others as a copy.
 * Cost: a pipeline of 2 (world - 1) steps, of which 2 (hosts - 1) cross the network; each host sends
 * 2 (hosts - 1) / hosts of the array, the least possible, however its ranks are numbered.
 * Chosen for large arrays on hosts of several ranks, where any order of folding will do.
 */

import { greetNeighbours } from "./agree.js";
import { type Hop, relayHops } from "./relay.js";
import { type Algorithm, DATA, evenCounts, laidOut, segmentsOf, total, wrap } from "./schedule.js";

export const hostRingAllreduce: Algorithm = (problem, plan) => {
  const { rank, world, hosts = [] } = problem;
  const order = hosts.flat();
  const [place, folds] = [order.indexOf(rank), world - 1];
  const hops: Hop[] = [];
  let first = 0;
  laidOut(DATA, evenCounts(total(problem.counts), hosts.length)).forEach((chunk, host) => {
    const size = hosts[host]!.length;
    const start = (first += size);
    /** The rank that a segment is at after this many hops. */
    const at = (index: number): number =>
      order[
        wrap(start + (index <= folds ? index : index < folds + size ? 2 * folds - index : index - folds - size), world)
      ]!;
    const folding = wrap(place - start, world);
    const stops = new Set([folding, folding >= world - size ? 2 * folds - folding : folds + size + folding]);
    segmentsOf(chunk, problem.segment).forEach((segment, departs) => {
      const trip = { from: at(0), hops: 2 * folds, folds, segment, departs };
      for (const stop of stops) {
        if (stop > 0)
          hops.push({ trip, index: stop - 1, peer: at(stop - 1), sending: false, last: stop === trip.hops });
        if (stop < trip.hops) hops.push({ trip, index: stop, peer: at(stop + 1), sending: true, last: false });
      }
    });
  });
  greetNeighbours(problem, plan);
  relayHops(problem, plan, hops);
};
