// Conjugate gradients solves A x = b, where A is a sparse matrix: here Poisson's equation on a square grid, with b = 1.
// Each rank has some of the rows. A row may refer to any column, so the ranks share the whole direction at each step.
//
//   npx silvic run -n 4 conjugate-gradients.js --size 300

import { parseArgs } from "node:util";
import { join } from "silvic";

const { values: flags } = parseArgs({ options: { size: { type: "string", default: "300" } } });
const size = Number(flags.size);
const unknowns = size * size;
const TOLERANCE = 1e-8;

const group = await join();
const { start, end } = group.shard(unknowns);
const matrix = poissonRows(start, end);

// Each rank's part of the direction is a view of the whole, so the parts arrive where the product needs them.
const wholeDirection = new Float64Array(unknowns);
const shards = await group.allgatherObject({ start, end });
const parts = shards.map((shard) => wholeDirection.subarray(shard.start, shard.end));

const [x, product] = [new Float64Array(end - start), new Float64Array(end - start)];
const [residual, direction] = [new Float64Array(end - start).fill(1), parts[group.rank].fill(1)];
let squares = await group.allreduce(dot(residual, residual));
const goal = TOLERANCE * TOLERANCE * squares;

let steps = 0;
for (; squares > goal; steps++) {
  await group.allgatherv(direction, { out: parts });
  multiply(matrix, wholeDirection, product);
  const ownCurvature = dot(direction, product);
  const curvature = await group.allreduce(ownCurvature);
  addScaled(x, x, squares / curvature, direction);
  addScaled(residual, residual, -squares / curvature, product);
  const ownSquares = dot(residual, residual);
  const nextSquares = await group.allreduce(ownSquares);
  addScaled(direction, residual, nextSquares / squares, direction);
  squares = nextSquares;
}

const mean = (await group.allreduce(x.reduce((sum, value) => sum + value, 0))) / unknowns;
if (group.rank === 0) console.log(`after ${steps} steps the mean is ${mean}, and the residual ${Math.sqrt(squares)}`);
await group.close();

/** Compressed sparse rows: the entries of row r are those from `offsets[r]` up to `offsets[r + 1]`. */
function poissonRows(start, end) {
  const [offsets, columns, values] = [[0], [], []];
  const add = (column, value) => (columns.push(column), values.push(value));
  for (let row = start; row < end; row++) {
    if (row >= size) add(row - size, -1);
    if (row % size > 0) add(row - 1, -1);
    add(row, 4);
    if (row % size < size - 1) add(row + 1, -1);
    if (row + size < unknowns) add(row + size, -1);
    offsets.push(columns.length);
  }
  return { offsets: new Int32Array(offsets), columns: new Int32Array(columns), values: new Float64Array(values) };
}

function multiply({ offsets, columns, values }, vector, into) {
  for (let row = 0; row < into.length; row++) {
    let sum = 0;
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) sum += values[at] * vector[columns[at]];
    into[row] = sum;
  }
}

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function addScaled(into, a, factor, b) {
  for (let at = 0; at < into.length; at++) into[at] = a[at] + factor * b[at];
}
