import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { launch } from "@silvic/launch";
import { describe, expect, test } from "vitest";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));
const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [
  ...inside("."),
  ...inside("docs"),
  ...[...inside("packages"), ...inside("apps")].map((folder) => join(folder, "README.md")),
].filter((page) => page.endsWith(".md") && existsSync(join(root, page)));

/** A `js` fence is a whole program; a fragment is marked `ts`. */
const examples = pages.flatMap((page) =>
  [...read(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, source], at) => ({ page, number: at + 1, source })),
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
    [...exported, ...members].filter((name) => name !== "constructor" && !new RegExp(`\`${name}\\b`).test(reference)),
  ).toEqual([]);
});
