import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { launch } from "@silvic/launch";
import { describe, expect, test } from "vitest";
import { fences, pages, read } from "../../../scripts/manual.js";
import { root } from "../../../scripts/workspace.js";

/** The fences that name a file are run by scripts/installs, in a project that has installed silvic. */
const examples = fences.filter(({ file }) => !file);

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

test("the manual's pages and the examples import no layer by a name that an install from git lacks", () => {
  const programs = readdirSync(join(root, "apps/examples")).filter((name) => name.endsWith(".js"));
  const files = [
    ...pages.filter((page) => !page.startsWith("packages")),
    ...programs.map((name) => `apps/examples/${name}`),
  ];
  expect(files.filter((file) => /(from |import\(|require\()"@silvic/.test(read(file)))).toEqual([]);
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
