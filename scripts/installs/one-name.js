/** The tests of the package `silvic`, which are the same however it was installed. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { libraries, root } from "../workspace.js";
import { expectLibraryWorks, expectTrainerLearns } from "./expectations.js";
import { expectPageWorks, pagesWithFiles } from "./pages.js";

const TYPED = `
  import { join, startPool, type Group, type Pool } from "silvic";
  ${libraries.map(({ name }) => `import * as ${name} from "silvic/${name}";`).join("\n")}
  export const sums: Promise<Float32Array> = join().then((group: Group) => group.allreduce(new Float32Array(1)));
  export const pool: Promise<Pool> = startPool("work.js");
  // @ts-expect-error There is no such operator.
  ring.join().then((group) => group.allreduce(1, { op: "median" }));
`;

/** `installed` gives the project, once a `before` has made it. */
export function testOneName(installed, pages = pagesWithFiles) {
  for (const page of pages) test(`runs the files of ${page}`, () => expectPageWorks(installed(), page));
  for (const { name } of libraries)
    test(`gives silvic/${name}`, () => expectLibraryWorks(installed(), `silvic/${name}`));
  test("gives silvic-train", () => expectTrainerLearns(installed(), {}, "silvic/trainer"));

  test("gives the very same functions by require as its subpaths do", async () => {
    const program = `
      const [all, parts] = [require("silvic"), { ...require("silvic/ring"), ...require("silvic/launch") }];
      require("node:assert").deepStrictEqual({ ...all }, parts);
      console.log(typeof all.join, typeof all.startPool, typeof require("silvic/trainer").train);
    `;
    const { stdout } = await installed().run(["node", "--input-type=commonjs", "-e", program]);
    assert.equal(stdout, "function function function\n");
  });

  test("gives types, for import and for require", async () => {
    const files = { "typed.mts": `${TYPED} export { train } from "silvic/trainer";`, "typed.cts": TYPED };
    for (const [file, text] of Object.entries(files)) installed().write(file, text);
    const tsc = [join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--lib", "es2022"];
    const check = (...words) => installed().run([...tsc, "--typeRoots", join(root, "node_modules/@types"), ...words]);
    await check("--module", "node16", ...Object.keys(files));
    await check("--module", "commonjs", "--moduleResolution", "node10", "--skipLibCheck", "typed.cts");
  });
}
