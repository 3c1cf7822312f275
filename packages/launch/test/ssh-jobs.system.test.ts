/** Jobs on hosts that lack the project, by real ssh. */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BACKENDS, writeFiles } from "@silvic/testkit";
import { expect, test } from "vitest";
import { until } from "./jobs.js";
import { clear, folderOn, makeLab, sorted, SUM } from "./ssh.js";

test("one command runs a job on two hosts and this machine, on each back end, and leaves nothing running", async (context) => {
  const { run, hosts, project } = await makeLab(context, { a: {}, b: {} }, { "sum.js": SUM });
  const first = await run(["--hosts", "a:2,b:1", "sum.js"]);
  expect(sorted(first.stdout)).toEqual(["[0] a 0 6", "[1] a 1 6", "[2] b 2 6"]);
  expect(first.status).toBe(0);
  expect(first.stderr).toMatch(new RegExp(`^silvic: sending \\d+ files \\(.* MB\\) of ${project} to a$`, "m"));
  expect(first.stderr).toContain(`silvic: a runs ranks 0 and 1 in ${hosts.a.home}/.cache/silvic/`);
  expect(hosts.a.processes()).toEqual([]);

  for (const backend of BACKENDS) {
    const env = { SILVIC_BACKEND: backend, SILVIC_ENCRYPT: "1" };
    const { stdout, stderr } = await run(
      ["--hosts", "b,localhost,a", "-n", "3", "node", "--no-warnings", join(project, "sum.js")],
      {
        env,
      },
    );
    expect(sorted(stdout)).toEqual(["[0] b 0 6", expect.stringMatching(/^\[1\] .* 1 6$/), "[2] a 2 6"]);
    expect(stderr).not.toContain("sending");
  }
  await clear(hosts.a, hosts.b);
});

test("a host file, doctor, a program that joins twice, and a command of the project's", async (context) => {
  const twice = `import { join } from "@silvic/ring";
    for (let time = 0; time < 3; time++) { const group = await join(); await group.barrier(); await group.close(); }`;
  const files = { "twice.js": twice, machines: "# ours\r\na slots=1\r\n\r\nb:2\r\n" };
  const { run, node, silvic, project, laptop } = await makeLab(context, { a: {}, b: {} }, files);
  expect(await run(["--hostfile", "machines", "twice.js"])).toMatchObject({ status: 0 });

  const { stdout } = await node([silvic, "doctor", "--hostfile", "machines", "--json"]).ended;
  const { ranks, links, allreduce, hasKey } = JSON.parse(stdout);
  expect(ranks.map(({ host }) => host)).toEqual(["a", "b", "b"]);
  expect(links.map(({ transport }) => transport)).toEqual(["tcp", BACKENDS.includes("native") ? "shm" : "tcp", "tcp"]);
  expect({ hasKey, wrongOn: allreduce.wrongOn }).toEqual({ hasKey: true, wrongOn: [] });

  const encrypted = await node([silvic, "doctor", "--hosts", "a:2"], { env: { SILVIC_ENCRYPT: "1" } }).ended;
  expect(encrypted.stdout).toMatch(/encryption: on(?![^]*Shared memory needs)/);

  // npx puts that folder on the PATH.
  const env = { PATH: `${join(project, "node_modules/.bin")}:${laptop.env.PATH}` };
  expect((await run(["--hosts", "a:1", "silvic", "--version"], { env })).stdout).toMatch(/^\[0\] \d+\.\d+\.\d+\n$/);
});

test("text stays text in paths, arguments and variables, and only named variables travel", async (context) => {
  const odd = `it's a "$(touch pwned)" \`touch pwned\` \\ é %41 #?;&!*`;
  const show = `import { readFileSync } from "node:fs";
    const { ODD, GIVEN, SILVIC_OWN, SECRET } = process.env;
    console.log(JSON.stringify([process.argv.slice(2), ODD, GIVEN, SILVIC_OWN, SECRET, readFileSync(process.argv[2], "utf8")]));`;
  const files = { [`${odd.replace("\\", "")}/show.js`]: show, [`${odd}\n${"long".repeat(40)}`]: "content" };
  const { run, hosts } = await makeLab(context, { a: {} }, files, { name: odd.replace("\\", ""), bare: true });
  const args = [Object.keys(files)[1], "", "-n", "a\nb"];
  const env = { ODD: odd, SILVIC_OWN: odd, SECRET: "stays" };
  const flags = ["--hosts", "a:1", "--no-prefix", "--env", "ODD", "--env", `GIVEN=x=${odd}`];
  const { stdout } = await run([...flags, Object.keys(files)[0], ...args], { env });
  expect(JSON.parse(stdout)).toEqual([args, odd, `x=${odd}`, odd, null, "content"]);
  expect(execFileSync("find", [hosts.a.folder, "-name", "pwned"], { encoding: "utf8" })).toBe("");
});

