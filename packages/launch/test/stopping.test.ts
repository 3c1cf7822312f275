/** However a job ends, nothing of it is left. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { failureOf, IDLE, linesByRank, node, PACKAGE, running, scratch, sh, silvicRun, start, until } from "./jobs.js";

/**
 * Prints its own pid and a child's, and saves its work on SIGTERM. The child prints once it is past `exec`: until then
 * it has the shell's handler, which would swallow the signal.
 */
const SAVES = `
  trap 'touch saved-$SILVIC_RANK; exit' TERM
  sh -c 'echo $PPID $$; exec ${IDLE}' &
  wait`;

/** Prints its own pid and a child's. Both ignore SIGTERM. */
const STUBBORN = `trap '' TERM; ${IDLE} & echo $$ $!; wait`;

const pidsIn = (lines: string[]): string[] => lines.flatMap((line) => line.split(" "));

test.each(["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"] as const)(
  "after %s to the launcher, ranks save their work, and no process or file is left",
  async (signal) => {
    const [cwd, temporary] = [scratch(), scratch()];
    const env = { ...process.env, TMPDIR: temporary };
    const job = silvicRun(["-n", "2", "--no-prefix", "--grace", "1m", "--restarts", "3", ...sh(SAVES)], { cwd, env });
    const pids = pidsIn(await job.lines(2));
    expect(running(pids)).toHaveLength(4);
    expect(readdirSync(temporary)).toHaveLength(1);

    job.child.kill(signal);
    const ending = await job.ended;
    expect(ending.signal).toBe(signal);
    const lastLine = `silvic: the job was stopped by ${signal}${signal === "SIGHUP" ? ".* setsid" : ""}\n$`;
    if (signal !== "SIGKILL") expect(ending.stderr).toMatch(new RegExp(lastLine));
    if (signal === "SIGKILL") await until(() => readdirSync(temporary).length === 0);
    expect(running(pids)).toEqual([]);
    expect(readdirSync(temporary)).toEqual([]);
    expect(readdirSync(cwd).sort()).toEqual(["saved-0", "saved-1"]);
  },
);

test("the watchdog kills ranks that ignore SIGTERM", async () => {
  const job = silvicRun(["-n", "2", "--no-prefix", "--grace", "50ms", ...sh(STUBBORN)]);
  const pids = pidsIn(await job.lines(2));
  expect(running(pids)).toHaveLength(4);
  job.child.kill("SIGKILL");
  await until(() => running(pids).length === 0);
});

test.runIf(process.platform === "linux").each([0, 3])(
  "the watchdog finds an untold rank by descriptor %i",
  async (fd) => {
    const directory = scratch();
    const file = join(directory, "stdin");
    const stdin = openSync(file, "w+");
    const rank = spawn("sleep", ["50"], {
      detached: true,
      stdio: fd === 0 ? [stdin, "ignore", "ignore"] : ["ignore", "ignore", "ignore", stdin],
    });
    closeSync(stdin);
    const watchdog = start([process.execPath, join(PACKAGE, "dist/watchdog.cjs"), directory, file, "1000"]);
    watchdog.child.stdin.end();
    expect(await once(rank, "exit")).toEqual([null, "SIGTERM"]);
    await watchdog.ended;
    expect(existsSync(directory)).toBe(false);
  },
);

test("another Ctrl-C cuts the grace period short", async () => {
  const job = silvicRun(["-n", "1", "--no-prefix", "--grace", "1h", ...sh(STUBBORN)]);
  const pids = pidsIn(await job.lines(1));
  await until(() => !job.child.kill("SIGINT"));
  expect(running(pids)).toEqual([]);
});

test("an abort kills ranks that ignore SIGTERM once the grace period is over", async () => {
  const controller = new AbortController();
  const lines: string[] = [];
  const error = await failureOf(sh(STUBBORN), {
    world: 2,
    grace: 50,
    signal: controller.signal,
    onLine: ({ line }) => lines.push(line) === 2 && controller.abort("enough"),
  });
  expect(error).toMatchObject({ code: "aborted", cause: "enough" });
  expect(running(pidsIn(lines))).toEqual([]);
});

test("a signal that is aborted already starts nothing", async () => {
  const cwd = scratch();
  expect(await failureOf(["touch", "ran"], { cwd, signal: AbortSignal.abort() })).toMatchObject({ code: "aborted" });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a timeout ends the job, with no restart", async () => {
  const error = await failureOf(sh(`exec ${IDLE}`), { world: 2, timeout: 50, restarts: 1000, grace: 100 });
  expect(error).toMatchObject({ code: "timeout", message: "the job did not end within 50ms" });
});

test.each([Infinity, 2 ** 31])("a timeout of %d does not fire at once", async (timeout) => {
  expect(await linesByRank(["echo", "done"], { world: 1, timeout })).toEqual({ 0: ["done"] });
});

test("what a successful rank leaves in the background is ended", async () => {
  const lines = await linesByRank(sh(`${IDLE} & echo $!`), { world: 1 });
  expect(running(lines[0])).toEqual([]);
});

test("a process that left its rank's group does not hold up the job with the rank's pipes", async () => {
  const script = `
    const daemon = child_process.spawn("sleep", ["50"], { detached: true, stdio: "inherit" });
    daemon.unref();
    process.stdout.write(String(daemon.pid));`;
  const [pid] = (await linesByRank(node(script), { world: 1 }))[0];
  onTestFinished(() => void process.kill(Number(pid)));
  expect(running([pid])).toEqual([pid]);
});

test("SIGUSR1 and SIGUSR2 reach each rank but not what it started, and open no debugger", async () => {
  const script = `
    trap 'echo one' USR1; trap 'echo two; kill $! && exit 0' USR2
    ${IDLE} & echo up
    wait; wait`;
  const job = silvicRun(["-n", "2", "--no-prefix", ...sh(script)]);
  await job.lines(2);
  job.child.kill("SIGUSR1");
  await job.lines(4);
  job.child.kill("SIGUSR2");
  expect(await job.ended).toMatchObject({ status: 0, stdout: "up\nup\none\none\ntwo\ntwo\n", stderr: "" });
});

test("launch leaves no signal listener behind", async () => {
  const listeners = (): unknown =>
    (["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR2"] as const).map((name) => process.listeners(name));
  const before = listeners();
  await linesByRank(["true"], { world: 1, forwardSignals: true });
  await failureOf(["false"], { world: 1 });
  await failureOf(["true"], { signal: AbortSignal.abort() });
  expect(listeners()).toEqual(before);
});

test("a program that handles a signal itself survives it, and launch rejects", async () => {
  const script = `
    process.once("SIGTERM", () => {});
    require("@silvic/launch")
      .launch(${JSON.stringify(sh(`echo up; exec ${IDLE}`))}, { world: 1, onLine: () => process.kill(process.pid) })
      .catch((error) => console.log(error.code, error.signal));`;
  expect(await start(node(script), { cwd: PACKAGE }).ended).toMatchObject({ status: 0, stdout: "aborted SIGTERM\n" });
});
