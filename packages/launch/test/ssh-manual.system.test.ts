import { expect, test } from "vitest";
import { fences, read } from "../../../scripts/manual.js";
import { makeLab } from "./ssh.js";

test("the manual's script and pool run on two hosts", async (context) => {
  const page = "docs/several-machines.md";
  const named = fences.filter((fence) => fence.page === page && fence.file);
  const files = Object.fromEntries(named.map(({ file, source }) => [file, source]));
  const { run, node } = await makeLab(context, { "node-a": {}, "node-b": {} }, files, { installs: "silvic" });
  const [, words] = /^\$ npx silvic run (.*)$/m.exec(read(page));
  expect(await run(words.split(" "))).toMatchObject({ status: 0, stdout: "[0] 4\n" });
  expect(await node(["squares.mjs"]).ended).toMatchObject({ status: 0, stdout: "[ 1, 4, 9, 16 ]\n" });
});
