/** Each package, installed alone from its tarball, with install scripts off and no compiler. Needs a build. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { build } from "esbuild";
import { expectLibraryWorks, expectRanksMeet, expectTrainerLearns } from "./expectations.js";
import { bare, installAlone } from "./from-tarballs.js";
import { testOneName } from "./one-name.js";
import { Project } from "./project.js";

function installedIn(project) {
  const { packages } = JSON.parse(readFileSync(join(project.folder, "package-lock.json"), "utf8"));
  const paths = Object.keys(packages).filter(Boolean);
  return paths.map((path) => path.replace(/^node_modules\/(@silvic\/)?/, "")).sort();
}

const TAR = ["tar", "@isaacs/fs-minipass", "chownr", "minipass", "minizlib", "yallist"];

const BRINGS = {
  wire: ["wire"],
  sys: ["sys"],
  rendezvous: ["rendezvous", "sys", "wire"],
  ring: ["rendezvous", "ring", "sys", "wire"],
  launch: ["commander", "ignore", "launch", "rendezvous", "ring", "sys", "wire", ...TAR].sort(),
};

for (const [name, brings] of Object.entries(BRINGS)) {
  test(`@silvic/${name} brings only ${brings.join(", ")}, and does its job`, async () => {
    const project = await installAlone(`@silvic/${name}`);
    assert.deepEqual(installedIn(project), brings);
    await expectLibraryWorks(project, `@silvic/${name}`, bare);
    if (name === "launch") await expectRanksMeet(project, bare);
  });
}

test("@silvic/trainer trains, and does not bring the demo's data", async () => {
  const project = await installAlone("@silvic/trainer");
  assert.ok(!installedIn(project).includes("vega-datasets"));
  await expectTrainerLearns(project, bare);
});

describe("silvic, installed from its tarball", () => {
  let project;
  before(async () => (project = await installAlone("silvic")));
  testOneName(() => project, ["README.md"]);
});

for (const [format, suffix] of Object.entries({ esm: "mjs", cjs: "cjs" })) {
  test(`a program bundled as ${format} warns once and runs portably, or natively given SILVIC_ADDON`, async () => {
    const source = await installAlone("@silvic/ring");
    const contents = `
      import { localGroups } from "@silvic/ring";
      localGroups(2).then(async (groups) => {
        console.log(groups[0].describe().backend, ...(await Promise.all(groups.map((group) => group.allreduce(2)))));
        await Promise.all(groups.map((group) => group.close()));
      });
    `;
    const deployed = new Project();
    const outfile = join(deployed.folder, `out/program.${suffix}`);
    await build({ stdin: { contents, resolveDir: source.folder }, bundle: true, platform: "node", format, outfile });

    const { stdout, stderr } = await deployed.run(["node", outfile], { SILVIC_BACKEND: "" });
    assert.equal(stdout, "portable 4 4\n");
    assert.equal(stderr.match(/SILVIC_PORTABLE.*no addon/g)?.length, 1, stderr);
    await assert.rejects(deployed.run(["node", outfile]), /SILVIC_BACKEND is native, but there is no addon/);

    const addon = join(source.folder, `node_modules/@silvic/sys/prebuilds/${process.platform}-${process.arch}.node`);
    const native = await deployed.run(["node", outfile], { SILVIC_ADDON: addon });
    assert.deepEqual(native, { stdout: "native 4 4\n", stderr: "" });
  });
}
