/**
 * One rank of a loop like a user's: `real-loop BYTES`. The process is fresh, nothing is warmed up, and other work comes
 * between the calls. Only the calls are timed, and rank 0 prints the mean of the rank that waited less.
 */

import { join } from "@silvic/ring";

/** The size that stands for a new length at each call, up to that size. The stride visits every length in turn. */
const [VARYING, STRIDE] = [4096, 389];
const FLOATS_IN_A_LINE = 16;

function writeEveryLine(array: Float32Array, value: number): void {
  for (let at = 0; at < array.length; at += FLOATS_IN_A_LINE) array[at] = value;
}

const bytes = Number(process.argv[2]);
const calls = bytes < 2 ** 20 ? 2000 : 500;
const [whole, other] = [new Float32Array(bytes / 4).fill(0), new Float32Array(2 ** 18).fill(0)];
const group = await join();
await group.barrier();

let spent = 0;
for (let call = 0; call < calls; call++) {
  const data = bytes === VARYING ? whole.subarray(0, 1 + ((call * STRIDE) % whole.length)) : whole;
  writeEveryLine(other, call);
  writeEveryLine(data, call);
  const start = performance.now();
  await group.allreduce(data);
  spent += performance.now() - start;
  if (data[0] !== call * group.world) throw new Error("allreduce gave a wrong result");
}

const least = await group.allreduce(spent, { op: "min" });
if (group.rank === 0) console.log(`result ${(1000 * least) / calls}`);
await group.close();
