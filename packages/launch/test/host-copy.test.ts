/** What of a project travels, and that a host's copy ends up equal to it. Both ends run in this process. */

import fs from "node:fs";
import { dirname, join } from "node:path";
import { closing, temporaryFolder, writeFiles } from "@silvic/testkit";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { CopyService } from "../src/hosts/agent/copy-service.js";
import { AgentLink } from "../src/hosts/link/link.js";
import { bucketOf } from "../src/hosts/project/marks.js";
import { findProject } from "../src/hosts/project/project.js";
import { sendProject } from "../src/hosts/project/send.js";

beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", temporaryFolder());
  return () => vi.unstubAllEnvs();
});

function projectWith(files, root = join(fs.realpathSync(temporaryFolder()), "app")) {
  writeFiles(root, { "package.json": "{}", ...files });
  return root;
}

async function read(cwd, program) {
  const { name, read } = findProject(cwd, program, new AbortController().signal);
  return { name, ...(await read) };
}

let owners = 0;

/** One job's visit to the host. With `holds`, it keeps its copy until the test ends. */
async function copied(project, { holds = false, earlier } = {}) {
  const [near, far] = [0, 1].map(
    (end) => new AgentLink((frame) => queueMicrotask(() => [far, near][end].receive(frame))),
  );
  const service = closing(new CopyService());
  far.expose("copy", service);
  const { folder } = await service.claim(project.name, `job${owners++}`, earlier);
  let sent;
  await sendProject(project, near.remote("copy"), (what) => (sent = what)).finally(() => holds || service.close());
  return { copy: join(folder, "project"), sent, moved: service.movedAside().places };
}

/** Each path, with its content and whether it can be run, or with where it leads. */
function contentsOf(root, prefix = "") {
  return fs
    .readdirSync(join(root, prefix))
    .sort()
    .flatMap((name) => {
      const [path, whole] = [join(prefix, name), join(root, prefix, name)];
      const stats = fs.lstatSync(whole);
      if (stats.isDirectory()) return [`${path}/`, ...contentsOf(root, path)];
      if (stats.isSymbolicLink())
        return fs.existsSync(whole) ? [`${path} -> ${fs.realpathSync(whole).slice(root.length)}`] : [];
      return [`${path}${stats.mode & 0o100 ? "*" : ""} ${fs.readFileSync(whole, "utf8")}`];
    });
}

const filesOf = ({ marks }) =>
  [...marks]
    .filter(([, { mark }]) => mark.startsWith("file"))
    .map(([place]) => place.replace("project/", ""))
    .sort();

const PATH = fc.array(fc.constantFrom("a", "a b", "é"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
const CHANGE = fc.record({
  kind: fc.constantFrom("file", "file", "program", "folder", "link", "gone"),
  path: PATH,
  text: fc.constantFrom("", "x", "y"),
  target: PATH,
});

function change(root, { kind, path, text, target }) {
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) {
    const folder = join(root, path.slice(0, at));
    if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) fs.rmSync(folder);
  }
  fs.mkdirSync(dirname(join(root, path)), { recursive: true });
  fs.rmSync(join(root, path), { recursive: true, force: true });
  if (kind === "folder") fs.mkdirSync(join(root, path));
  else if (kind === "link") fs.symlinkSync(join(root, target), join(root, path));
  else if (kind !== "gone") fs.writeFileSync(join(root, path), text, { mode: kind === "program" ? 0o755 : 0o644 });
}

