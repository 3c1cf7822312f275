// A sample sort, of fresh keys in each round. The ranks sort their own keys, choose splitters from samples, and send
// each key to the rank whose range it falls in. Rank 0 ends with the smallest keys, and the last rank with the largest.
//
//   npx silvic run -n 4 sample-sort.js --keys 1000000 --rounds 10

import { parseArgs } from "node:util";
import { join } from "silvic";

const { values: flags } = parseArgs({
  options: { keys: { type: "string", default: "1000000" }, rounds: { type: "string", default: "10" } },
});
const [total, rounds] = [Number(flags.keys), Number(flags.rounds)];
const SAMPLES = 32;

const group = await join();
const { start, end } = group.shard(total);
const [keys, merged] = [new Uint32Array(end - start), new Uint32Array(total)];
const [samples, allSamples] = [new Uint32Array(SAMPLES), new Uint32Array(SAMPLES * group.world)];
// A block holds at most all of its sender's keys.
const inboxes = Array.from({ length: group.world }, () => new Uint32Array(Math.ceil(total / group.world)));
const [counts, sums, checksum] = [new Uint32Array(rounds), new Uint32Array(rounds), new Uint32Array(1)];

for (let round = 0; round < rounds; round++) {
  fillWithKeys(keys, round * total + start);
  keys.sort();
  for (let at = 0; at < SAMPLES; at++) samples[at] = keys[Math.floor(((at + 0.5) * keys.length) / SAMPLES)];
  await group.allgather(samples, { out: allSamples });
  const blocks = cut(keys, allSamples.sort());
  const runs = await group.alltoall(blocks, { out: inboxes });
  record(round, merge(runs, merged));
}

// The checksum adds up each key times its place among all keys. A scan tells how many keys the earlier ranks had.
const earlier = await group.scan(counts, { exclusive: true });
earlier.forEach((count, round) => (checksum[0] += Math.imul(count, sums[round])));
await group.allreduce(checksum);
if (group.rank === 0) console.log(`sorted ${total} keys ${rounds} times, with the checksum ${checksum[0]}`);
await group.close();

/** A key is a hash of its number, so the keys are the same on any number of ranks. */
function fillWithKeys(keys, first) {
  for (let at = 0; at < keys.length; at++) {
    const mixed = Math.imul(first + at, 0x9e3779b1);
    keys[at] = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  }
}

/** Cuts sorted keys into a block for each rank. Every 32nd of the sorted samples is a splitter. */
function cut(keys, samples) {
  const cuts = [0];
  for (let at = SAMPLES; at < samples.length; at += SAMPLES) cuts.push(countBelow(keys, samples[at]));
  return cuts.map((from, rank) => keys.subarray(from, cuts[rank + 1]));
}

function countBelow(keys, splitter) {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < splitter) low = middle + 1;
    else high = middle;
  }
  return low;
}

function merge(runs, into) {
  const heads = new Int32Array(runs.length);
  const length = runs.reduce((sum, run) => sum + run.length, 0);
  for (let at = 0; at < length; at++) {
    let best = -1;
    for (let run = 0; run < runs.length; run++) {
      if (heads[run] === runs[run].length) continue;
      if (best < 0 || runs[run][heads[run]] < runs[best][heads[best]]) best = run;
    }
    into[at] = runs[best][heads[best]++];
  }
  return into.subarray(0, length);
}

/** Stands for whatever a program does with its sorted keys. The sums wrap at 32 bits. */
function record(round, sorted) {
  counts[round] = sorted.length;
  for (let at = 0; at < sorted.length; at++) {
    sums[round] += sorted[at];
    checksum[0] += Math.imul(at, sorted[at]);
  }
}
