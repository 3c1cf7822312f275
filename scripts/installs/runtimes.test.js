/**
 * `silvic` on the oldest Nodes that it allows, and on Deno and Bun. `.ci/installs` puts those programs in SILVIC_TOOLS.
 */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { describe, test } from "node:test";
import semver from "semver";
import { published, readManifest, root } from "../workspace.js";
import { expectTrainerLearns } from "./expectations.js";
import { installAlone } from "./from-tarballs.js";

const tools = process.env.SILVIC_TOOLS ?? join(homedir(), ".cache/silvic-tools");
const project = await installAlone("silvic");

test("no package allows a Node that one of its dependencies does not", () => {
  const { packages } = JSON.parse(readFileSync(join(project.folder, "package-lock.json"), "utf8"));
  const below = ({ dependencies = {} }) =>
    Object.keys(dependencies).flatMap((name) => [name, ...below(packages[`node_modules/${name}`])]);
  for (const manifest of [readManifest(root), ...published.map((one) => one.manifest)]) {
    const allows = (name) =>
      semver.subset(manifest.engines.node, packages[`node_modules/${name}`].engines?.node ?? "*");
    assert.deepEqual(
      below(manifest).filter((name) => !allows(name)),
      [],
      manifest.name,
    );
  }
});

for (const major of [20, 22]) {
  test(`on the oldest Node ${major} that the packages allow, each can be required, and ranks and the trainer run`, async () => {
    const env = { PATH: join(tools, `oldest${major}`, "bin") + delimiter + process.env.PATH };
    const version = semver.parse((await project.run(["node", "--version"], env)).stdout.trim());
    for (const { manifest } of published) await project.run(["node", "--require", manifest.name, "-e", "0"], env);
    const { engines } = readManifest(join(project.folder, "node_modules/silvic"));
    assert.ok(!semver.satisfies(`${version.major}.${version.minor - 1}.99`, engines.node), "an older one is allowed");
    await project.run(["node", "use-runtime.js", "elastic"], env);
    await expectTrainerLearns(project, env);
  });
}

/** Each job either works, or fails with these words. docs/releasing.md has the same table. */
const RUNTIMES = {
  Deno: {
    command: [join(tools, "runtimes/node_modules/.bin/deno"), "run", "-A"],
    works: ["collectives", "objects", "threads", "processes", "launch", "elastic"],
    lacks: {
      encrypt: /Deno [\d.]+ has no TLS 1\.3/,
      hosts: /hosts cannot be used, as Deno/,
      limits: /Deno [\d.]+ does not end a thread/,
    },
  },
  Bun: {
    command: [join(tools, "runtimes/node_modules/.bin/bun")],
    works: ["collectives", "objects", "threads", "launch"],
    lacks: {
      encrypt: /Bun [\d.]+ has no TLS 1\.3/,
      hosts: /hosts cannot be used, as Bun/,
      limits: /Bun [\d.]+ does not end a thread/,
      processes: /Bun [\d.]+ has no v8\.Serializer/,
      elastic: /v8 Serializer is not yet implemented in Bun/,
    },
  },
};

for (const [name, { command, works, lacks }] of Object.entries(RUNTIMES)) {
  describe(`on ${name}`, () => {
    const run = (job, backend) => project.run([...command, "use-runtime.js", job], { SILVIC_BACKEND: backend });
    for (const job of works) {
      for (const backend of ["native", "portable"])
        test(`${job}, ${backend}`, async () => assert.equal((await run(job, backend)).stdout, "done\n"));
    }
    for (const [job, stderr] of Object.entries(lacks))
      test(`${job} is refused with the cause`, () => assert.rejects(run(job, "native"), { stderr }));
  });
}
