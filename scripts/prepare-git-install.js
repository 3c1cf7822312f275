/**
 * Makes the root a package, for `npm install git+…`, which installs the root and knows nothing of workspaces. It builds
 * the published packages and unpacks `silvic` into packed/, where the root's `exports` and `bin` point. The layers go
 * under packed/node_modules.
 *
 * npm has installed the root's dependencies by now, and the build needs no others. Fetching pnpm, turbo and the
 * workspace's other tools would take several times as long as the build.
 */

import { exec, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { promisify } from "node:util";
import { published, root, tarballOf } from "./workspace.js";

const packed = join(root, "packed");

/** `prepare` also runs after every install in a checkout, and has nothing to do there. */
function installedFromElsewhere() {
  const { INIT_CWD = root, npm_config_user_agent = "" } = process.env;
  return npm_config_user_agent.startsWith("npm/") && !(realpathSync(INIT_CWD) + sep).startsWith(root + sep);
}

function npm(...args) {
  // The outer npm's settings, such as `omit` and `prefix`, are about the user's project, not about this build.
  const outer = /^npm_config_(omit|production|global|prefix|local_prefix|dry_run|workspaces?)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, "--ignore-scripts"], { cwd: root, env });
}

const siblingsOf = (one) => published.filter(({ manifest }) => one.manifest.dependencies?.[manifest.name]);

/** As pnpm does, so that a package's declarations find those of its siblings. */
function linkSiblings(one) {
  for (const { folder, manifest } of siblingsOf(one)) {
    const link = join(one.folder, "node_modules", manifest.name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(folder, link, "junction");
  }
}

async function runScript({ folder, manifest }, script) {
  if (manifest.scripts[script]) await promisify(exec)(manifest.scripts[script], { cwd: folder });
}

/** The tasks of turbo.json. Only the declarations have an order. */
async function build() {
  const begun = new Map();
  function declare(one) {
    const run = () => Promise.all(siblingsOf(one).map(declare)).then(() => runScript(one, "types"));
    if (!begun.has(one)) begun.set(one, run());
    return begun.get(one);
  }
  async function compile() {
    for (const one of published) for (const script of ["addon", "build"]) await runScript(one, script);
  }
  await Promise.all([compile(), ...published.map(declare)]);
}

/** By way of their tarballs, so that the files are those that a registry would give. */
async function unpack() {
  const { extract } = await import("tar");
  const tarballs = mkdtempSync(join(tmpdir(), "silvic-tarballs-"));
  try {
    npm("pack", "--silent", "--pack-destination", tarballs, ...published.map(({ folder }) => folder));
    for (const one of published) {
      const cwd = one.name === "silvic" ? packed : join(packed, "node_modules", one.manifest.name);
      mkdirSync(cwd, { recursive: true });
      await extract({ file: tarballOf(one, tarballs), cwd, strip: 1 });
    }
  } finally {
    rmSync(tarballs, { recursive: true });
  }
}

if (installedFromElsewhere()) {
  // npm installs nothing first when it is given the folder of a clone, rather than a git address.
  if (!existsSync(join(root, "node_modules"))) npm("install", "--include=dev");
  rmSync(packed, { recursive: true, force: true });
  published.forEach(linkSiblings);
  await build();
  await unpack();
}
