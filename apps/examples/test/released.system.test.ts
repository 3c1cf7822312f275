/** Programs written against the release 065d45e, on today's packages. The examples that it had are such programs too. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@silvic/launch";
import { expect, onTestFinished, test } from "vitest";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

test("the examples of that release are as it had them; before changing one, copy it to released/ and run it here", () => {
  const names = ["allreduce", "driver", "exchange", "sockets", "tfjs", "worker-threads"];
  const text = names.map((name) => readFileSync(beside(`../${name}.js`), "utf8")).join("");
  expect(createHash("sha256").update(text).digest("hex").slice(0, 16)).toBe("e5ee961b4dfb99c9");
});

test("its calls work", async () => {
  const lines = [];
  await launch([beside("released/calls.js")], {
    world: 3,
    onLine: ({ stream, line }) => stream === "stdout" && lines.push(line),
  });
  expect(lines).toEqual(["done", "done", "done"]);
});

test("its commands work", () => {
  const cwd = mkdtempSync(join(tmpdir(), "silvic-released-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(beside("../../../packages/launch/bin/silvic.js"), join(cwd, "silvic"));
  symlinkSync(beside("../../trainer/bin/silvic-train.js"), join(cwd, "silvic-train"));
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
  const evaluation = JSON.parse(execFileSync("sh", [beside("released/commands.sh")], { cwd, env, encoding: "utf8" }));
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  expect(evaluation).toMatchObject({ objective: "binary", rows: 200, metrics: { accuracy: 1 } });
  expect(JSON.parse(read("summary.json"))).toMatchObject({
    model: "model.txt",
    report: "run.html",
    workers: { length: 2 },
  });
  expect(read("predictions.csv")).toMatch(/^id,p_1\n1,0\.9/);
  expect(read("doctor.json")).toContain('"wrongOn":[]');
});
