/** A job of a real group in which rank 1 is at fault. */

import { scratch } from "./jobs.js";

/** Rank 1 does `fault` while the others wait for it. `outlast()` blocks it until one of them has begun to exit. */
export function faultyJob(fault: string, onError = "throw error"): string[] {
  const script = `
    import fs from "node:fs";
    import { join } from "@silvic/ring";
    const folder = ${JSON.stringify(scratch())};
    const group = await join();
    process.on("exit", () => fs.writeFileSync(folder + "/" + group.rank, ""));
    const outlast = () => {
      while (fs.readdirSync(folder).length === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    };
    try {
      await group.barrier();
      if (group.rank === 1) { ${fault} }
      await group.barrier();
    } catch (error) { ${onError} }`;
  return [process.execPath, "--input-type=module", "-e", script];
}
