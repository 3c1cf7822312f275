import { expect, test } from "vitest";
import { failureOf, linesByRank, PACKAGE, silvicRun } from "./jobs.js";

/** `misbehave` runs at the third step. The job ends once `done` has held for a step. */
const job = (misbehave, done) => [
  ...[process.execPath, "--input-type=module", "-e"],
  `import { elastic } from "@silvic/ring";
  const id = (group) => group.members[group.rank];
  console.log(await elastic({ step: 0 }, async (group, state, commit) => {
    while (state.step < 5 || !(${done})) {
      if (state.step === 3) { ${misbehave} }
      await group.barrier();
      state.step++;
      await commit();
    }
    return group.members.join();
  }));`,
];
const KILL = 'process.kill(process.pid, "SIGKILL")';

test("a failed rank is reported, replaced by a newcomer, and the job succeeds", async () => {
  const command = job(`if (id(group) === 0) throw new Error("a bad disk")`, "group.members.includes(3)");
  const { status, stdout, stderr } = await silvicRun(["-n", "3", "--min-world", "2", "--restarts", "1", ...command], {
    cwd: PACKAGE,
  }).ended;
  expect(stdout.trim().split("\n").sort()).toEqual(["[0] 1,2,3", "[1] 1,2,3", "[2] 1,2,3"]);
  expect(stderr).toMatch(
    /silvic: rank 0 exited with code 1; its last output:[^]*a bad disk[^]*the others go on, and a newcomer takes its place \(restart 1 of 1\)\n$/,
  );
  expect(status).toBe(0);
});

test("without restarts the survivors finish alone, and a rank that was left out is ended", async () => {
  const losses = [];
  const command = job(
    `if (id(group) === 0) ${KILL}; if (id(group) === 3) process.kill(process.pid, "SIGSTOP")`,
    "true",
  );
  command[3] = command[3].replace("  }));", "  }, { stallTimeout: 1500, timeout: 5000 }));");
  const onLoss = ({ rank, signal }, replaced) => losses.push([rank, signal, replaced]);
  expect(await linesByRank(command, { world: 5, minWorld: 2, cwd: PACKAGE, onLoss })).toEqual({
    1: ["1,2,4"],
    2: ["1,2,4"],
    4: ["1,2,4"],
  });
  expect(losses).toEqual([[0, "SIGKILL", false]]);
});

test("below the least world, the job fails for the rank that took it there", async () => {
  const command = job(`if (id(group) === group.generation) ${KILL}`, "true");
  expect(await failureOf(command, { world: 3, minWorld: 2, cwd: PACKAGE })).toMatchObject({
    rank: 1,
    signal: "SIGKILL",
  });
});

test("a rank that fails before the join fails the job, and a least world above the world is refused", async () => {
  const command = ["sh", "-c", "test $SILVIC_RANK = 1 && exit 7; sleep 50"];
  expect(await failureOf(command, { world: 3, minWorld: 1 })).toMatchObject({ rank: 1, exitCode: 7 });
  expect(await failureOf(command, { world: 3, minWorld: 4 })).toMatchObject({ code: "config" });
});