test("the key is in no command line and no file, and .env never leaves", async (context) => {
  const tell = `import { join } from "@silvic/ring";
    const group = await join();
    console.log(process.env.SILVIC_KEY);
    setInterval(() => group, 1000);`;
  const secret = `password-${Math.random()}`;
  const files = { "tell.js": tell, ".env": secret, "config/.env.local": secret, "node_modules/own/.env": secret };
  const { begin, hosts, laptop } = await makeLab(context, { a: {}, b: {} }, files);
  const job = begin(["--hosts", "a:1,b:1", "--no-prefix", "--min-world", "1", "tell.js"]);
  const [key, other] = await job.lines(2);
  expect(key).toMatch(/^[0-9a-f]{64}$/);
  expect(other).toBe(key);
  const filesWith = (text, ...folders) => {
    const script = 'grep -rlsF -f - "$@"; true';
    return execFileSync("sh", ["-c", script, "sh", ...folders], { input: text, encoding: "utf8" });
  };
  const [here, ...there] = [laptop.folder, hosts.a.folder, hosts.b.folder];
  expect(filesWith(key, here, laptop.env.XDG_CACHE_HOME, ...there)).toBe("");
  expect(
    execFileSync("sh", ["-c", "cat /proc/[0-9]*/cmdline 2>/dev/null; true"], { maxBuffer: 1e8 }).includes(key),
  ).toBe(false);
  expect(filesWith(secret, here)).not.toBe("");
  expect(filesWith(secret, ...there)).toBe("");
});

