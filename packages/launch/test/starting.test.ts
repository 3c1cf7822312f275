/** What ranks are started with, and what is refused before any starts. */

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { usableCores } from "@silvic/ring/internal";
import { expect, test } from "vitest";
import type { LaunchOptions } from "../dist/index.js";
import { failureOf, linesByRank, node, PACKAGE, scratch, sh, silvicRun, start } from "./jobs.js";

const PLACE = "echo $SILVIC_RANK $SILVIC_WORLD $SILVIC_LOCAL_RANK $SILVIC_LOCAL_WORLD $SILVIC_ATTEMPT";

test("each rank is told its place, whatever an outer launcher set", async () => {
  const lines = await linesByRank(sh(PLACE), { world: 3, env: { SILVIC_RANK: "7", SILVIC_WORLD: "9" } });
  expect(lines).toEqual({ 0: ["0 3 0 3 0"], 1: ["1 3 1 3 0"], 2: ["2 3 2 3 0"] });
});

test("the world defaults to the usable cores", async () => {
  expect(Object.keys(await linesByRank(sh(PLACE), {}))).toHaveLength(usableCores());
});

test("nodes share out the world in order, and agree on the coordinator and the token", async () => {
  const command = sh(`${PLACE} $SILVIC_COORDINATOR $SILVIC_TOKEN $SILVIC_KEY`);
  const job = { world: 3, nodes: 2, coordinator: "[::1]:7", env: { SILVIC_TOKEN: "0x10", SILVIC_KEY: "key" } };
  expect(await Promise.all([0, 1].map((nodeRank) => linesByRank(command, { ...job, nodeRank })))).toEqual([
    { 0: ["0 3 0 2 0 [::1]:7 16 key"], 1: ["1 3 1 2 0 [::1]:7 16 key"] },
    { 2: ["2 3 0 1 0 [::1]:7 16 key"] },
  ]);
});

test("ranks meet at one file in a private directory, which is gone afterwards", async () => {
  const script = 'file=${SILVIC_COORDINATOR#file:}; touch "$file"; echo "$file"; ls -ld "${file%/*}"';
  const lines = await linesByRank(sh(script), { world: 2 });
  const [file, listing] = lines[0];
  expect(lines[1][0]).toBe(file);
  expect(listing).toMatch(/^drwx------/);
  expect(existsSync(dirname(dirname(file)))).toBe(false);
});

test("env adds and removes variables, cwd is the working directory, and stdin is empty", async () => {
  const cwd = scratch();
  const env = { ADDED: "yes", HOME: undefined, NODE_OPTIONS: "--title=kept" };
  const script = `console.log(process.env.ADDED, process.env.HOME, process.title, process.cwd(), fs.readFileSync(0).length)`;
  expect(await linesByRank(node(script), { world: 1, cwd, env })).toEqual({ 0: [`yes undefined kept ${cwd} 0`] });
});

test("a script runs by its path alone, and its arguments arrive untouched", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "my $cript.js"), "console.log(JSON.stringify(process.argv.slice(2)))");
  const args = ["-n", "9", "--help", "--", "--no-prefix", "-V", "a b", `"'`, "$HOME", "`id`", "", "*", "a\nb"];
  const { stdout, status } = await silvicRun(["-n", "2", "--no-prefix", "my $cript.js", ...args], { cwd }).ended;
  expect({ stdout, status }).toEqual({ stdout: `${JSON.stringify(args)}\n`.repeat(2), status: 0 });
});

test("an executable script keeps its own interpreter", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "job.js"), "#!/bin/sh\necho shell\n", { mode: 0o755 });
  expect(await linesByRank(["job.js"], { world: 1, cwd })).toEqual({ 0: ["shell"] });
});

