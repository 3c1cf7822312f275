/**
 * Recursive halving. Each host's ranks first fold into one of them, by a binomial tree. Those pair off, round by round:
 * while their part is long each keeps one half of it, and once it is short they swap it whole. Then all goes back.
 * Cost: log2 hosts steps across the network for a short array, and up to twice that, with the ring's bytes, for a longer.
 * Where the hosts are no power of two, the extra ones cost two more steps of the whole array.
 * Chosen for small and middle sizes, where any order of folding will do.
 */

import { greetNeighbours } from "./agree.js";
import { type Algorithm, DATA, part, type Planner, type Span, span, type Problem, total } from "./schedule.js";

/** A part of up to this share of a segment is swapped whole: its bytes cost less than one more step. */
const SWAPPED = 1 / 4;

export const halvingAllreduce: Algorithm = (problem, plan) => {
  const { rank, world, hosts } = problem;
  const whole = span(DATA, 0, total(problem.counts));
  const [host, count] = hosts ? [hosts.findIndex((ranks) => ranks.includes(rank)), hosts.length] : [rank, world];
  const leaderOf = (other: number): number => hosts?.[other]![0] ?? other;
  const own = hosts?.[host] ?? [rank];
  const [place, pairing] = [own.indexOf(rank), 2 ** Math.floor(Math.log2(count))];

  const children: number[] = [];
  let bit = 1;
  for (; bit < own.length && (place & bit) === 0; bit *= 2)
    if (place + bit < own.length) children.push(own[place + bit]!);
  if (place === 0 && host + pairing < count) children.push(leaderOf(host + pairing));
  const parent = place > 0 ? own[place - bit] : host >= pairing ? leaderOf(host - pairing) : undefined;

  greetNeighbours(problem, plan);
  let ready = 0;
  for (const child of children) ready = plan.receiveAndReduce(child, whole);
  if (parent !== undefined) ready = plan.receive(parent, whole, plan.send(parent, whole, ready));
  else {
    const partners = Array.from({ length: Math.log2(pairing) }, (_, round) => leaderOf(host ^ (1 << round)));
    ready = pairOff(problem, plan, partners, whole, ready);
  }
  for (const child of children.reverse()) plan.send(child, whole, ready);
};

/** Returns the step after which `piece` is finished. */
function pairOff(problem: Problem, plan: Planner, [partner, ...later]: number[], piece: Span, ready: number): number {
  if (partner === undefined) return problem.average ? plan.divide(piece) : ready;
  if (piece.length <= SWAPPED * problem.segment)
    return pairOff(problem, plan, later, piece, plan.trailAndReduce(partner, piece, plan.send(partner, piece, ready)));
  const half = Math.floor(piece.length / 2);
  const halves = [part(piece, 0, half), part(piece, half, piece.length - half)];
  const [kept, given] = (problem.rank < partner ? halves : halves.reverse()) as [Span, Span];
  const sent = plan.send(partner, given, ready);
  plan.send(partner, kept, pairOff(problem, plan, later, kept, plan.receiveAndReduce(partner, kept)));
  return plan.receive(partner, given, sent);
}
