/** Copied into the laptop's project. Prints the milliseconds of one `map` of 10 ms items, on the hosts that it is given or on two local processes. */

import { isPoolRank, startPool } from "@silvic/launch";

const [ITEMS, ITEM_MS] = [400, 10];

/** A fixed amount of arithmetic, so that time taken from a rank shows. */
export function churn(steps: number): number {
  let value = 1;
  for (let step = 0; step < steps; step++) value = (Math.imul(value, 1_103_515_245) + 12_345) | 0;
  return value;
}

function timed(steps: number): number {
  const start = performance.now();
  churn(steps);
  return performance.now() - start;
}

if (!isPoolRank) {
  const [steps, ...hosts] = process.argv.slice(2);
  if (steps === undefined)
    console.log(Math.round((1e7 * ITEM_MS) / Math.min(...Array.from({ length: 20 }, () => timed(1e7)))));
  else {
    const pool = await startPool(import.meta.url, hosts.length > 0 ? { hosts } : { world: 2, runtime: "process" });
    const start = performance.now();
    const results = await pool.map("churn", new Array<number>(ITEMS).fill(Number(steps))).toArray();
    console.log(performance.now() - start);
    const right = churn(Number(steps));
    if (results.length !== ITEMS || results.some((result) => result !== right)) throw new Error("a result is wrong");
    await pool.close();
  }
}