test.skipIf(process.features.typescript)("TypeScript that this Node cannot read ends in a hint", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "typed.ts"), "const rounds: number = 1;");
  writeFileSync(join(cwd, "typed.mts"), "const rounds: number = 1;");
  writeFileSync(join(cwd, "plain.ts"), "throw new Error('not about types')");
  const [typed, module, plain] = await Promise.all([
    silvicRun(["-n", "1", "typed.ts"], { cwd }).ended,
    failureOf([process.execPath, "typed.mts"], { world: 1, cwd }),
    failureOf(["plain.ts"], { world: 1, cwd }),
  ]);
  expect(typed.stderr).toMatch(
    /\nsilvic: this Node .* 22.18 or later, .*--import=tsx, or compile the program first\n$/,
  );
  expect(module.hint).toContain("does not strip TypeScript's types");
  expect(plain).toMatchObject({ hint: undefined, output: expect.stringContaining("not about types") });
});

test("the CommonJS build launches too", async () => {
  const script = `require("@silvic/launch").launch([process.execPath, "-p", "6 * 7"], { world: 1 })`;
  expect(await start(node(script), { cwd: PACKAGE }).ended).toMatchObject({ status: 0, stdout: "[0] 42\n" });
});

test("a program that cannot run is one error that says why", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "train.py"), "");
  mkdirSync(join(cwd, "folder"));
  const reasons = {
    "no-such-program": `it is neither on PATH nor a file in ${cwd}`,
    "./folder": `${cwd}/folder is not a file`,
    "train.py": "it is not executable; put its interpreter before it, or use chmod +x",
  };
  for (const [program, reason] of Object.entries(reasons)) {
    const error = await failureOf([program], { world: 2, cwd });
    expect(error).toMatchObject({ code: "config", message: `cannot run ${program}: ${reason}` });
  }
});

test.each<[LaunchOptions, RegExp]>([
  [{ world: 0 }, /world must be a whole number of at least 1, not 0/],
  [{ world: 1.5 }, /world must be a whole number/],
  [{ world: 100_000 }, /ranks on one machine must be .* to 4096/],
  [{ world: 2, inspect: 2 }, /rank to inspect .* from 0 to 1, not 2/],
  [{ inspect: 0, inspectBrk: 0 }, /not both/],
  [{ restarts: -1 }, /restarts/],
  [{ grace: NaN }, /grace period/],
  [{ timeout: -1 }, /timeout/],
  [{ bind: "sockets" as "none" }, /bind must be "cores" or "none"/],
  [{ cwd: "/no/such/place" }, /no such directory/],
  [{ coordinator: "localhost" }, /host:port/],
  [{ coordinator: "localhost:65536" }, /host:port/],
  [{ coordinator: "file:x", env: { SILVIC_TOKEN: "abc" } }, /SILVIC_TOKEN/],
  [{ nodes: 2, nodeRank: 0, world: 2 }, /needs a coordinator/],
  [{ nodes: 2, world: 2, coordinator: "file:x" }, /--node-rank/],
  [{ nodes: 2, nodeRank: 0, coordinator: "file:x" }, /needs a world/],
  [{ nodes: 2, nodeRank: 2, world: 2, coordinator: "file:x" }, /node rank .* from 0 to 1, not 2/],
  [{ nodes: 3, nodeRank: 0, world: 2, coordinator: "file:x" }, /world .* at least 3/],
])("%j is refused", async (options, message) => {
  expect(await failureOf(["true"], options)).toMatchObject({ code: "config", message: expect.stringMatching(message) });
});

test.each([[[]], [[""]], [["echo", 1]], ["echo hello"]])("the command %j is refused", async (command) => {
  expect((await failureOf(command as string[])).message).toMatch(/must be a program and its arguments/);
});

test.each([
  [["--grace", "5", "true"], /^silvic: .*--grace.* with its unit/],
  [["no-such-script.js"], /^silvic: cannot run no-such-script.js/],
])("silvic run %j exits with status 2", async (args, message) => {
  expect(await silvicRun(args).ended).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
