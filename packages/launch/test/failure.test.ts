/** Naming the rank that failed first, and starting again. */

import { expect, test } from "vitest";
import { attemptToken } from "../src/environment.js";
import { failureOf, IDLE, linesByRank, node, running, scratch, sh, silvicRun } from "./jobs.js";

test("a failure has its rank, exit code and last output, and the other ranks are stopped", async () => {
  const script = `
    if [ $SILVIC_RANK = 0 ]; then echo $$; touch up; exec ${IDLE}; fi
    until [ -e up ]; do sleep 0.01; done
    echo "the cause" >&2; seq 1000; exit 3`;
  const pids: string[] = [];
  const error = await failureOf(sh(script), {
    world: 2,
    cwd: scratch(),
    onLine: ({ rank, line }) => rank === 0 && pids.push(line),
  });
  expect(error).toMatchObject({ code: "failed", rank: 1, exitCode: 3, signal: undefined });
  expect(error.output).toBe("996\n997\n998\n999\n1000\nthe cause");
  expect(pids).toHaveLength(1);
  expect(running(pids)).toEqual([]);
});

test("the command's last lines name a killed rank, not those that followed it", async () => {
  // Rank 0 reads from a pipe whose writer is rank 1, so it hears of the death before the launcher does.
  const script = `
    mkfifo link 2>/dev/null
    if [ $SILVIC_RANK = 0 ]; then read line <link; echo "rank 0: lost rank 1" >&2; exit 1; fi
    exec 3>link; echo "last words"; kill -KILL $$`;
  const { status, stderr } = await silvicRun(["-n", "2", ...sh(script)], { cwd: scratch() }).ended;
  expect(stderr).toBe(
    "[0] rank 0: lost rank 1\nsilvic: rank 1 was killed by SIGKILL; its last output:\n  last words\n",
  );
  expect(status).toBe(137);
});

test.each([
  ["until its follower is gone", 'isGone(Number(fs.readlinkSync("follower")))'],
  ["until it is stopped", "process.uptime() > 50"],
])("a rank that lingers in its exit hook %s is still the one named", async (_, done) => {
  const script = `
    const waitFor = (done) => { while (!done()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5); };
    const isGone = (pid) => { try { return !process.kill(pid, 0); } catch { return true; } };
    if (process.env.SILVIC_RANK === "0") {
      fs.symlinkSync(String(process.pid), "follower");
      waitFor(() => fs.existsSync("goodbye"));
      process.exit(1);
    }
    waitFor(() => fs.readdirSync(".").includes("follower"));
    process.on("exit", () => {
      fs.writeFileSync("goodbye", "");
      waitFor(() => ${done});
    });
    process.exit(7);`;
  const error = await failureOf(node(script), { world: 2, cwd: scratch(), timeout: 50_000 });
  expect(error).toMatchObject({ rank: 1, exitCode: 7, signal: undefined });
});

test("each restart has a new attempt number and meeting place", async () => {
  const restarts: unknown[] = [];
  const lines = await linesByRank(sh("echo $SILVIC_ATTEMPT $SILVIC_COORDINATOR; [ $SILVIC_ATTEMPT = 2 ]"), {
    world: 1,
    restarts: 5,
    onRestart: ({ exitCode }, attempt) => restarts.push({ exitCode, attempt }),
  });
  expect(lines[0].map((line) => line[0])).toEqual(["0", "1", "2"]);
  expect(new Set(lines[0].map((line) => line.slice(2))).size).toBe(3);
  expect(restarts).toEqual([1, 2].map((attempt) => ({ exitCode: 1, attempt })));
});

test("restarts run out, and each has a new token", async () => {
  const flags = ["-n", "1", "--no-prefix", "--restarts", "1", "--coordinator", "file:unused"];
  const { status, stdout, stderr } = await silvicRun([...flags, ...sh("echo $SILVIC_TOKEN; exit 4")]).ended;
  expect(stdout).toBe("0\n11400714819323198485\n");
  expect(stderr.match(/^silvic: .*/gm)).toEqual([
    "silvic: rank 0 exited with code 4; its last output:",
    "silvic: starting all ranks again (restart 1 of 1)",
    "silvic: rank 0 exited with code 4; its last output:",
  ]);
  expect(status).toBe(4);
});

test("tokens stay within 64 bits, and neighbouring jobs never share one", () => {
  const given = ["0", "1", "2", "0xffffffffffffffff"];
  const tokens = given.flatMap((token) => [0, 1, 2, 3].map((attempt) => attemptToken(token, attempt)));
  expect(new Set(tokens).size).toBe(16);
  expect(tokens.filter((token) => token < 0n || token >= 2n ** 64n)).toEqual([]);
  for (const bad of ["-1", "1.5", " 1", String(2n ** 64n)]) expect(() => attemptToken(bad, 0)).toThrow(/SILVIC_TOKEN/);
});
