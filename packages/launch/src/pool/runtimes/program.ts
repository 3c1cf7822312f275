/** The code that a rank runs. The build puts its text here, so that a bundle needs no file beside it. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { RingCode } from "../orders.js";

declare const RANK_SOURCE: string, RING_SOURCE: string;

const source = RANK_SOURCE;

/** An ES module. It takes Node's modules by `require`, as importing one first loads all that the module offers. */
function programOf(body: string): string {
  return `import { createRequire } from "node:module"; const require = createRequire(process.execPath); ${body}`;
}

export const PROCESS_PROGRAM = programOf(`const importModule = (url) => import(url);\n${source}`);

/**
 * A thread gets the source in its `workerData`, as Node takes milliseconds over a long URL. With the option `eval`, Node
 * would give the module a global `require`.
 */
export const THREAD_PROGRAM = {
  source,
  url: `data:text/javascript,${programOf(
    'const { source } = require("worker_threads").workerData.silvicPool;' +
      'require("vm").compileFunction(source, ["require", "importModule"], { filename: "silvic:pool-rank" })(require, (url) => import(url));',
  )}`,
};

/** The installed `@silvic/ring` comes first: it has the addon, and may be newer than this package. */
export function ringCode(): RingCode {
  // A bundler may have left no trace of where this file was.
  const here = import.meta.url as string | undefined;
  const file = here?.startsWith("file:") && join(dirname(fileURLToPath(here)), "pool-ring.js");
  return file && existsSync(file) ? { url: pathToFileURL(file).href } : embeddedRing();
}

export function embeddedRing(): RingCode {
  return { source: RING_SOURCE };
}