test("after any changes, a copy equals the project", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(CHANGE, { maxLength: 6 }), { minLength: 2, maxLength: 5 }), async (rounds) => {
      const root = projectWith({});
      for (const changes of rounds) {
        for (const each of changes) change(root, each);
        const { copy } = await copied(await read(root));
        expect(contentsOf(copy)).toEqual(contentsOf(root));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("an edit that keeps a file's size and time is seen, at either end; a file that was only touched is not sent", async () => {
  const root = projectWith({ "data.txt": "one", "other.txt": "same" });
  function edit(folder, text) {
    const file = join(folder, "data.txt");
    const { ctimeMs } = fs.statSync(file);
    fs.writeFileSync(file, text);
    do fs.utimesSync(file, 1000, 1000);
    while (fs.statSync(file).ctimeMs < ctimeMs + 1);
  }
  // Files then count as settled, so their stamps are trusted.
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  closing({ close: () => vi.restoreAllMocks() });
  edit(root, "one");
  const { copy } = await copied(await read(root));
  edit(root, "two");
  fs.utimesSync(join(root, "other.txt"), 1, 1);
  expect((await copied(await read(root))).sent).toBe("1 file (3 B)");
  edit(copy, "two");
  expect((await copied(await read(root))).sent).toBeUndefined();
  edit(copy, "bad");
  await copied(await read(root));
  expect(contentsOf(copy)).toEqual(contentsOf(root));
});

test("a log that grows goes as it was, and a file that changes is refused", async () => {
  const root = projectWith({ "run.log": "begun", "data.txt": "one" });
  const project = await read(root);
  fs.appendFileSync(join(root, "run.log"), " and going");
  for (const text of ["two", "o"]) {
    fs.writeFileSync(join(root, "data.txt"), text);
    await expect(copied(project)).rejects.toThrow(`${root}/data.txt has changed since the start`);
  }
  fs.writeFileSync(join(root, "data.txt"), "one");
  expect(contentsOf((await copied(project)).copy)).toContain("run.log begun");
});

test("a file from a copy that was cut short does not outlive its original", async () => {
  const root = projectWith({ "a.txt": "a", "big.txt": "b".repeat(2e7), "z.txt": "z" });
  const project = await read(root);
  fs.rmSync(join(root, "z.txt"));
  await expect(copied(project)).rejects.toThrow("z.txt has changed");
  for (const name of ["a.txt", "big.txt"]) fs.rmSync(join(root, name));
  expect(contentsOf((await copied(await read(root))).copy)).toEqual(["package.json {}"]);
});

test("nothing is written or removed outside the copy, even through a link that a rank made", async () => {
  const [root, outside] = [projectWith({ "data/old.txt": "old" }), temporaryFolder()];
  writeFiles(outside, { "old.txt": "old" });
  const { copy } = await copied(await read(root));
  fs.rmSync(join(copy, "data"), { recursive: true });
  fs.symlinkSync(outside, join(copy, "data"));
  fs.renameSync(join(root, "data/old.txt"), join(root, "data/new.txt"));
  await copied(await read(root));
  expect([contentsOf(outside), contentsOf(copy)]).toEqual([["old.txt old"], contentsOf(root)]);

  const odd = [
    ["../out", "folder"],
    ["project/..", "folder"],
    ["/tmp", "folder"],
    ["project/none/x", "folder"],
    ["project/x", "link ../../.."],
    ["project/x", "link /etc"],
  ];
  for (const [place, mark] of odd) {
    const service = closing(new CopyService());
    await service.claim("odd", "job");
    await expect(
      service.plan(
        [bucketOf(place)],
        [
          ["project", "folder"],
          [place, mark],
        ],
      ),
    ).rejects.toThrow("leads out of the copy");
  }
});

test("dotfiles and what .silvicignore lists stay at home, and its patterns leave packages whole", async () => {
  const names = [".env", ".git/config", "src/.secret", "src/main.js", "src/notes.md", "src/keep.md", "data/rows.csv"];
  const installed = [".bin/tool", ".pnpm/a/data/rows.csv", "a/.env", "a/.env.local", "a/README.md", "huge/index.js"];
  const root = projectWith({
    ...Object.fromEntries([...names, ...installed.map((name) => `node_modules/${name}`)].map((name) => [name, ""])),
    ".silvicignore": "\uFEFFdata/\r\n# notes\r\n*.md\r\nnode_modules/huge\r\n!.env\r\n",
    "src/.silvicignore": "!keep.md",
  });
  const packages = [".bin/tool", ".pnpm/a/data/rows.csv", "a/README.md"].map((name) => `node_modules/${name}`);
  expect(filesOf(await read(root))).toEqual([...packages, "package.json", "src/keep.md", "src/main.js"]);
  await expect(read(root, join(root, "data/rows.csv"))).rejects.toThrow("would not be copied");
});

test("a package that is linked from outside goes along, without its dotfiles", async () => {
  const root = projectWith({ "node_modules/.keep": "" });
  const outside = dirname(root);
  writeFiles(outside, { "lib/index.js": "linked", "lib/.env": "secret", ".private/key": "secret" });
  fs.symlinkSync("../../lib", join(root, "node_modules/lib"));
  fs.symlinkSync("../.private/key", join(root, "key"));
  fs.symlinkSync("../app", join(outside, "lib/back"));
  const project = await read(root);
  expect(filesOf(project)).toEqual([`linked${outside}/lib/index.js`, "node_modules/.keep", "package.json"]);
  const { copy } = await copied(project);
  expect(fs.readFileSync(join(copy, "node_modules/lib/back/node_modules/lib/index.js"), "utf8")).toBe("linked");
});

test("the project is the nearest package's, or its workspace's, or else only the program", async () => {
  const root = projectWith({
    "package.json": '{ "workspaces": ["packages/*"] }',
    "packages/a/package.json": "{}",
    "packages/a/src/main.js": "",
  });
  expect(await read(join(root, "packages/a/src"))).toMatchObject({ root, start: "project/packages/a/src" });
  const bare = dirname(root);
  writeFiles(bare, { "alone.js": "", "private.txt": "" });
  expect(await read(bare, join(root, "packages/a/src/main.js"))).toMatchObject({ root, start: `linked${bare}` });
  expect(filesOf(await read(bare, join(bare, "alone.js")))).toEqual(["alone.js"]);
});

test("a project that is too large is refused by its largest parts, before any of it is read", async () => {
  const root = projectWith({ "packages/a/data/1": "", "packages/a/data/2": "", "video.mp4": "" });
  for (const name of ["packages/a/data/1", "packages/a/data/2", "video.mp4"]) fs.truncateSync(join(root, name), 4e11);
  await expect(read(root)).rejects.toThrow(
    /has 1200 GB, and the limit for copying is 2 GB\. .* packages\/a\/data \(800 GB\), video.mp4 \(400 GB\).*\.silvicignore/,
  );
});

test("old and surplus copies are pruned, but not one in use, nor what ranks wrote", async () => {
  const roots = [];
  async function copyOf(options) {
    roots.push(projectWith({ "model.txt": "sent" }));
    return (await copied(await read(roots.at(-1)), options)).copy;
  }
  const [unused, written, held] = [await copyOf(), await copyOf(), await copyOf({ holds: true })];
  writeFiles(written, { "model.txt": "trained", "out/log.txt": "mine" });
  for (const copy of [unused, written, held]) fs.utimesSync(dirname(copy), 1000, 1000);
  const fresh = [await copyOf()];
  expect(fs.existsSync(dirname(unused))).toBe(false);
  expect(contentsOf(written)).toEqual(["model.txt trained", "out/", "out/log.txt mine"]);
  const again = await copied(await read(roots[1]));
  expect([again.moved, contentsOf(again.copy)]).toEqual([
    ["project/model.txt"],
    expect.arrayContaining(["out/log.txt mine"]),
  ]);
  while (fresh.length < 20) fresh.push(await copyOf());
  expect(fresh.filter(fs.existsSync).length).toBeLessThanOrEqual(16);
  expect([held, fresh.at(-2)].map((copy) => contentsOf(copy).length)).toEqual([2, 2]);
});

test("what ranks wrote is never deleted: it stays, or is moved aside if it is in the way", async () => {
  const root = projectWith({ "kept.json": "trial", "model.txt": "trial" });
  const { copy } = await copied(await read(root));
  writeFiles(copy, { "kept.json": "trained", "model.txt": "trained", "out/log.txt": "mine", "fetched.txt": "same" });
  writeFiles(root, { ".silvicignore": "kept.json", out: "a file now", "fetched.txt": "same" });
  expect(await copied(await read(root))).toMatchObject({
    moved: ["project/model.txt", "project/out"],
    sent: "2 files (15 B)",
  });
  expect(contentsOf(copy)).toEqual([
    "fetched.txt same",
    "kept.json trained",
    "model.txt trial",
    "out a file now",
    "package.json {}",
  ]);
  fs.rmSync(join(root, "fetched.txt"));
  await copied(await read(root));
  expect(contentsOf(copy)).toContain("fetched.txt same");
  expect(contentsOf(join(copy, "../replaced/project"))).toEqual(["model.txt trained", "out/", "out/log.txt mine"]);
});

test("a copy whose record is damaged keeps no old code", async () => {
  const root = projectWith({ "util.js": "old" });
  const { copy } = await copied(await read(root));
  fs.writeFileSync(join(copy, "../record.json"), "");
  fs.rmSync(join(root, "util.js"));
  writeFiles(root, { "util/index.js": "new" });
  expect((await copied(await read(root))).moved).toEqual(["project"]);
  expect(contentsOf(copy)).toEqual(contentsOf(root));
});

test(".silvicignore holds behind a link, minds the letter case as git does, and can ask for a dotted folder", async () => {
  const root = projectWith({
    ".silvicignore": "data/private/\n*.pem\nModels/\nbig/\n!.output\n!src/**",
    ...{
      "src/models/a.js": "",
      "src/.token": "",
      ".output/main.js": "",
      ".output/.env": "",
      ".output/.token": "",
      "big/1": "",
    },
  });
  const outside = join(dirname(root), "disk");
  writeFiles(outside, { "private/key": "", "key.pem": "", "rows.csv": "" });
  fs.symlinkSync(outside, join(root, "data"));
  fs.symlinkSync("data", join(root, "alias"));
  fs.symlinkSync("big", join(root, "current"));
  const project = await read(root);
  expect(filesOf(project)).toEqual([".output/main.js", `linked${outside}/rows.csv`, "package.json", "src/models/a.js"]);
  expect(project.remarks).toEqual([expect.stringContaining(`or are in .silvicignore: ${root}/current`)]);
});

test("a linked package brings its workspace's dependencies, and a global one brings no neighbours", async () => {
  const root = projectWith({
    ".silvicignore": "package.json\n!/package.json",
    ".yalc/local/package.json": "{}",
    "node_modules/.keep": "",
  });
  const outside = dirname(root);
  writeFiles(outside, {
    ...{
      "mono/package.json": '{ "workspaces": ["lib"] }',
      "mono/lib/package.json": "{}",
      "mono/node_modules/dep/index.js": "",
    },
    ...{
      "lib/node_modules/tool/index.js": "",
      "lib/node_modules/tool/.npmrc": "",
      "lib/node_modules/other/index.js": "",
    },
  });
  for (const target of ["../../mono/lib", "../../lib/node_modules/tool", "../.yalc/local"])
    fs.symlinkSync(target, join(root, "node_modules", target.replace(/.*\//, "")));
  const linked = ["lib/node_modules/tool/index.js", "mono/lib/package.json", "mono/node_modules/dep/index.js"];
  expect(filesOf(await read(root))).toEqual([
    ".yalc/local/package.json",
    ...linked.map((path) => `linked${outside}/${path}`),
    "node_modules/.keep",
    "package.json",
  ]);
});

test("another project's script runs in the working directory's copy, and the home folder is no project of its subfolders", async () => {
  const root = projectWith({ "in.txt": "" });
  const other = projectWith({ "main.js": "", "in.txt": "" });
  const project = await read(root, join(other, "main.js"));
  expect(project).toMatchObject({ root, start: "project" });
  expect(filesOf(project)).toEqual(expect.arrayContaining(["in.txt", `linked${other}/main.js`]));

  const inner = projectWith({ "own.js": "inner" }, join(other, "inner"));
  const { copy } = await copied(await read(inner, join(other, "main.js")));
  expect(fs.readFileSync(join(copy, "../linked", inner, "own.js"), "utf8")).toBe("inner");

  const home = projectWith({ "Documents/tax.pdf": "", "work/main.js": "" });
  writeFiles(home, { "direct.js": "" });
  fs.symlinkSync(home, `${home}-link`);
  vi.stubEnv("HOME", `${home}-link/`);
  expect(filesOf(await read(join(home, "work"), join(home, "direct.js")))).toEqual([`linked${home}/direct.js`]);
  expect(filesOf(await read(join(home, "work"), join(home, "work/main.js")))).toEqual(["main.js"]);
});

test("no second link sends what is ignored, and none keeps a dependency at home", async () => {
  const root = projectWith({
    ".silvicignore": "shared/private/\nvendor/\n!.next",
    "node_modules/.keep": "",
    ".next/app/.next/id": "",
  });
  const outside = dirname(root);
  writeFiles(outside, {
    "shared/package.json": "{}",
    "shared/private/key": "",
    "mono/lib/package.json": "{}",
    "mono/other": "",
  });
  const links = {
    "../by-link": root,
    alias: `${outside}/by-link/shared`,
    shared: "../shared",
    vendor: "../mono",
    "node_modules/shared": "../../shared",
    "node_modules/lib": "../vendor/lib",
  };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, join(root, link));
  const linked = ["mono/lib", "shared"].map((folder) => `linked${outside}/${folder}/package.json`);
  expect(filesOf(await read(root))).toEqual([".next/app/.next/id", ...linked, "node_modules/.keep", "package.json"]);
});

test("a host that comes back keeps its copy as its ranks left it", async () => {
  const project = await read(projectWith({ state: "0", "todo/1": "" }));
  const { copy } = await copied(project);
  fs.writeFileSync(join(copy, "state"), "500");
  fs.rmSync(join(copy, "todo/1"));
  await copied(project, { earlier: { number: 1, digests: project.digests } });
  expect(contentsOf(copy)).toEqual(["package.json {}", "state 500", "todo/"]);
});
