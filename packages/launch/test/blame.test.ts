/** Naming the first failure of real groups, whose other ranks fail too, and sooner. */

import { expect, test } from "vitest";
import { firstFailure } from "../src/blame.js";
import { failureOf, PACKAGE, scratch } from "./jobs.js";

/** Rank 1 does `fault` while the others wait for it. `outlast()` blocks it until one of them has begun to exit. */
function job(fault: string, onError: string): string[] {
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

const PRINT = "console.error(error.message); if (group.rank === 1) outlast(); process.exit(group.rank === 1 ? 7 : 1);";

test.each([
  ["aborts, and exits after a follower", 'group.abort("bad row")', PRINT, { exitCode: 7 }],
  [
    "closes early, and exits after a follower",
    'await group.close(); throw new Error("bad row")',
    PRINT,
    { exitCode: 7 },
  ],
  ["throws", 'throw new Error("bad row")', "throw error", { output: expect.stringContaining("Error: bad row") }],
  ["is killed", 'process.kill(process.pid, "SIGKILL")', "throw error", { signal: "SIGKILL" }],
])("the rank that %s is the one named", async (_, fault, onError, details) => {
  const error = await failureOf(job(fault, onError), { world: 3, cwd: PACKAGE, timeout: 50_000 });
  expect(error).toMatchObject({ code: "failed", rank: 1, ...details });
});

test.each([
  ["rank 0: lost the link between ranks 0 and 2 (a:1) during call 1", 1],
  ["SilvicError: rank 1: rank 12 aborted: bad row", 1],
  ["rank 12: rank 1 aborted: bad row", 1],
  ["rank 12: rank 12 aborted: bad row", 0],
])('when the earlier of two says "%s", the first failure is number %i', (line, first) => {
  const failures = [[line], []].map((stderr, rank) => {
    return { rank, exitCode: 1, signal: undefined, seen: rank, began: rank, stdout: [], stderr };
  });
  expect(firstFailure(failures)?.rank).toBe(first);
});
