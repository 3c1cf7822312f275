/** Stops a release that would lack an addon. A build makes only this machine's, and a published version cannot be mended. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { TARGETS } from "../packages/sys/scripts/targets.js";
import { root } from "./workspace.js";

const missing = TARGETS.filter(({ name }) => !existsSync(join(root, "packages/sys/prebuilds", `${name}.node`)));
if (missing.length > 0) {
  const names = missing.map(({ name }) => name).join(", ");
  console.error(`Nothing was published, as packages/sys/prebuilds has no addon for ${names}; see docs/releasing.md.`);
  process.exitCode = 1;
}
