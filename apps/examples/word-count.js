// The commonest words of the files in a folder. `map` counts each file into its rank's own table, and a `call` then
// merges the tables with collectives. This one file is both the program and the pool's module.
//
//   node word-count.js FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isPoolRank, startPool } from "silvic";
import { createLogUpdate } from "log-update";

/** Each rank has its own. */
const counts = new Map();

const add = (table, word, count) => table.set(word, (table.get(word) ?? 0) + count);
const commonest = (entries, most) => entries.sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).slice(0, most);

/** Returns the reason if the file cannot be read. It does not throw for that, as a throw would end the map. */
export function countFile(path) {
  let text;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    return `skipped ${path}: ${error.code}`;
  }
  for (const [word] of text.toLowerCase().matchAll(/\p{L}+/gu)) add(counts, word, 1);
}

/** Each word has one owner, which adds up all ranks' counts of it. So no rank has to hold the whole table. */
export async function summarize(group, most) {
  const shares = Array.from({ length: group.world }, () => []);
  for (const entry of counts) shares[hashOf(entry[0]) % group.world].push(entry);
  const owned = new Map();
  let total = 0;
  for (const [word, count] of (await group.alltoallObject(shares)).flat()) {
    add(owned, word, count);
    total += count;
  }
  const [words, distinct] = await group.allreduce(Float64Array.of(total, owned.size));
  const leaders = await group.allgatherObject(commonest([...owned], most));
  return { words, distinct, top: commonest(leaders.flat(), most) };
}

function hashOf(word) {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = (31 * hash + word.charCodeAt(at)) >>> 0;
  return hash;
}

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesIn(path);
    return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
  });
}

async function main(folder) {
  const files = filesIn(folder);
  const bar = process.stderr.isTTY ? createLogUpdate(process.stderr) : undefined;
  let [done, skipped] = [0, 0];
  const draw = () => bar?.(`${"█".repeat((30 * done) / files.length).padEnd(30, "░")} ${done} of ${files.length}`);

  // A lost rank takes its counts with it. This pool has no `setup` and no `onLoss`, so the map or the call then rejects.
  const pool = await startPool(import.meta.url);
  const drawing = setInterval(draw, 100);
  try {
    for await (const problem of pool.map("countFile", files, { ordered: false })) {
      done++;
      if (!problem) continue;
      skipped++;
      bar?.clear();
      console.error(problem);
    }
    const [{ words, distinct, top }] = await pool.call("summarize", [10]);
    const heading = `${words} words, ${distinct} distinct, in ${done - skipped} files`;
    return [heading, ...top.map(([word, count]) => `${String(count).padStart(8)} ${word}`)].join("\n");
  } finally {
    clearInterval(drawing);
    bar?.clear();
    bar?.done();
    await pool.close();
  }
}

if (!isPoolRank) console.log(await main(process.argv[2] ?? "."));
