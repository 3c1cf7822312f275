/**
 * Checks the changesets' bumps against what has changed between api/released/ and api/. With --released, it first makes
 * the one the other, for when the changesets have just been turned into versions.
 */

import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUMPS, bumpFor, unversioned } from "./bumps.js";
import { published, root } from "./workspace.js";

const [current, released] = [join(root, "api"), join(root, "api/released")];
if (process.argv.includes("--released"))
  for (const name of readdirSync(current).filter((name) => /\.api\.md$|^formats/.test(name)))
    copyFileSync(join(current, name), join(released, name));

const read = (folder, name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : undefined);
const formatsIn = (folder) => JSON.parse(read(folder, "formats.json") ?? "{}");
const stateOf = (folder, name) => ({
  report: read(folder, `${name}.api.md`),
  internal: read(folder, `${name}-internal.api.md`),
  formats: Object.fromEntries(Object.entries(formatsIn(folder)).filter(([, format]) => format.package === name)),
});

const folder = join(root, ".changeset");
const text = readdirSync(folder)
  .flatMap((name) => (name.endsWith(".md") ? [read(folder, name)] : []))
  .join("\n");
function sizeFor(name) {
  const given = [...text.matchAll(new RegExp(`^["'](?:@silvic/)?${name}["']: *["']?(\\w+)`, "gm"))];
  return Math.max(0, ...given.map(([, bump]) => BUMPS.indexOf(bump)));
}

const problems = unversioned(formatsIn(released), formatsIn(current)).map(
  (name) => `The format of ${name} has changed, and its version has not`,
);
for (const { name, manifest } of published) {
  const { bump, why } = bumpFor(stateOf(released, name), stateOf(current, name));
  if (sizeFor(name) < BUMPS.indexOf(bump)) problems.push(`${manifest.name} needs a ${bump} changeset, as ${why}`);
}
// Left to itself, changesets would give rendezvous a patch; an older ring would accept that patch, and be handed streams
// and records by a version of sys or wire other than its own.
const MINOR = BUMPS.indexOf("minor");
if (Math.max(sizeFor("sys"), sizeFor("wire")) >= MINOR && sizeFor("rendezvous") < MINOR)
  problems.push("A minor or major changeset for sys or wire needs one for rendezvous too");

for (const problem of problems) console.error(`${problem}; see docs/releasing.md.`);
if (problems.length > 0) process.exitCode = 1;
else console.log("changesets: every bump is large enough");
