/**
 * Allreduce through one region of memory, of which each rank of a host has a part that all can read. In each round a
 * rank lays out a piece of each other rank's chunk; folds a piece of its own from all parts and lays that out; and
 * collects the others' results. Inputs and results have a buffer each, and while one is read the other is written.
 * Cost: two steps a round whatever the world, where a ring of pairs has 2 (world - 1).
 * Chosen for all but the smallest and the largest arrays on a few ranks of one host.
 */

import { synchronize } from "./agree.js";
import { folder } from "./peer-arrays.js";
import { type Algorithm, DATA, laidOut, part, PEERS, type Span, span } from "./schedule.js";

/** A piece is this share of a segment. A rank's part holds one for each rank; its own is for its result. */
export const REGION_PIECE = 1 / 4;

export const regionAllreduce: Algorithm = (problem, plan) => {
  const { rank, counts } = problem;
  const most = Math.ceil(REGION_PIECE * problem.segment);
  const [chunks, fold] = [laidOut(DATA, counts), folder(problem, plan)];
  for (let done = 0; done === 0 || done < Math.max(...counts); done += most) {
    const pieces = chunks.map((chunk) =>
      part(chunk, Math.min(done, chunk.length), Math.max(0, Math.min(most, chunk.length - done))),
    );
    const slot = (holder: number, chunk: number): Span => span(PEERS + holder, chunk * most, pieces[chunk]!.length);
    pieces.forEach((piece, chunk) => chunk !== rank && plan.copy(piece, slot(rank, chunk)));
    synchronize(problem, plan);
    fold(rank, pieces[rank]!, pieces[rank]!, (other) => slot(other, rank));
    plan.copy(pieces[rank]!, slot(rank, rank));
    synchronize(problem, plan);
    pieces.forEach((piece, chunk) => chunk !== rank && plan.copy(slot(chunk, chunk), piece));
  }
};
