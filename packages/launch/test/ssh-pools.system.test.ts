/** Pools on hosts that lack the project, by real ssh. */

import { BACKENDS } from "@silvic/testkit";
import { expect, test } from "vitest";
import { clear, makeLab } from "./ssh.js";

const WORK = `import { existsSync, writeFileSync, writeSync } from "node:fs";
  import { hostname } from "node:os";
  import { currentTask } from "@silvic/launch";
  let [base, begun] = [0, []];
  export const load = (group, value) => void (base = value);
  export const square = (item) => base + item * item;
  export const echo = (value) => value;
  export const loud = () => (console.log("logged"), writeSync(2, "written\\n"), process.env.GIVEN + process.env.SECRET);
  export const sum = async (group) => [hostname(), (await group.allreduce(Float64Array.of(group.rank + 1)))[0], group.describe().backend, group.describe().encrypted];
  export function spin(id, ms, flag) {
    begun.push(id);
    for (const end = Date.now() + ms; Date.now() < end || (flag && !existsSync(flag)); );
    return id;
  }
  export function untilAborted() { currentTask().progress("begun"); for (;;) currentTask().throwIfAborted(); }
  export const taken = () => begun.splice(0);
  export function fail() { throw new RangeError("no such row"); }
  export function loseHostOnce() {
    if (existsSync("ran")) return "twice";
    writeFileSync("ran", "");
    process.kill(process.ppid, "SIGKILL");
    for (;;);
  }
  export const die = () => process.exit(5);`;

async function valuesOf(context, hosts, body, env = {}) {
  const main = `import { startPool } from "@silvic/launch";
    const say = (value) => console.log(JSON.stringify(value));
    const start = (options) => startPool(new URL("./work.js", import.meta.url), { hosts: ${JSON.stringify(hosts)}, ...options });
    const told = (error) => [error.code, error.host, error.message];
    ${body}`;
  const lab = await makeLab(context, { a: {}, b: {} }, { "work.js": WORK, "main.js": main }, { name: "an app #1 %41" });
  const { status, stdout, stderr } = await lab.node(["main.js"], { env }).ended;
  expect(status).toBe(0);
  await clear(lab.hosts.a, lab.hosts.b);
  return {
    values: stdout
      .trimEnd()
      .split("\n")
      .map((line) => (line === "logged" ? line : JSON.parse(line))),
    stderr,
  };
}

test.for(BACKENDS)("map, run, call and setup work as on one machine (%s)", async (backend, context) => {
  const body = `const pool = await start({ setup: ["load", [1]], env: { GIVEN: "given " } });
    say(pool.world);
    const squares = await pool.map("square", Array(20_000).keys()).toArray();
    say([squares.length, squares.every((square, item) => square === 1 + item * item)]);
    say(await pool.call("sum"));
    const large = new Float64Array(3e6).map((_, at) => at);
    say(Buffer.from((await pool.run("echo", [large])).buffer).equals(Buffer.from(large.buffer)));
    say(await pool.run("loud"));
    ${backend === "native" ? "await pool.close();" : "// An idle pool does not keep the program alive."}`;
  const env = { SILVIC_BACKEND: backend, SILVIC_ENCRYPT: "1", SECRET: "stays" };
  const { values, stderr } = await valuesOf(context, ["a:2", "b:1", "localhost:1"], body, env);
  const sums = ["a", "a", "b", expect.any(String)].map((host) => [host, 10, backend, true]);
  expect(values).toEqual([4, [20_000, true], sums, true, "logged", "given undefined"]);
  expect(stderr).toMatch(/^silvic: b runs rank 2 in .*\/project$/m);
});

test("runs behind a slow one are taken back, and none runs twice", async (context) => {
  const body = `const pool = await start();
    const ids = [...Array(600).keys()];
    // Run 300 ends only when all the others have. The hosts see the folder above the laptop's.
    const [flag, order] = [(await import("node:path")).resolve("../../flag"), []];
    const { writeFileSync } = await import("node:fs");
    const ended = (id) => order.push(id) === 599 && writeFileSync(flag, "");
    await Promise.all(ids.map((id) => pool.run("spin", [id, 1, id === 300 && flag]).then(ended)));
    say(order.at(-1));
    say((await pool.call("taken")).flat().sort((a, b) => a - b).join() === ids.join());`;
  expect((await valuesOf(context, ["a:1", "b:1"], body)).values).toEqual([300, true]);
});

test("throws, deaths, timeouts and aborts name the rank's host, and the pool goes on", async (context) => {
  const body = `const pool = await start({ onLoss() {}, onNotice() {} });
    say(await pool.run("fail").catch(told));
    say(await pool.run("die").catch(told));
    say(await pool.map("spin", [0], { args: [60_000], timeout: 200 }).toArray().catch(told));
    const stop = new AbortController();
    say(await pool.run("untilAborted", [], { signal: stop.signal, onProgress: () => stop.abort() }).catch(({ code }) => code));
    say([await pool.run("square", [3]), pool.stats().replaced]);
    say(await start({ hosts: ["a", "nowhere"], onNotice() {} }).catch(told));
    say(await start({ signal: AbortSignal.timeout(1), onNotice() {} }).catch(({ code }) => code));`;
  const { values, stderr } = await valuesOf(context, ["b:1"], body);
  expect(values).toEqual([
    ["failed", "b", "rank 0 on b threw in fail: RangeError: no such row"],
    ["failed", "b", "rank 0 on b exited with code 5 in die"],
    ["timeout", "b", "rank 0 on b was still busy in spin, on item 0 after 200ms"],
    "aborted",
    [9, 2],
    ["io", "nowhere", expect.stringContaining("cannot start on nowhere: its name is unknown")],
    "aborted",
  ]);
  expect(stderr).toBe("");
});

test("a run whose host is lost is not run again without retries", async (context) => {
  const body = `const pool = await start({ onLoss() {} });
    await pool.run("square", [1]);
    say(await pool.run("loseHostOnce").catch(told));
    say(await pool.run("square", [2]));`;
  const lost = expect.stringMatching(/^rank 0 on a was lost with its host in loseHostOnce: its connection closed/);
  expect((await valuesOf(context, ["a:1"], body)).values).toEqual([["failed", "a", lost], 4]);
});
