// All cores on one problem: k-means, in which the ranks add up their sums at every step. The points are in a
// SharedArrayBuffer, so the threads read them without a copy.
//
//   node pool.js

import { startPool } from "silvic";

const points = new Float64Array(new SharedArrayBuffer(8 * 300_000));
for (let at = 0; at < points.length; at++) points[at] = [10, 20, 50][at % 3] + Math.sin(at);

const pool = await startPool(new URL("./pool-work.js", import.meta.url));
const [centres] = await pool.call("kMeans", [points, [0, 25, 40]]);
console.log(`the centres are ${centres.map((centre) => centre.toFixed(1)).join(", ")}`);
await pool.close();
