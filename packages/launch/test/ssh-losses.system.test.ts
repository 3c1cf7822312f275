/** Whatever ends a launcher or a host, nothing is left running, and work that can go on does. */

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BACKENDS } from "@silvic/testkit";
import { expect, test } from "vitest";
import { until } from "./jobs.js";
import { clear, makeLab, sorted } from "./ssh.js";

/** It ignores SIGTERM, has a child, and may fill its output. */
const STUBBORN = `import { spawn } from "node:child_process";
  process.on("SIGTERM", () => console.log("stopping"));
  spawn("sleep", ["100"]);
  console.log("ready");
  setInterval(() => process.argv[2] && console.log("x".repeat(100_000)), 20);`;

const POOL = `import { hostname } from "node:os";
  import { setTimeout as sleep } from "node:timers/promises";
  import { isPoolRank, startPool } from "@silvic/launch";
  export const where = async (item, ms) => (await sleep(ms), [item, hostname()]);
  export const hold = () => (console.log("ready"), sleep(100_000));
  export const sum = async (group) => (await group.allreduce(Float64Array.of(group.rank + 1)))[0];
  export const start = (hosts, options) => startPool(import.meta.url, { hosts, ...options });`;

test("Ctrl-C, and SIGKILL of the launcher or of an agent, leave no process on any host", async (context) => {
  const files = {
    "stubborn.js": STUBBORN,
    "pool.js": POOL,
    "hold.js": 'await (await (await import("./pool.js")).start(["a:1", "b:1"])).call("hold");',
  };
  const { begin, node, hosts } = await makeLab(context, { a: {}, b: {} }, files);
  async function started(job = begin(["--hosts", "a:1,b:1", "--grace", "300ms", "stubborn.js"])) {
    await job.lines(2);
    expect(hosts.b.processes().length).toBeGreaterThan(2);
    return job;
  }

  const interrupted = await started();
  interrupted.child.kill("SIGINT");
  expect(await interrupted.ended).toMatchObject({ signal: "SIGINT", stdout: expect.stringContaining("[1] stopping") });
  expect([...hosts.a.processes(), ...hosts.b.processes()]).toEqual([]);

  (await started()).child.kill("SIGKILL");
  await clear(hosts.a, hosts.b);
  (await started(node(["hold.js"]))).child.kill("SIGKILL");
  await clear(hosts.a, hosts.b);

  for (const [signal, why] of Object.entries({ SIGKILL: "its", SIGTERM: "silvic's process there was stopped" })) {
    const job = await started();
    process.kill(hosts.b.processes().find(({ command }) => command === "silvic agent").pid, signal);
    expect(await job.ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`rank 1 on b was lost with its host: ${why}`),
    });
    await clear(hosts.a, hosts.b);
  }
});

/** In one test, as each has to sit out the same silence. */
test("a cut link ends the host's ranks and names the host, and a busy launcher is no cut link", async (context) => {
  const files = {
    "stubborn.js": STUBBORN,
    "pool.js": POOL,
    "cut.js": `const pool = await (await import("./pool.js")).start(["b:1"]);
      await pool.run("where", [0, 0]);
      await pool.run("hold").catch(({ host, message }) => console.log(host, message));`,
    "timed.js": `const pool = await (await import("./pool.js")).start(["a:1", "b:1"]);
      let count = 0;
      for await (const [item] of pool.map("where", Array(300).keys(), { args: [10], retries: 1, timeout: 5000 }))
        if (item === count++ && count === 10) console.log("ready");
      console.log(count);`,
    "busy.js": `const pool = await (await import("./pool.js")).start(["a:1"], { onLoss: console.log });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 18_000);
      console.log(await pool.run("where", [1, 0]));`,
  };
  const { begin, node, hosts } = await makeLab(context, { a: {}, b: {} }, files);
  const job = begin(["--hosts", "b:1", "--grace", "1s", "stubborn.js", "flood"]);
  const [cut, busy] = [node(["cut.js"]), node(["busy.js"])];
  await Promise.all([job.lines(2), cut.lines(1)]);
  const timed = node(["timed.js"]);
  await timed.lines(1);
  hosts.b.plug(false);
  // It allows 30 s.
  await clear(hosts.b);
  const silent = "was lost with its host.*: it sent nothing for 15s";
  expect(await job.ended).toMatchObject({ status: 1, stderr: expect.stringMatching(`rank 0 on b ${silent}`) });
  expect((await cut.ended).stdout).toMatch(new RegExp(`^ready\nb rank 0 on b ${silent}\n$`));
  expect((await timed.ended).stdout).toBe("ready\n300\n");
  expect((await busy.ended).stdout).toBe("[ 1, 'a' ]\n");
});

