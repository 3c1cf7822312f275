/** A pool works wherever JavaScript is written: in either kind of module, under loaders and watchers, and in bundles. */

import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { installSilvic, writeFiles } from "@silvic/testkit";
import { build } from "esbuild";
import { describe, expect, test, type TestContext } from "vitest";
import webpack from "webpack";
import { lacking, need } from "./cluster.js";
import { PACKAGE, scratch, start } from "./jobs.js";

const INSTALLED = join(PACKAGE, "../../node_modules");
const TSX = "node_modules/tsx/dist/cli.mjs";

const IMPORT = 'import { currentTask, isPoolRank, startPool } from "@silvic/launch";';
const REQUIRE = 'const { currentTask, isPoolRank, startPool } = require("@silvic/launch");';

const FUNCTIONS = `
  const scale = (value) => FACTOR * value;
  const place = () => [isPoolRank, currentTask().world];
  const sum = (group) => group.allreduce(currentTask().rank + 1);`;
const NAMES = "{ scale, place, sum }";

/** An expression that prints a line for each runtime, and one for hosts. */
const using = (module: string, options = "{}"): string => `(async () => {
  for (const runtime of ["thread", "process", "hosts"]) {
    const place = runtime === "hosts" ? { hosts: ["localhost"] } : { runtime };
    const pool = await startPool(${module}, { world: 2, ...place, ...${options} });
    const tasks = [pool.run("scale", [21]), pool.map("scale", [1, 2, 3]).toArray(), pool.run("place")];
    console.log(runtime, JSON.stringify([isPoolRank, ...(await Promise.all([...tasks, pool.call("sum")]))]));
    await pool.close();
  }
})()`;
const PRINTED = ["thread", "process", "hosts"]
  .map((runtime) => `${runtime} [false,42,[2,4,6],[true,2],[3,3]]\n`)
  .join("");

const FILES = {
  "work.mjs": `${IMPORT} const FACTOR = 2; ${FUNCTIONS} export ${NAMES};`,
  "work.cjs": `${REQUIRE} const FACTOR = 2; ${FUNCTIONS} module.exports = ${NAMES};`,
  "main.mjs": `${IMPORT} ${using("process.argv[2]")}`,
  "main.cjs": `${REQUIRE} ${using("process.argv[2]")}`,
  "both.mjs": `${IMPORT} const FACTOR = 2; ${FUNCTIONS} export ${NAMES}; if (!isPoolRank) ${using("process.argv[1]")}`,
  "main.ts": `${IMPORT} const file: string = process.argv[2]; ${using("file")}`,
  "factor.ts": "export const FACTOR: number = 2;",
  "stripped.ts": `${IMPORT} import { FACTOR } from "./factor.ts"; ${FUNCTIONS} export ${NAMES};`,
  "compiled.ts": `${IMPORT} import { FACTOR as TWO } from "./factor.js";
    enum Factor { One = 1 } const FACTOR = Factor.One * TWO; ${FUNCTIONS} export ${NAMES};`,
  "listener.cjs": `const { parentPort } = require("node:worker_threads");
    (parentPort ?? process).on("message", (message) => console.log("overheard", message));`,
};

function project(type = "module"): string {
  const folder = scratch();
  writeFiles(folder, { ...FILES, "package.json": JSON.stringify({ type }) });
  mkdirSync(join(folder, "node_modules/@silvic"), { recursive: true });
  symlinkSync(PACKAGE, join(folder, "node_modules/@silvic/launch"));
  for (const name of ["tsx", "vitest"])
    symlinkSync(realpathSync(join(INSTALLED, name)), join(folder, "node_modules", name));
  return folder;
}

/** Version 20 stands for the Node that runs the tests. */
function nodeOf(context: TestContext, version: number): string {
  if (version === 20) return process.execPath;
  const path = need(context, "node", `node${version}`);
  const isWanted = execFileSync(path, ["--version"], { encoding: "utf8" }).startsWith(`v${version}.`);
  return isWanted ? path : lacking(context, `Node ${version} is not installed; .ci/installs installs it`);
}

async function expectToWork(command: string[], cwd: string, env = {}): Promise<void> {
  const ending = await start(command, { cwd, env: { ...process.env, ...env } }).ended;
  expect(ending).toEqual({ status: 0, signal: null, stdout: PRINTED, stderr: "" });
}

test.for(["main.mjs work.mjs", "main.cjs work.cjs", "both.mjs", "--require ./listener.cjs main.mjs work.mjs"])(
  "node %s",
  (words) => expectToWork([process.execPath, ...words.split(" ")], project()),
);

test("node -pe", async () => {
  const source = `${REQUIRE} void ${using('"work.cjs"')}`;
  const { status, stdout, stderr } = await start([process.execPath, "-pe", source], { cwd: project() }).ended;
  expect([status, stdout.replace("undefined\n", ""), stderr]).toEqual([0, PRINTED, ""]);
});

test("tsx in NODE_OPTIONS loads TypeScript", () =>
  expectToWork([process.execPath, "main.ts", "compiled.ts"], project(), { NODE_OPTIONS: "--import=tsx" }));

