import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { folderWith } from "@silvic/testkit";
import { expect, test } from "vitest";
import webpack from "webpack";

test.each([
  ["an ES module", "main.mjs", "import { localGroups } from FROM;", "../dist/index.js"],
  ["CommonJS", "main.cjs", "const { localGroups } = require(FROM);", "../dist/index.cjs"],
])("encrypt works in a webpack bundle of %s", async (_, name, line, entry) => {
  const folder = folderWith({
    [name]: `${line.replace("FROM", JSON.stringify(fileURLToPath(new URL(entry, import.meta.url))))}
      localGroups(2, { key: "sixteen bytes or more", encrypt: true, timeout: 20_000 }).then(async (groups) => {
        console.log(...(await Promise.all(groups.map((group) => group.allreduce(1)))), groups[0].describe().encrypted);
      });`,
  });
  const output = { path: folder, filename: "bundle.cjs" };
  const stats = await promisify(webpack)({ entry: join(folder, name), output, target: "node", mode: "production" });
  expect(stats.compilation.errors).toEqual([]);
  const options = { encoding: "utf8", env: { SILVIC_BACKEND: "portable" } };
  expect(execFileSync(process.execPath, [join(folder, output.filename)], options)).toBe("2 2 true\n");
});