test("a map with retries outlives a host, which works again when it is back", async (context) => {
  const main = `const pool = await (await import("./pool.js")).start(["a:1", "b:2"], { onLoss: ({ host }) => console.log("lost", host) });
    let [stage, count] = ["first", 0];
    function* items() { for (let item = 0; stage !== "back"; item++) yield item; }
    process.stdin.once("data", () => (stage = "dead")).unref();
    for await (const [item, host] of pool.map("where", items(), { args: [2], retries: 1 })) {
      if (item !== count++) throw new Error("item " + item);
      if (host === "b" && stage === "first") console.log((stage = "working"));
      if (host === "b" && stage === "rebooted") stage = "back";
      if (stage === "dead" && pool.stats().replaced === 2 && host === "a" && count % 300 === 0) console.log((stage = "rebooted"));
    }
    console.log(await pool.call("sum"));`;
  const { node, hosts } = await makeLab(context, { a: {}, b: {} }, { "pool.js": POOL, "main.js": main });
  const program = node(["main.js"]);
  await program.lines(1);
  await hosts.b.kill();
  await program.lines(3);
  program.child.stdin.write("dead");
  await program.lines(4);
  await hosts.b.boot();
  const { stdout, stderr } = await program.ended;
  expect(stdout).toBe("working\nlost b\nlost b\nrebooted\n[ 6, 6, 6 ]\n");
  expect(stderr).toMatch(/b is not back yet: it refused the connection.*\n(.*\n)*silvic: b is back\n/);
  await clear(hosts.a, hosts.b);
});

const ELASTIC = `import { hostname } from "node:os";
  import { setTimeout as sleep } from "node:timers/promises";
  import { elastic } from "@silvic/ring";
  const state = await elastic({ step: 0, total: 0, shrank: false }, async (group, state, commit) => {
    console.log(hostname(), "of", group.world);
    while (!(state.shrank && group.world === 3)) {
      const share = Float64Array.of(0);
      for (let item = group.rank; item < 12; item += group.world) share[0] += item;
      state.total += (await group.allreduce(share))[0];
      state.shrank ||= group.world < 3;
      state.step++;
      await sleep(10);
      await commit();
    }
    return state;
  });
  console.log(hostname(), state.total / state.step);`;

test.for(BACKENDS)(
  "under --min-world rank 0's host is lost, and comes back as a newcomer (%s)",
  async (backend, context) => {
    const { begin, hosts } = await makeLab(context, { a: {}, b: {}, c: {} }, { "elastic.js": ELASTIC });
    const args = ["--hosts", "a:1,b:1,c:1", "--min-world", "2", "--no-prefix", "elastic.js"];
    const job = begin(args, { env: { SILVIC_BACKEND: backend } });
    await job.lines(3);
    await hosts.a.kill();
    await until(() => job.stdout.includes("b of 2") && job.stderr.includes("a is not back yet"));
    await hosts.a.boot();
    const { status, stdout, stderr } = await job.ended;
    expect(stderr).toMatch(
      /rank 0 on a was lost with its host(.*\n)+silvic: the others go on, and a newcomer takes its place when a is back\n/,
    );
    expect(sorted(stdout).filter((line) => !line.includes("of"))).toEqual(["a 66", "b 66", "c 66"]);
    expect(status).toBe(0);
  },
);

test("a restart waits for a lost host, which must get the files that the job began with", async (context) => {
  const files = {
    "wait.js":
      'console.log(process.env.SILVIC_ATTEMPT); if (process.env.SILVIC_ATTEMPT === "0") setInterval(() => {}, 1000);',
    "data.txt": "one",
  };
  const { begin, hosts, project } = await makeLab(context, { a: {}, b: {} }, files, { bare: true });
  const job = begin(["--hosts", "a:1,b:1", "--restarts", "1", "wait.js"]);
  await job.lines(2);
  await hosts.b.kill();
  rmSync(join(hosts.b.home, ".cache"), { recursive: true });
  writeFileSync(join(project, "data.txt"), "two");
  await hosts.b.boot();
  await until(() => job.stderr.includes(`b is not back yet: ${project}/data.txt has changed since the start`));
  writeFileSync(join(project, "data.txt"), "one");
  const { status, stdout } = await job.ended;
  expect({ status, lines: sorted(stdout) }).toEqual({ status: 0, lines: ["[0] 0", "[0] 1", "[1] 0", "[1] 1"] });
});

test("a rank's failure counts although its host is lost while the rank's children are being stopped", async (context) => {
  const { begin, hosts } = await makeLab(context, { a: {}, b: {} }, {}, { bare: true });
  const script = `if [ $SILVIC_RANK = 1 ]; then (trap "" TERM; sleep 50) & exit 7; fi; trap "echo stopped; exit" TERM; sleep 50 & wait`;
  const job = begin(["--hosts", "a:1,b:1", "--grace", "30s", "sh", "-c", script]);
  await job.lines(1);
  await hosts.b.kill();
  expect(await job.ended).toMatchObject({
    status: 7,
    stderr: expect.stringContaining("rank 1 on b exited with code 7"),
  });
});

test("after a dropped connection, a restart waits for the host's earlier rank, and finds what it wrote", async (context) => {
  const script = `[ $SILVIC_ATTEMPT = 1 ] && exec cat saved; trap "sleep 2; echo checkpoint > saved; exit" TERM; echo ready; sleep 50 & wait`;
  const { begin, project } = await makeLab(context, { a: {} }, { saved: "from home" }, { bare: true });
  const job = begin(["--hosts", "a:1", "--restarts", "1", "--ssh", "echo $$ > .pid; exec ssh", "sh", "-c", script]);
  await job.lines(1);
  process.kill(Number(readFileSync(join(project, ".pid"), "utf8")), "SIGKILL");
  expect(await job.ended).toMatchObject({ status: 0, stdout: "[0] ready\n[0] checkpoint\n" });
});