describe.each([20, 22, 24])("on Node %i", (version) => {
  test.for([
    [TSX, "module"],
    ["--import tsx", "commonjs"],
  ])("node %s loads TypeScript in a package of type %s", ([words, type], context) =>
    expectToWork([nodeOf(context, version), ...words.split(" "), "main.ts", "compiled.ts"], project(type)),
  );

  test.skipIf(version === 20)("Node strips the types itself", (context) =>
    expectToWork([nodeOf(context, version), "main.ts", "stripped.ts"], project()),
  );

  test("node --watch", async (context) => {
    const command = [nodeOf(context, version), "--watch", "main.mjs", "work.mjs"];
    const { lines } = start(command, { cwd: project() });
    const printed = await lines(4);
    expect([`${printed.slice(0, 3).join("\n")}\n`, printed[3]]).toEqual([
      PRINTED,
      expect.stringContaining("Completed running"),
    ]);
  });
});

test.skipIf(process.features.typescript)(
  "under vitest, the error for a TypeScript module names a way that works",
  async () => {
    const cwd = project();
    const source = `${IMPORT} import { expect, test } from "vitest";
      test("a pool", { timeout: 0 }, async () => {
        for (const runtime of ["thread", "process"])
          await expect(startPool("compiled.ts", { world: 1, runtime })).rejects.toThrow('execArgv: ["--import", "tsx"]');
        let printed = "";
        const console = { log: (...words) => (printed += words.join(" ") + "\\n") };
        await ${using('"work.mjs"')};
        await ${using('"compiled.ts"', '{ execArgv: ["--import", "tsx"] }')};
        expect(printed).toBe(${JSON.stringify(PRINTED.repeat(2))});
      });`;
    const config = "export default { test: { server: { deps: { external: [/dist/] } } } };";
    writeFiles(cwd, { "pool.test.ts": source, "vitest.config.js": config });
    const command = [process.execPath, "node_modules/vitest/vitest.mjs", "run"];
    const { status, stdout, stderr } = await start(command, { cwd }).ended;
    expect(status, stdout + stderr).toBe(0);
  },
);

describe("a bundle runs when the packages that it was made from are gone", () => {
  type Bundler = (from: string, to: string, entries: string[], extension: string) => Promise<unknown[]>;

  const byEsbuild =
    (format: "esm" | "cjs", minify: boolean): Bundler =>
    async (absWorkingDir, outdir, entryPoints, extension) => {
      const paths = { absWorkingDir, outdir, entryPoints, outExtension: { ".js": extension } };
      return (await build({ ...paths, bundle: true, platform: "node", format, minify })).warnings;
    };

  const byWebpack =
    (type: "module" | "commonjs2", minimize: boolean): Bundler =>
    async (context, path, entries, extension) => {
      const module = type === "module";
      const stats = await promisify(webpack)({
        mode: "production",
        target: "node20",
        context,
        entry: Object.fromEntries(entries.map((file) => [file.split(".")[0], `./${file}`])),
        output: { path, filename: `[name]${extension}`, module, library: { type } },
        optimization: { minimize },
        experiments: { outputModule: module },
      });
      const { errors, warnings, assets } = stats.toJson();
      const strays = assets.filter(({ name }) => !/^(main|work|both)\./.test(name));
      return [...[...errors, ...warnings].map(({ message }) => message), ...strays.map(({ name }) => name)];
    };

  test.for<[string, Bundler, string, string]>([
    ["esbuild, as an ES module", byEsbuild("esm", false), "main.mjs work.mjs", ".mjs"],
    ["esbuild, as CommonJS", byEsbuild("cjs", false), "main.mjs work.mjs", ".cjs"],
    ["esbuild, minified, as one ES module", byEsbuild("esm", true), "both.mjs", ".mjs"],
    ["esbuild, minified, from CommonJS", byEsbuild("cjs", true), "main.cjs work.cjs", ".cjs"],
    ["webpack, as CommonJS", byWebpack("commonjs2", false), "main.mjs work.mjs", ".cjs"],
    ["webpack, minified, as one ES module", byWebpack("module", true), "both.mjs", ".mjs"],
    ["webpack, from CommonJS", byWebpack("commonjs2", false), "main.cjs work.cjs", ".cjs"],
  ])("%s", async ([, bundle, words, extension]) => {
    const [from, to, entries] = [scratch(), scratch(), words.split(" ")];
    installSilvic(from);
    writeFiles(from, FILES);
    expect(await bundle(from, to, entries, extension)).toEqual([]);
    rmSync(from, { recursive: true });

    const files = entries.map((file) => file.replace(/\.\w+$/, extension));
    const { status, stdout, stderr } = await start([process.execPath, ...files], { cwd: to }).ended;
    expect([status, stdout], stderr).toEqual([0, PRINTED]);
    // A bundle has no addon.
    expect(stderr.split("\n").filter((line) => !/^$|SILVIC_PORTABLE|--trace-warnings/.test(line))).toEqual([]);
  });
});
