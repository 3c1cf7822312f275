/**
 * Makes the root a package, for `npm install git+…`, which installs the root and knows nothing of workspaces. The
 * packed packages go under dist/node_modules, where they find each other, with stubs beside them for the root's
 * `exports` and `bin`.
 */

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { packArguments, published, readManifest, root, tarballOf } from "./workspace.js";

const dist = join(root, "dist");

/** `prepare` also runs after every install in a checkout, the one below included, and has nothing to do there. */
function installedFromElsewhere() {
  const { INIT_CWD = root, npm_config_user_agent = "" } = process.env;
  return npm_config_user_agent.startsWith("npm/") && !(realpathSync(INIT_CWD) + sep).startsWith(root + sep);
}

function pnpm(...args) {
  // The outer npm's settings, such as `omit` and `prefix`, are about the user's project, not about this build.
  const outer = /^npm_config_(omit|production|global|prefix|local_prefix)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  const command = [process.env.npm_execpath, "exec", "--yes", "--", readManifest(root).packageManager, ...args];
  execFileSync(process.execPath, command, { cwd: root, env, stdio: ["ignore", "inherit", "inherit"] });
}

function unpackAll() {
  const tarballs = mkdtempSync(join(tmpdir(), "silvic-tarballs-"));
  try {
    pnpm(...packArguments(tarballs));
    for (const one of published) {
      const folder = join(dist, "node_modules", one.manifest.name);
      mkdirSync(folder, { recursive: true });
      execFileSync("tar", ["-xzf", tarballOf(one, tarballs), "--strip-components=1"], { cwd: folder });
    }
  } finally {
    rmSync(tarballs, { recursive: true });
  }
}

function writeStubs() {
  mkdirSync(join(dist, "lib"));
  for (const { name, manifest } of published) {
    const stub = join(dist, "lib", name);
    for (const suffix of [".js", ".d.ts", ".d.cts"])
      writeFileSync(stub + suffix, `export * from "${manifest.name}";\n`);
    writeFileSync(`${stub}.cjs`, `module.exports = require("${manifest.name}");\n`);
  }
  for (const { manifest } of published) {
    for (const [command, path] of Object.entries(manifest.bin ?? {})) {
      const text = `#!/usr/bin/env node\nimport "./node_modules/${manifest.name}/${path}";\n`;
      writeFileSync(join(dist, `${command}.js`), text, { mode: 0o755 });
    }
  }
}

if (installedFromElsewhere()) {
  rmSync(dist, { recursive: true, force: true });
  pnpm("install", "--frozen-lockfile", "--prod=false");
  pnpm("run", "build:packages");
  unpackAll();
  writeStubs();
}
