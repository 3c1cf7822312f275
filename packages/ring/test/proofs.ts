/** What each pattern of call must leave in each rank's arrays, and the proof that an algorithm does. */

import { Planner } from "../src/schedules/schedule.js";
import { cellsOf, checkAllHearFromAll, checkNeighboursFirst, run, Symbols } from "./checker.js";

const sum = (counts) => counts.reduce((a, b) => a + b, 0);
const blank = (length) => new Array(length).fill(0);

function cut(values, counts) {
  let at = 0;
  return counts.map((count) => values.slice(at, (at += count)));
}

function folded({ world, counts, ordered, average }, symbols, inputs) {
  const owners = counts.flatMap((count, chunk) => blank(count).fill(chunk));
  return owners.map((owner, at) => {
    const order = inputs.map((_, step) => inputs[((ordered ? 0 : owner + 1) + step) % world][at]);
    const value = order.reduce((a, b) => symbols.fold(a, b));
    return average && world > 1 ? symbols.fold(value, symbols.divisor) : value;
  });
}

/** For each rank: its input, and what DATA and OUT must hold at the end. DATA left out is scratch. */
function contract(pattern, task, symbols) {
  const { world, counts, root, matrix } = task;
  const each = (make) => Array.from({ length: world }, (_, rank) => make(rank));
  const fresh = (length) => blank(length).map(() => symbols.fresh());
  const keeping = (inputs, out) => each((rank) => ({ input: inputs[rank], data: inputs[rank], out: out(rank) }));

  if (pattern === "alltoall") {
    const inputs = matrix.map((row) => fresh(sum(row)));
    const blocks = inputs.map((input, rank) => cut(input, matrix[rank]));
    return keeping(inputs, (rank) => blocks.flatMap((row) => row[rank]));
  }
  if (pattern === "scatter") {
    const inputs = each((rank) => fresh(rank === root ? sum(counts) : 0));
    const blocks = cut(inputs[root], counts);
    return keeping(inputs, (rank) => blocks[rank]);
  }
  if (["allgather", "gather", "join"].includes(pattern)) {
    const inputs = counts.map(fresh);
    const all = inputs.flat();
    return keeping(inputs, (rank) => (pattern !== "gather" || rank === root ? all : []));
  }
  const inputs = each(() => fresh(sum(counts)));
  if (pattern === "broadcast" || pattern === "barrier")
    return each((rank) => ({ input: inputs[rank], data: inputs[root], out: [] }));
  const result = folded(task, symbols, inputs);
  const chunks = cut(result, counts);
  if (pattern === "reduceScatter") return each((rank) => ({ input: inputs[rank], out: chunks[rank] }));
  return each((rank) => ({
    input: inputs[rank],
    data: pattern === "allreduce" || rank === root ? result : inputs[rank],
    out: [],
  }));
}

export function schedulesOf(algorithm, task) {
  const widest = task.matrix?.flat().reduce((a, b) => Math.max(a, b));
  return blank(task.world).map((_, rank) => {
    const own = task.matrix && { counts: task.matrix[rank], incoming: task.matrix.map((row) => row[rank]), widest };
    const plan = new Planner();
    algorithm({ ...task, ...own, rank }, plan);
    return plan.schedule;
  });
}

/** `opensCall` is false for a schedule that runs only after the ranks have agreed on the call. */
export function prove(pattern, schedules, task, opensCall) {
  const symbols = new Symbols();
  const wanted = contract(pattern, task, symbols);
  const buffers = wanted.map(({ input, out }, rank) => {
    const cells = [cellsOf(input), cellsOf(blank(out.length))];
    const start = task.inPlace ? sum(task.counts.slice(0, rank)) : 0;
    if (task.inPlace && pattern === "reduceScatter") cells[1] = cells[0].slice(start, start + out.length);
    if (task.inPlace && pattern === "allgather") cells[1].splice(start, input.length, ...cells[0]);
    return cells;
  });
  const ranks = run(schedules, buffers, symbols);
  wanted.forEach(({ data, out }, rank) => {
    const holds = (cells, values) => values === undefined || values.every((value, at) => cells[at].value === value);
    if (!holds(buffers[rank][0], data) || !holds(buffers[rank][1], out))
      throw new Error(`rank ${rank} ends with the wrong values`);
  });
  if (opensCall) checkNeighboursFirst(schedules);
  if (opensCall || pattern === "join") checkAllHearFromAll(ranks);
}
