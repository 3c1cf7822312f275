/**
 * Collectives on arrays that all ranks can read, as PEERS. They follow a first schedule in which the ranks have agreed
 * on the call, and so all arrays are ready. A rank writes only its own, and none ends while another still reads.
 * Cost: no byte is copied on its way, and the ranks synchronize once or, in an allreduce, twice.
 */

import { synchronize } from "./agree.js";
import {
  type Algorithm,
  DATA,
  laidOut,
  OUT,
  part,
  PEERS,
  type Planner,
  segmentsOf,
  type Span,
  span,
  type Problem,
  total,
  wrap,
} from "./schedule.js";

/** With this share of a segment at a time, what is being folded into stays in the nearest caches. */
const TILE = 1 / 4;

/**
 * Returns a function that folds a span of DATA, which lies in `chunk`, over all ranks in the promised order. `sourceOf`
 * says where another rank's elements are. The result goes to `target`, which may be the span itself.
 */
export function folder(
  problem: Problem,
  plan: Planner,
): (chunk: number, own: Span, target: Span, sourceOf: (rank: number) => Span) => void {
  const { rank, world, ordered, average } = problem;
  const most = Math.ceil(TILE * problem.segment);
  let tile: Span | undefined;
  return (chunk, own, target, sourceOf) => {
    const order = Array.from({ length: world }, (_, step) => (ordered ? step : wrap(chunk + 1 + step, world)));
    const inPlace = target === own;
    // A fold of two is the same either way round, so a rank that comes first or second can fold into its own elements.
    const early = inPlace && order.indexOf(rank) < 2;
    for (const { start, length } of segmentsOf(
      span(DATA, 0, own.length),
      early && !average && world === 2 ? own.length || 1 : most,
    )) {
      const [mine, result] = [part(own, start, length), part(target, start, length)];
      const sources = order.map((other) => (other === rank ? mine : part(sourceOf(other), start, length)));
      const into = inPlace && !early ? part((tile ??= plan.scratch(most)), 0, length) : result;
      if (!early) plan.copy(sources.shift()!, into);
      const ownIsLast = into !== result && sources.at(-1) === mine;
      for (const source of sources) if (source !== mine || !(early || ownIsLast)) plan.reduce(source, into);
      if (into !== result) plan[ownIsLast ? "reduce" : "copy"](into, result);
      if (average) plan.divide(result);
    }
  };
}

const onRank = (rank: number, { start, length }: Span): Span => span(PEERS + rank, start, length);

function foldChunk(problem: Problem, fold: ReturnType<typeof folder>, chunk: number, target?: Span): void {
  const own = laidOut(DATA, problem.counts)[chunk]!;
  fold(chunk, own, target ?? own, (other) => onRank(other, own));
}

/** The others in turn, from the next one on, so that no rank is everyone's first. */
function othersOf({ rank, world }: Problem): number[] {
  return Array.from({ length: world - 1 }, (_, step) => wrap(rank + 1 + step, world));
}

export const peerAllreduce: Algorithm = (problem, plan) => {
  const chunks = laidOut(DATA, problem.counts);
  foldChunk(problem, folder(problem, plan), problem.rank);
  synchronize(problem, plan);
  for (const other of othersOf(problem)) plan.copy(onRank(other, chunks[other]!), chunks[other]!);
  synchronize(problem, plan);
};

export const peerReduceScatter: Algorithm = (problem, plan) => {
  foldChunk(
    problem,
    folder(problem, plan),
    problem.rank,
    problem.inPlace ? undefined : span(OUT, 0, problem.counts[problem.rank]!),
  );
  synchronize(problem, plan);
};

export const peerReduce: Algorithm = (problem, plan) => {
  const fold = folder(problem, plan);
  if (problem.rank === problem.root) problem.counts.forEach((_, chunk) => foldChunk(problem, fold, chunk));
  synchronize(problem, plan);
};

export const peerBroadcast: Algorithm = (problem, plan) => {
  const whole = span(DATA, 0, total(problem.counts));
  if (problem.rank !== problem.root) plan.copy(onRank(problem.root, whole), whole);
  synchronize(problem, plan);
};

/** In place, what the others can read of a rank is its OUT. */
export const peerAllgather: Algorithm = (problem, plan) => {
  const { rank, inPlace } = problem;
  const chunks = laidOut(OUT, problem.counts);
  if (!inPlace) plan.copy(span(DATA, 0, chunks[rank]!.length), chunks[rank]!);
  for (const other of othersOf(problem)) {
    const chunk = chunks[other]!;
    plan.copy(span(PEERS + other, inPlace ? chunk.start : 0, chunk.length), chunk);
  }
  synchronize(problem, plan);
};
