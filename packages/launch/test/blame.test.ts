/** Naming the first failure of real groups, whose other ranks fail too, and sooner. */

import { expect, test } from "vitest";
import { type Failure, judge } from "../src/blame.js";
import { faultyJob } from "./faulty-job.js";
import { failureOf, PACKAGE } from "./jobs.js";

/** It prints nothing, so the launcher has no words to go by. */
const QUIET = "if (group.rank === 1) outlast(); process.exit(group.rank === 1 ? 7 : 1);";

test.each([
  ["aborts, and exits after a follower", 'group.abort("bad row")', QUIET, { exitCode: 7 }],
  [
    "closes early, and exits after a follower",
    'await group.close(); throw new Error("bad row")',
    QUIET,
    { exitCode: 7 },
  ],
  ["throws", 'throw new Error("bad row")', "throw error", { output: expect.stringContaining("Error: bad row") }],
  [
    "leaves early with code 0",
    'console.log("no more rows"); process.exit(0)',
    "process.exit(5)",
    { exitCode: 5, output: "no more rows", message: expect.stringMatching(/^rank 1 .* code 0 \(rank .: lost rank 1/) },
  ],
  ["is killed", 'process.kill(process.pid, "SIGKILL")', "throw error", { signal: "SIGKILL" }],
])("the rank that %s is the one named", async (_, fault, onError, details) => {
  const error = await failureOf(faultyJob(fault, onError), { world: 3, cwd: PACKAGE, timeout: 50_000 });
  expect(error).toMatchObject({ code: "failed", rank: 1, ...details });
});

const exited = (rank: number, seen: number, rest: Partial<Failure> = {}): Failure => {
  return { rank, exitCode: 1, signal: undefined, seen, began: seen, note: undefined, ...rest };
};
const blaming = (peers: number[], at = 0) => ({ note: { peers, at, code: "peer-lost", message: "" } }) as const;
const KILLED = { exitCode: undefined, signal: "SIGKILL" } as const;

test.each<[string, Failure[]]>([
  ["the earlier exit", [exited(0, 20), exited(1, 10)]],
  ["the one that began to exit earlier", [exited(0, 10), exited(1, 20, { began: 5 })]],
  ["the one that blames no other", [exited(0, 10, blaming([7])), exited(1, 900)]],
  ["the one that blames itself too", [exited(0, 10, blaming([1, 2])), exited(1, 900, blaming([1, 2]))]],
  ["the blamed one of two that blame nobody", [exited(0, 10, blaming([1])), exited(2, 20), exited(1, 900)]],
  ["the one blamed first, when two blame each other", [exited(0, 30, blaming([1], 1)), exited(1, 20, blaming([0], 2))]],
  ["a blamed one that did not fail", [exited(0, 10, blaming([1]))]],
  ["the first to blame another machine", [exited(0, 10, blaming([7], 2)), exited(1, 20, blaming([7], 1))]],
  ["a killed one seen together with an exit", [exited(0, 5000, { began: 10 }), exited(1, 5001, KILLED)]],
  ["an exit well before a kill", [exited(0, 900, KILLED), exited(1, 10)]],
])("the rank at fault is %s", (_, failures) => {
  expect(judge(failures, [0, 1, 2])?.rank).toBe(1);
});
