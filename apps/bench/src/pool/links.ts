/** With no addon: a warm allreduce between a pool's two threads, which share memory, and between its two processes. */

import { startPool } from "@silvic/launch";
import { type Check, figure, least, repeat } from "../checks.js";
import { beside } from "../contenders.js";
import { MiB, nameBytes } from "../figures.js";
import type * as work from "./link-work.js";

const SIZES = [8, 64 * 1024, MiB];
const TRANSPORTS = { thread: "thread", process: "tcp" };

/** A pool's ranks take their settings from this process's environment. */
const SETTINGS = { SILVIC_BACKEND: "portable", SILVIC_SHARED_MEMORY: "1" };

/** Microseconds for each size, in a fresh pool. */
async function measure(runtime: "thread" | "process"): Promise<number[]> {
  const { env } = process;
  process.env = { ...env, ...SETTINGS };
  const pool = await startPool<typeof work>(beside("pool/link-work.js"), { world: 2, runtime }).finally(
    () => (process.env = env),
  );
  try {
    const [transport] = await pool.call("transport");
    if (transport !== TRANSPORTS[runtime]) throw new Error(`a pool's ${runtime} is linked by ${transport}`);
    const times = [];
    for (const bytes of SIZES) times.push((await pool.call("timeAllreduce", [bytes]))[0]!);
    return times;
  } finally {
    await pool.close();
  }
}

export const threadLinks: Check = async (runs) => {
  const both = async (): Promise<number[]> => [...(await measure("thread")), ...(await measure("process"))];
  const best = (await repeat(runs, "a pool's links", both)).map(least);
  return SIZES.flatMap((bytes, at) => [
    figure(`a pool's threads with no addon: allreduce of ${nameBytes(bytes)}`, best[at]!, "µs"),
    figure("its processes ÷ that", best[SIZES.length + at]! / best[at]!),
  ]);
};
