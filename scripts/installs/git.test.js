/** The repository's last commit, installed by `npm install git+file://…`: by the npm of SILVIC_TEST_NPM, if that is set. */

import { delimiter, dirname, join } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { libraries, root } from "../workspace.js";
import { expectLibraryWorks, expectRanksMeet, expectTrainerLearns } from "./expectations.js";
import { Project } from "./project.js";

describe("an install from git", () => {
  const project = new Project();
  // Whatever the commit shares with this checkout need not be built a second time.
  const cache = { TURBO_CACHE_DIR: join(root, ".turbo/cache") };
  const [node, npm] = [process.env.SILVIC_TEST_NODE, process.env.SILVIC_TEST_NPM];
  const source = `git+${pathToFileURL(root)}`;
  // npm 12 is the strictest. It needs a newer Node, which only installs: the project then runs on this one.
  const strictly = () =>
    project.run([node, npm, "install", "--no-audit", "--prefer-offline", "--allow-git=all", source], {
      ...cache,
      PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
    });
  before(() => (npm ? strictly() : project.install([source], cache)));

  for (const { name } of libraries) test(`gives silvic/${name}`, () => expectLibraryWorks(project, `silvic/${name}`));
  test("gives silvic", () => expectRanksMeet(project, "silvic/ring"));
  test("gives silvic-train", () => expectTrainerLearns(project, {}, "silvic/trainer"));

  test("gives types, for import and for require", async () => {
    const program = `
      ${libraries.map(({ name }) => `import * as ${name} from "silvic/${name}";`).join("\n")}
      export const sums: Promise<Float32Array> = ring.join().then((group) => group.allreduce(new Float32Array(1)));
      // @ts-expect-error There is no such operator.
      ring.join().then((group) => group.allreduce(1, { op: "median" }));
    `;
    const files = ["typed.mts", "typed.cts"];
    for (const file of files) project.write(file, program);
    const target = ["--module", "node16", "--lib", "es2022", "--typeRoots", join(root, "node_modules/@types")];
    await project.run([join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", ...target, ...files]);
  });
});
