import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeLab } from "./ssh.js";

test("the manual's script and pool run on two hosts", async (context) => {
  const page = readFileSync(new URL("../../../docs/several-machines.md", import.meta.url), "utf8");
  const fences = [...page.matchAll(/^```js\n\/\/ (\S+)\n(.*?)^```/gms)];
  const files = Object.fromEntries(fences.map(([, name, source]) => [name, source]));
  const { run, node } = await makeLab(context, { "node-a": {}, "node-b": {} }, files, { installs: "silvic" });
  const [, words] = /^\$ npx silvic run (.*)$/m.exec(page);
  expect(await run(words.split(" "))).toMatchObject({ status: 0, stdout: "[0] 4\n" });
  expect(await node(["squares.mjs"]).ended).toMatchObject({ status: 0, stdout: "[ 1, 4, 9, 16 ]\n" });
});
