/** Rank 0 gets the command's stdin. */

import { expect, test } from "vitest";
import { scratch, sh, SILVIC, silvicRun, start } from "./jobs.js";

/** Runs a line of shell in which `"$@"` is `silvic run` with these words. */
const shell = (line: string, words: string[]) =>
  start([...sh(line), "sh", process.execPath, SILVIC, "run", ...words], { cwd: scratch() }).ended;

test.each(['seq 1000 | "$@"', 'seq 1000 >rows; "$@" <rows'])("in %s, only rank 0 reads the input", async (line) => {
  const { stdout } = await shell(line, ["-n", "2", ...sh("echo $(wc -c)")]);
  expect(stdout.trim().split("\n").sort()).toEqual(["[0] 3893", "[1] 0"]);
});

test("input that rank 0 does not read is left for the next reader", async () => {
  expect((await shell('seq 3 | { "$@"; cat; }', ["-n", "1", "true"])).stdout).toBe("1\n2\n3\n");
});

test("after a restart rank 0 reads all of the input again", async () => {
  const script = "[ $SILVIC_ATTEMPT = 2 ] && exec cksum; head -c 300000 >/dev/null; exit 1";
  const { stdout } = await shell('seq 200000 | cksum; seq 200000 | "$@"', [
    "-n",
    "1",
    "--restarts",
    "2",
    ...sh(script),
  ]);
  const [expected, got] = stdout.split("\n");
  expect(got).toBe(`[0] ${expected}`);
});

test("a job that may restart ends although its input never does", async () => {
  const job = silvicRun(["-n", "1", "--restarts", "1", "head", "-n", "1"]);
  job.child.stdin.write("first\n");
  expect(await job.ended).toMatchObject({ status: 0, stdout: "[0] first\n" });
});
