/** The files of the manual's pages, pasted into a project and run as each page says. */

import assert from "node:assert/strict";
import { fences, read } from "../manual.js";

export const pagesWithFiles = [...new Set(fences.flatMap(({ page, file }) => (file ? [page] : [])))];

/** The hosts that the manual names are this machine here. `ssh-manual.system.test.ts` runs that page on real ones. */
const onThisMachine = (text) =>
  text.replace("node-a:29400", "file:meeting").replace(/node-[ab](?=:\d\b)/g, "localhost");

/** Runs a file by each `npx silvic run` on its page that names it, side by side, or else by `node`. */
async function printedBy(project, page, file) {
  const given = [...read(page).matchAll(new RegExp(`npx (silvic run [^\`\\n]*${file})`, "g"))];
  const commands = given.length > 0 ? given.map(([, words]) => onThisMachine(words).split(" ")) : [["node", file]];
  const outputs = await Promise.all(commands.map((command) => project.run(command)));
  return outputs.flatMap(({ stdout }) => stdout.replace(/^\[\d+\] /gm, "").match(/.+/g) ?? []);
}

/** A comment after a `console.log` is what must be printed. */
export async function expectPageWorks(project, page) {
  const files = fences.filter((fence) => fence.page === page && fence.file);
  for (const { file, source } of files) project.write(file, onThisMachine(source));
  const printing = files.flatMap(({ file, source }) =>
    [...source.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => ({ file, line })),
  );
  assert.notDeepEqual(printing, []);
  for (const { file, line } of printing)
    assert.deepEqual(new Set(await printedBy(project, page, file)), new Set([line]));
}
