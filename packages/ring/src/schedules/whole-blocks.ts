/**
 * Whole blocks: each rank sends every other one frame, which has its block for that rank, or nothing. A frame says how
 * long it is, so the ranks swap no lengths first, and one plan serves all of them. In step k a rank sends to the rank k
 * ahead and receives from the rank k behind, so no rank is everyone's target.
 * Cost: one step, with a link to every peer. Chosen for a few ranks.
 *
 * The spans are the stage's blocks: first those that the rank gives, and then those that it gets.
 */

import { WHOLE } from "@silvic/sys/internal";
import { type Algorithm, DATA, type Planner, type Span, span, type Problem, wrap } from "./schedule.js";

type BlocksOf = (peer: number) => number[];

const whole = (block: number): Span => span(block, 0, WHOLE);

function swap({ rank, world }: Problem, plan: Planner, givenTo: BlocksOf, gotFrom: BlocksOf): void {
  const frames = (blocks: number[]): Span[] => (blocks.length > 0 ? blocks.map(whole) : [span(DATA, 0, 0)]);
  // First, as the peers' frames are on their way meanwhile.
  for (const block of gotFrom(rank)) plan.copy(whole(givenTo(rank)[0]!), whole(block));
  for (let distance = 1; distance < world; distance++) {
    const [ahead, behind] = [wrap(rank + distance, world), wrap(rank - distance, world)];
    for (const frame of frames(givenTo(ahead))) plan.send(ahead, frame);
    for (const frame of frames(gotFrom(behind))) plan.receive(behind, frame);
  }
}

export const wholeAllgather: Algorithm = (problem, plan) =>
  swap(
    problem,
    plan,
    () => [0],
    (peer) => [1 + peer],
  );

export const wholeGather: Algorithm = (problem, plan) =>
  swap(
    problem,
    plan,
    (peer) => (peer === problem.root ? [0] : []),
    (peer) => (problem.rank === problem.root ? [1 + peer] : []),
  );

export const wholeAlltoall: Algorithm = (problem, plan) =>
  swap(
    problem,
    plan,
    (peer) => [peer],
    (peer) => [problem.world + peer],
  );

/** Only the root knows the blocks' kind, so it sends a note of that first. The note lies just before the block that is got. */
export const wholeScatter: Algorithm = (problem, plan) => {
  const { rank, world, root } = problem;
  const note = rank === root ? world : 0;
  swap(
    problem,
    plan,
    (peer) => (rank !== root ? [] : peer === root ? [peer] : [note, peer]),
    (peer) => (peer !== root ? [] : rank === root ? [note + 1] : [note, note + 1]),
  );
};
