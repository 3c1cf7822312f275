/** A user's project: an empty folder outside the checkout, and commands run in it. */

import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

/** An install from git builds everything; this leaves it room on a loaded machine. */
const TIMEOUT_MS = 600_000;

/** What a package manager or the checkout's tests set would not be there for a user. */
const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|SILVIC_|NODE_PATH|INIT_CWD)/.test(name));

const scratch = mkdtempSync(join(tmpdir(), "silvic-installs-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function emptyFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

export class Project {
  folder = emptyFolder();

  constructor(manifest = {}) {
    this.write("package.json", JSON.stringify({ private: true, type: "module", ...manifest }));
    for (const name of ["use-library.js", "use-runtime.js"])
      copyFileSync(join(import.meta.dirname, name), join(this.folder, name));
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /** Rejects unless it exits with 0. Falling back to the portable back end is an error, unless `env` says otherwise. */
  run([command, ...args], env = {}) {
    const PATH = [join(this.folder, "node_modules/.bin"), env.PATH ?? process.env.PATH].join(delimiter);
    return promisify(execFile)(command, args, {
      cwd: this.folder,
      env: { ...Object.fromEntries(inherited), SILVIC_BACKEND: "native", ...env, PATH },
      timeout: TIMEOUT_MS,
    });
  }

  install(args, env) {
    return this.run(["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args], env);
  }
}
