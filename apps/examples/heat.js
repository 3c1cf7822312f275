// Heat spreads through a square plate whose left wall is held at 100 degrees, and whose other walls are held at 0.
// Each rank has a strip of rows. Before each Jacobi sweep it swaps its edge rows with its neighbours.
//
//   npx silvic run -n 4 heat.js --size 256 --steps 5000

import { parseArgs } from "node:util";
import { join } from "silvic";

const { values: flags } = parseArgs({
  options: {
    size: { type: "string", default: "256" },
    steps: { type: "string", default: "5000" },
    // Swaps the rows with a send and a recv, in place of one sendrecv.
    plain: { type: "boolean", default: false },
  },
});
const [size, mostSteps] = [Number(flags.size), Number(flags.steps)];
const [HOT, TOLERANCE] = [100, 1e-9];

const group = await join();
if (size < group.world) throw new Error(`each rank needs a row: give a --size of at least ${group.world}`);

// A strip has a frame one cell wide. The frame holds a wall, or a halo: a copy of a neighbour's edge row.
const { start, end } = group.shard(size);
const [rows, width] = [end - start, size + 2];
const newStrip = () => new Float64Array((rows + 2) * width).map((_, at) => (at % width === 0 ? HOT : 0));
const rowOf = (strip, row) => strip.subarray(row * width + 1, (row + 1) * width - 1);

const borders = [
  { peer: group.rank - 1, edgeRow: 1, haloRow: 0 },
  { peer: group.rank + 1, edgeRow: rows, haloRow: rows + 1 },
].filter(({ peer }) => peer >= 0 && peer < group.world);
// Even ranks look down first and odd ranks look up first, so all pairs swap at the same time.
if (group.rank % 2 === 0) borders.reverse();

let [strip, next] = [newStrip(), newStrip()];
let [steps, change] = [0, Infinity];
for (; steps < mostSteps && change > TOLERANCE; steps++) {
  for (const { peer, edgeRow, haloRow } of borders) {
    const [edge, halo] = [rowOf(strip, edgeRow), rowOf(strip, haloRow)];
    if (flags.plain) {
      await Promise.all([group.send(edge, { to: peer }), group.recv(halo, { from: peer })]);
    } else {
      await group.sendrecv(edge, halo, { to: peer, from: peer });
    }
  }
  const ownChange = sweep(strip, next, rows, width);
  change = await group.allreduce(ownChange, { op: "max" });
  [strip, next] = [next, strip];
}

const mean = (await group.allreduce(heatIn(strip))) / (size * size);
if (group.rank === 0) console.log(`after ${steps} steps the mean is ${mean} degrees, and the last change ${change}`);
await group.close();

/** Sets each cell to the mean of its four neighbours, and returns the largest change. */
function sweep(from, to, rows, width) {
  let largest = 0;
  for (let row = 1; row <= rows; row++) {
    for (let at = row * width + 1, last = at + width - 3; at <= last; at++) {
      const value = 0.25 * (from[at - width] + from[at + width] + from[at - 1] + from[at + 1]);
      const change = Math.abs(value - from[at]);
      if (change > largest) largest = change;
      to[at] = value;
    }
  }
  return largest;
}

function heatIn(strip) {
  let sum = 0;
  for (let row = 1; row <= rows; row++) for (const value of rowOf(strip, row)) sum += value;
  return sum;
}
