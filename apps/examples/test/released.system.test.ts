/** Programs written against earlier releases, on today's packages. The examples that a release had are such programs too. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@silvic/launch";
import { expect, onTestFinished, test } from "vitest";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The releases had no package `silvic`. It exports the very functions that their examples imported from the layers. */
const byLayerNames = (source) =>
  source
    .replace('from "silvic/', 'from "@silvic/')
    .replace('from "silvic"', source.includes("startPool") ? 'from "@silvic/launch"' : 'from "@silvic/ring"');

test.each([
  ["065d45e", ["allreduce", "driver", "exchange", "sockets", "tfjs", "worker-threads"], "e5ee961b4dfb99c9"],
  ["7711b27", ["pool", "pool-work", "task-farm"], "c6e27675f1c6dd4a"],
])(
  "the examples of %s are as it had them; before changing one, copy it to released/ and run it here",
  (_, names, hash) => {
    const text = names.map((name) => byLayerNames(readFileSync(beside(`../${name}.js`), "utf8"))).join("");
    expect(createHash("sha256").update(text).digest("hex").slice(0, 16)).toBe(hash);
  },
);

/** Runs a program in an empty folder, with the commands on its PATH. */
function run(program, path) {
  const cwd = mkdtempSync(join(tmpdir(), "silvic-released-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(beside("../../../packages/launch/bin/silvic.js"), join(cwd, "silvic"));
  symlinkSync(beside("../../trainer/bin/silvic-train.js"), join(cwd, "silvic-train"));
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
  const stdout = execFileSync(program, [beside(`released/${path}`)], { cwd, env, encoding: "utf8" });
  return { stdout, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test("the calls of 065d45e work", async () => {
  const lines = [];
  await launch([beside("released/065d45e/calls.js")], {
    world: 3,
    onLine: ({ stream, line }) => stream === "stdout" && lines.push(line),
  });
  expect(lines).toEqual(["done", "done", "done"]);
});

test("the commands of 065d45e work", () => {
  const { stdout, read } = run("sh", "065d45e/commands.sh");
  expect(JSON.parse(stdout)).toMatchObject({ objective: "binary", rows: 200, metrics: { accuracy: 1 } });
  expect(JSON.parse(read("summary.json"))).toMatchObject({
    model: "model.txt",
    report: "run.html",
    workers: { length: 2 },
  });
  expect(read("predictions.csv")).toMatch(/^id,p_1\n1,0\.9/);
  expect(read("doctor.json")).toContain('"wrongOn":[]');
});

test("the calls, pools, jobs and training of 7711b27 work", () => {
  expect(run(process.execPath, "7711b27/driver.js").stdout).toBe("done\n");
});

test("the commands of 7711b27 work", () => {
  const { stdout, read } = run("sh", "7711b27/commands.sh");
  expect(JSON.parse(stdout)).toMatchObject({ rows: 400, metrics: { accuracy: 1 } });
  expect([read("fed.txt"), read("doctor.json")]).toEqual(["fed\n", expect.stringContaining('"wrongOn":[]')]);
});
