/** The repository's last commit, installed by `npm install git+file://…`: by the npm of SILVIC_TEST_NPM, if that is set. */

import { delimiter, dirname } from "node:path";
import { before, describe } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../workspace.js";
import { testOneName } from "./one-name.js";
import { Project } from "./project.js";

describe("silvic, installed from git", () => {
  const project = new Project();
  const [node, npm] = [process.env.SILVIC_TEST_NODE, process.env.SILVIC_TEST_NPM];
  const source = `git+${pathToFileURL(root)}`;
  // npm 12 is the strictest. It needs a newer Node, which only installs: the project then runs on this one.
  const strictly = () =>
    project.run([node, npm, "install", "--no-audit", "--prefer-offline", "--allow-git=all", source], {
      PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
    });
  before(() => (npm ? strictly() : project.install([source])));
  testOneName(() => project);
});