test("rank 0 gets stdin, again after a restart; signals arrive; a failure names the rank and its host", async (context) => {
  const files = {
    "count.js": `let bytes = 0;
      for await (const chunk of process.stdin) bytes += chunk.length;
      console.log(process.env.SILVIC_ATTEMPT, bytes);
      if (process.argv[2] && process.env.SILVIC_ATTEMPT === "0" && bytes > 0) process.exit(3);`,
    "signals.js": `process.on("SIGUSR2", () => (console.log("got it"), process.exit())); console.log("ready"); setInterval(() => {}, 1000);`,
    "fail.js": `import { join } from "@silvic/ring";
      const group = await join();
      if (group.rank === 1) { console.error("out of luck"); process.exit(7); }
      await group.barrier();`,
  };
  const { run, begin } = await makeLab(context, { a: {}, b: {} }, files);
  const input = Buffer.alloc(3_000_001);
  expect(sorted((await run(["--hosts", "a:1,b:1", "count.js"], { input })).stdout)).toEqual([
    "[0] 0 3000001",
    "[1] 0 0",
  ]);
  const restarted = await run(["--hosts", "a:1", "--restarts", "1", "count.js", "fail"], { input });
  expect(restarted).toMatchObject({ status: 0, stdout: "[0] 0 3000001\n[0] 1 3000001\n" });

  const job = begin(["--hosts", "a:1,b:1", "signals.js"]);
  await job.lines(2);
  job.child.kill("SIGUSR2");
  expect(sorted((await job.ended).stdout)).toEqual(["[0] got it", "[0] ready", "[1] got it", "[1] ready"]);

  const { status, stderr } = await run(["--hosts", "a:1,b:2", "fail.js"]);
  expect(stderr).toMatch(/silvic: rank 1 on b exited with code 7; its last output:\n {2}out of luck\n$/);
  expect(status).toBe(7);
  expect(await run(["--hosts", "a:1", "no-such-program"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot start on a: cannot run no-such-program"),
  });
});

test("a copy is never stale, keeps the ranks' own files, and is not shared by two jobs at once", async (context) => {
  const read = `import fs from "node:fs";
    console.log(fs.readFileSync("data.txt", "utf8"), fs.readdirSync(".").filter((name) => name.endsWith(".txt")).join());
    fs.writeFileSync("result.txt", "mine");
    if (process.argv[2]) { for await (const _ of process.stdin); console.log(fs.readFileSync("data.txt", "utf8")); }`;
  const files = { "work/read.js": read, "work/data.txt": "one", "work/old.txt": "", "big.bin": "x".repeat(1e6) };
  const { run, begin, project } = await makeLab(context, { a: {} }, files, { bare: true });
  const [args, options] = [["--hosts", "a:1", "--no-prefix", "read.js"], { cwd: join(project, "work") }];
  const held = begin([...args, "hold"], options);
  expect(await held.lines(1)).toEqual(["one data.txt,old.txt"]);

  execFileSync(
    "sh",
    ["-c", "cp -p data.txt .time; printf two > data.txt; touch -r .time data.txt; rm old.txt"],
    options,
  );
  const beside = await run(args, options);
  expect(beside.stdout).toBe("two data.txt\n");
  expect(beside.stderr).toContain("sending 1 file (3 B)");
  held.child.stdin.end();
  expect((await held.ended).stdout).toBe("one data.txt,old.txt\none\n");

  const copy = folderOn("a", held.stderr);
  expect(folderOn("a", beside.stderr)).not.toBe(copy);
  expect((await run(args, options)).stdout).toBe("two data.txt,result.txt\n");
  writeFileSync(join(copy, "data.txt"), "bad");
  expect((await run(args, options)).stdout).toBe("two data.txt,result.txt\n");
  expect(readFileSync(join(copy, "result.txt"), "utf8")).toBe("mine");
});

test("a pnpm workspace travels whole, from one of its packages", async (context) => {
  const files = {
    "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
    "packages/lib/package.json": '{ "name": "lib", "version": "1.0.0", "main": "index.js" }',
    "packages/lib/index.js": 'exports.word = "linked";',
    "vendored/package.json": '{ "name": "vendored", "version": "1.0.0" }',
    "vendored/index.js": 'exports.word = "stored";',
    "packages/app/package.json": '{ "dependencies": { "lib": "workspace:*", "vendored": "file:../../vendored" } }',
    "packages/app/main.js":
      'console.log(require("lib").word, require("vendored").word, require.resolve("vendored").includes(".pnpm"));',
  };
  const { run, project, laptop } = await makeLab(context, { a: {} }, files, { bare: true });
  execFileSync("pnpm", ["install", "--offline", "--no-frozen-lockfile", "--store-dir", join(laptop.folder, "store")], {
    cwd: project,
  });
  const { stdout, stderr } = await run(["--hosts", "a:1", "main.js"], { cwd: join(project, "packages/app") });
  expect(stdout).toBe("[0] linked stored true\n");
  expect(folderOn("a", stderr)).toMatch(/\/project\/packages\/app$/);
});

test("--no-copy runs in the same folder, and warns where the program differs", async (context) => {
  const machines = {
    a: { shares: true },
    b: { shares: true, boot: 'mount --bind "$HOME/other.js" "$HOME/../../laptop/app/say.js" || true' },
    c: {},
  };
  const { run, hosts, project } = await makeLab(
    context,
    machines,
    { "say.js": "console.log(process.cwd())" },
    { bare: true },
  );
  writeFiles(hosts.b.home, { "other.js": "console.log('stale')" });
  await hosts.b.kill();
  await hosts.b.boot();
  const { stdout, stderr } = await run(["--hosts", "a:1,b:1", "--no-copy", "say.js"]);
  expect(sorted(stdout)).toEqual([`[0] ${project}`, "[1] stale"]);
  expect(stderr).toBe(`silvic: warning: ${project}/say.js on b differs from the one here\n`);
  expect((await run(["--hosts", "c", "--no-copy", "say.js"])).stderr).toContain(
    `cannot start on c: it has no folder ${project}`,
  );
});

test("a slow reader slows the ranks of other hosts, and loses no line", async (context) => {
  const flood = 'for (let line = 0; line < 30_000; line++) console.log("x".repeat(999)); console.error("done");';
  const { begin } = await makeLab(context, { a: {} }, { "flood.js": flood }, { bare: true });
  const job = begin(["--hosts", "a:1", "--no-prefix", "flood.js"]);
  let readWhenDone;
  job.child.stderr.on("data", () => job.stderr.includes("done") && (readWhenDone ??= job.stdout.length));
  job.child.stdout.on("data", () => (job.child.stdout.pause(), setTimeout(() => job.child.stdout.resume(), 2)));
  await until(() => readWhenDone !== undefined);
  expect(readWhenDone).toBeGreaterThan(28e6);
  expect((await job.ended).stdout.length).toBe(30e6);
});
