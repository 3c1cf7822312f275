import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "@silvic/testkit";
import { expect, test } from "vitest";

/** Stands for Electron's binary, which is Node only if that variable is set. */
const ELECTRON = `#!/bin/sh
echo "\${ELECTRON_RUN_AS_NODE:-window}" >>"$(dirname "$0")/starts"
unset ELECTRON_RUN_AS_NODE
exec "${process.execPath}" "$@"`;

const APP = `
  process.versions.electron = "40.0.0";
  process.execPath = process.cwd() + "/electron";
  const { launch, startPool } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
  await launch(["work.mjs"], { world: 1 });
  await launch(["work.mjs"], { hosts: ["localhost:1"] });
  await launch(["sh", "-c", 'test -z "$ELECTRON_RUN_AS_NODE"'], { world: 1 });
  await (await startPool("work.mjs", { world: 1, runtime: "process" })).close();`;

test("under Electron, every child that runs its binary is told to be Node, and no other child is", () => {
  const cwd = folderWith({ electron: ELECTRON, "app.mjs": APP, "work.mjs": "export function work() {}" });
  chmodSync(join(cwd, "electron"), 0o755);
  execFileSync(process.execPath, ["app.mjs"], { cwd });
  const starts = readFileSync(join(cwd, "starts"), "utf8").trim().split("\n");
  // The two ranks and the agent, and whichever watchdogs had the time to start.
  expect(starts.length).toBeGreaterThanOrEqual(3);
  expect(new Set(starts)).toEqual(new Set(["1"]));
});
