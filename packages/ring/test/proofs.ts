/** What each pattern of call must leave in each rank's arrays, and the proof that an algorithm does. */

import { WHOLE } from "@silvic/sys/internal";
import { algorithmFor, SEGMENT_BYTES } from "../src/schedules/choice.js";
import { DATA, laidOut, OUT, Planner } from "../src/schedules/schedule.js";
import { cellsOf, checkAllHearFromAll, checkNeighboursFirst, checkNoneEndsWhileRead, run, Symbols } from "./checker.js";

const sum = (counts) => counts.reduce((a, b) => a + b, 0);
const blank = (length) => new Array(length).fill(0);

function cut(values, counts) {
  let at = 0;
  return counts.map((count) => values.slice(at, (at += count)));
}

function folded({ world, counts, ordered, average, compress }, symbols, inputs) {
  const owners = counts.flatMap((count, chunk) => blank(count).fill(chunk));
  const sent = (value) => (compress && world > 1 ? symbols.round(value) : value);
  return owners.map((owner, at) => {
    const order = inputs.map((_, step) => inputs[((ordered ? 0 : owner + 1) + step) % world][at]);
    const value = order.reduce((a, b) => symbols.fold(sent(a), b));
    return sent(average && world > 1 ? symbols.fold(value, symbols.divisor) : value);
  });
}

/** A pattern on lent memory has the contract of the one that it stands in for. */
export function plainPattern(pattern) {
  if (pattern === "synchronize") return "barrier";
  return pattern.replace(/^(?:peer|region|whole|tree)(.)/, (_, letter) => letter.toLowerCase());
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
  if (pattern === "scan") {
    const identity = fresh(task.exclusive ? sum(counts) : 0);
    const prefix = (end) => inputs.slice(0, end).reduce((a, b) => a.map((value, at) => symbols.fold(value, b[at])));
    const data = (rank) => (task.exclusive && rank === 0 ? identity : prefix(rank + Number(!task.exclusive)));
    return each((rank) => ({ input: inputs[rank], data: data(rank), out: identity, given: identity }));
  }
  const result = folded(task, symbols, inputs);
  const chunks = cut(result, counts);
  if (pattern === "reduceScatter") return each((rank) => ({ input: inputs[rank], out: chunks[rank] }));
  return each((rank) => ({
    input: inputs[rank],
    data: pattern === "allreduce" || rank === root ? result : inputs[rank],
    out: [],
  }));
}

/** The schedule of the algorithm that the table chooses, with real segments. */
export function scheduleFor(pattern, task, elementBytes) {
  const plan = new Planner();
  algorithmFor(pattern, task, elementBytes)({ ...task, segment: SEGMENT_BYTES / elementBytes }, plan);
  return plan.schedule;
}

/** Puts each whole block where the contract has it, in DATA or OUT. A scatter's note is of no elements. */
function layOut({ schedule }, pattern, { rank, root, counts, incoming }) {
  const own = [counts[rank]];
  const [given, got] = {
    allgather: [own, counts],
    gather: [own, rank === root ? counts : []],
    scatter: [[...(rank === root ? counts : []), 0], own],
    alltoall: [counts, incoming],
  }[pattern];
  const blocks = [...laidOut(DATA, given), ...laidOut(OUT, got)];
  for (const entry of [...schedule.sends, ...schedule.steps]) {
    for (const side of ["from", "into"]) if (entry[side]?.length === WHOLE) entry[side] = blocks[entry[side].buffer];
  }
}

export function schedulesOf(algorithm, task) {
  const widest = task.matrix?.flat().reduce((a, b) => Math.max(a, b));
  return blank(task.world).map((_, rank) => {
    const own = task.matrix && { counts: task.matrix[rank], incoming: task.matrix.map((row) => row[rank]), widest };
    const plan = new Planner();
    algorithm({ ...task, ...own, rank }, plan);
    if (algorithm.name.startsWith("whole")) layOut(plan, plainPattern(algorithm.name), { ...task, ...own, rank });
    return plan.schedule;
  });
}

/** `opensCall` is false for a schedule that runs only after the ranks have agreed on the call. */
export function prove(name, schedules, task, opensCall) {
  const [symbols, pattern] = [new Symbols(), plainPattern(name)];
  const wanted = contract(pattern, task, symbols);
  const buffers = wanted.map(({ input, out, given = blank(out.length) }, rank) => {
    const cells = [cellsOf(input), cellsOf(given)];
    const start = task.inPlace ? sum(task.counts.slice(0, rank)) : 0;
    if (task.inPlace && pattern === "reduceScatter") cells[1] = cells[0].slice(start, start + out.length);
    if (task.inPlace && pattern === "allgather") cells[1].splice(start, input.length, ...cells[0]);
    if (name.startsWith("peer")) cells.push(cells[Number(task.inPlace && pattern === "allgather")]);
    if (name.startsWith("region")) cells.push(cellsOf(blank(task.world * task.segment)));
    return cells;
  });
  const ranks = run(schedules, buffers, symbols);
  wanted.forEach(({ data, out }, rank) => {
    // In any order, so long as all ranks have the same.
    const fits = ({ value }, right, at) =>
      task.reorder
        ? value === buffers[0][0][at].value && `${symbols.leaves(value)}` === `${symbols.leaves(right)}`
        : value === right;
    const holds = (cells, values) => values === undefined || values.every((value, at) => fits(cells[at], value, at));
    if (!holds(buffers[rank][0], data) || !holds(buffers[rank][1], out))
      throw new Error(`rank ${rank} ends with the wrong values`);
  });
  if (name.startsWith("peer")) checkNoneEndsWhileRead(ranks);
  if (opensCall) checkNeighboursFirst(schedules);
  if (opensCall || pattern === "join") checkAllHearFromAll(ranks);
}
