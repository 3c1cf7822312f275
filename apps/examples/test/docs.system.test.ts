import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { launch } from "@silvic/launch";
import { describe, expect, onTestFinished, test } from "vitest";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));
const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [
  ...inside("."),
  ...inside("docs"),
  ...[...inside("packages"), ...inside("apps")].map((folder) => join(folder, "README.md")),
].filter((page) => page.endsWith(".md") && existsSync(join(root, page)));

/** A `js` fence is a whole program; a fragment is marked `ts`. */
const fences = pages.flatMap((page) =>
  [...read(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, source], at) => {
    return { page, number: at + 1, source, file: /^\/\/ (\S+\.m?js)\n/.exec(source)?.[1] };
  }),
);
const examples = fences.filter(({ file }) => !file);

const SILVIC = join(root, "packages/launch/bin/silvic.js");

/** The hosts that the manual names are this machine here. `ssh-manual.system.test.ts` runs that page on real ones. */
const onThisMachine = (text) =>
  text.replace("node-a:29400", "file:meeting").replace(/node-[ab](?=:\d\b)/g, "localhost");

/** Runs a page's file as the page says: by each `npx silvic run` that names it, side by side, or else by `node`. */
async function printedBy(page, file, cwd) {
  const commands = [...read(page).matchAll(new RegExp(`npx silvic (run [^\`\\n]*${file})`, "g"))];
  const runs = commands.map(([, words]) => [SILVIC, ...onThisMachine(words).split(" ")]);
  const outputs = (runs.length > 0 ? runs : [[file]]).map((words) =>
    promisify(execFile)(process.execPath, words, { cwd }),
  );
  return (await Promise.all(outputs)).flatMap(({ stdout }) => stdout.replace(/^\[\d+\] /gm, "").match(/.+/g) ?? []);
}

test.each([...new Set(fences.flatMap(({ page, file }) => (file ? [page] : [])))])(
  "the files of %s print what they say",
  async (page) => {
    const cwd = mkdtempSync(join(tmpdir(), "silvic-page-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
    symlinkSync(join(root, "apps/examples/node_modules"), join(cwd, "node_modules"));
    const files = fences.filter((fence) => fence.page === page && fence.file);
    // The install from git has the same entries under one name.
    for (const { file, source } of files)
      writeFileSync(join(cwd, file), onThisMachine(source).replaceAll('"silvic/', '"@silvic/'));
    const printing = files.flatMap(({ file, source }) =>
      [...source.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => ({ file, line })),
    );
    expect(printing).not.toEqual([]);
    for (const { file, line } of printing) expect(new Set(await printedBy(page, file, cwd))).toEqual(new Set([line]));
  },
);

describe.each(examples)("example $number of $page", ({ page, source }) => {
  const words = ["--input-type=module", "-e", source];
  // A package's README may use only that package; the other pages, what the examples can.
  const cwd = join(root, page.startsWith("packages") ? dirname(page) : "apps/examples");

  test("runs as written", async () => {
    await expect(promisify(execFile)(process.execPath, words, { cwd })).resolves.toBeDefined();
  });

  if (!source.includes("await join()") || !["README.md", join("docs", "api.md")].includes(page)) return;
  test("runs as three ranks", async () => {
    await expect(launch([process.execPath, ...words], { world: 3, cwd, onLine() {} })).resolves.toBeUndefined();
  });
});

test("every link between pages leads to a file, and to a heading in it", () => {
  const slugs = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? resolve(root, dirname(page), path) : join(root, page);
      return existsSync(target) && (!anchor || slugs(readFileSync(target, "utf8")).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the API reference names every export of @silvic/ring, and every member of a group", async () => {
  const exported = [...read("packages/ring/src/index.ts").matchAll(/\{(.*?)\}/gs)].flatMap(([, names]) =>
    names.match(/\w+/g),
  );
  const group = await (await import("@silvic/ring")).join();
  const members = [...Object.keys(group), ...Object.getOwnPropertyNames(Object.getPrototypeOf(group))];
  await group.close();
  const reference = read("docs/api.md");
  expect(
    [...exported, ...members].filter(
      (name) => !["constructor", "type"].includes(name) && !new RegExp(`\`${name}\\b`).test(reference),
    ),
  ).toEqual([]);
});
