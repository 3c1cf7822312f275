/** Only compiled: a pool's calls take their types from its module. */

import { type Group, startPool } from "../src/index.js";

interface Work {
  total(group: Group, values: Float32Array, scale?: number): Promise<number>;
  name(group: Group): string;
  LIMIT: number;
}

const pool = await startPool<Work>("work.js");
export const totals: number[] = await pool.call("total", [new Float32Array(1)], { timeout: 1 });
export const names: string[] = await pool.call("name");
export const untyped: unknown[] = await (await startPool("work.js")).call("anything", [1, "two"]);
// @ts-expect-error There is no such function.
await pool.call("LIMIT");
// @ts-expect-error It needs its values.
await pool.call("total");
// @ts-expect-error They are of another type.
await pool.call("total", ["many"]);
// @ts-expect-error So is the result.
export const wrong: string[] = await pool.call("total", [new Float32Array(1), 2]);
