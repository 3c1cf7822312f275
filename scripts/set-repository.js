/** Writes `repository` into the published manifests, as provenance and trusted publishing compare it with where they run. */

import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { published, root } from "./workspace.js";

const { GITHUB_SERVER_URL: server = "https://github.com", GITHUB_REPOSITORY: name } = process.env;
if (!name) {
  console.error("Outside the release workflow, set GITHUB_REPOSITORY to owner/name; see docs/releasing.md.");
  process.exit(1);
}

for (const { folder, manifest } of published) {
  const repository = { type: "git", url: `git+${server}/${name}.git`, directory: relative(root, folder) };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, repository }, null, 2)}\n`);
}
