/** `silvic run` in a project that Yarn installs with Plug'n'Play, where packages lie in zip files. */

import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hasNative, installSilvic } from "@silvic/testkit";
import { expect, test } from "vitest";
import { packArguments, published, root, tarballOf } from "../../../scripts/workspace.js";
import { need } from "./cluster.js";
import { running, scratch, start, until } from "./jobs.js";

test("under Plug'n'Play ranks run natively, and the watchdog works", async (context) => {
  const yarn = [process.execPath, need(context, "yarn.js", "yarn")];
  const [cwd, temporary] = [scratch(), scratch()];
  execFileSync("pnpm", packArguments(cwd), { cwd: root });
  // Other people's packages come from this checkout too, so no registry is asked.
  const others = {};
  const packages = join(installSilvic(scratch()), "../..");
  for (const path of readdirSync(packages, { recursive: true })) {
    const [, name] = /^(?!@silvic)((?:@[^/]+\/)?[^/@][^/]*)\/package\.json$/.exec(path) ?? [];
    if (name === undefined) continue;
    const tarball = join(cwd, `${basename(name)}.tgz`);
    execFileSync("tar", ["-czf", tarball, basename(name)], { cwd: dirname(join(packages, name)) });
    others[name] = `file:${tarball}`;
  }
  const resolutions = Object.fromEntries(published.map((one) => [one.manifest.name, `file:${tarballOf(one, cwd)}`]));
  const { "@silvic/launch": launch, "@silvic/ring": ring } = resolutions;
  const manifest = {
    dependencies: { "@silvic/launch": launch, "@silvic/ring": ring },
    resolutions: { ...resolutions, ...others },
  };
  writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest));
  const source = `
    import { join } from "@silvic/ring";
    const group = await join();
    console.log(process.pid, process.ppid, process.versions.pnp > 0, group.describe().backend, await group.allreduce(1));
    setTimeout(() => {}, 50_000);`;
  writeFileSync(join(cwd, "rank.mjs"), source);
  const env = {
    ...{ PATH: process.env.PATH, HOME: scratch(), TMPDIR: temporary },
    ...{ YARN_ENABLE_NETWORK: "0", YARN_ENABLE_TELEMETRY: "0", YARN_ENABLE_IMMUTABLE_INSTALLS: "0" },
  };
  const installed = await start([...yarn, "install"], { cwd, env }).ended;
  expect(installed.status, installed.stdout).toBe(0);

  const job = start([...yarn, "silvic", "run", "-n", "2", "--no-prefix", "rank.mjs"], { cwd, env });
  const lines = await Promise.race([job.lines(2), job.ended.then(({ stderr }) => expect.fail(stderr))]);
  const reports = lines.map((line) => line.split(" "));
  expect(reports.map((words) => words.slice(2))).toEqual(
    Array(2).fill(["true", hasNative ? "native" : "portable", "2"]),
  );

  process.kill(Number(reports[0][1]), "SIGKILL");
  await until(() => !readdirSync(temporary).some((name) => name.startsWith("silvic-")));
  expect(running(reports.map(([pid]) => pid))).toEqual([]);
});
