/**
 * Checks that a minor or major release of sys or wire comes with one of rendezvous. Left to itself, changesets would
 * give rendezvous a patch; an older ring would accept that patch, and be handed streams and records by a version of sys
 * or wire other than its own.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.js";

const folder = join(root, ".changeset");
const changesets = readdirSync(folder).filter((name) => name.endsWith(".md"));
const text = changesets.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
const breaks = (name) => new RegExp(`^["']@silvic/${name}["']: *["']?(minor|major)`, "m").test(text);

if ((breaks("sys") || breaks("wire")) && !breaks("rendezvous")) {
  console.error("A minor or major changeset for sys or wire needs one for rendezvous too; see docs/releasing.md.");
  process.exitCode = 1;
}
