/** Writes `repository` into the published manifests, in the release workflow: provenance must name where it runs. */

import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { published, root } from "./workspace.js";

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
if (!server || !name) {
  console.error("Releases are published by the release workflow; see docs/releasing.md.");
  process.exit(1);
}

for (const { folder, manifest } of published) {
  const repository = { type: "git", url: `git+${server}/${name}.git`, directory: relative(root, folder) };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, repository }, null, 2)}\n`);
}
