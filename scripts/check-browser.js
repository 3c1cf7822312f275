/** Bundles the built @silvic/wire for a browser, and runs the bundle where none of Node's globals exist. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { root } from "./workspace.js";

const contents = `
  import { decodeHello, encodeHello } from "@silvic/wire";
  import { decodeJson, encodeJson } from "@silvic/wire/internal";
  report(decodeHello(encodeHello({ rank: 2, world: 3, token: 7n })).token, decodeJson(encodeJson("é")));
`;
const { outputFiles } = buildSync({
  stdin: { contents, resolveDir: join(root, "packages/ring") },
  // The root's tsconfig would send the imports to the sources.
  tsconfigRaw: {},
  platform: "browser",
  bundle: true,
  write: false,
});

let reported;
runInNewContext(outputFiles[0].text, { TextDecoder, TextEncoder, report: (...values) => (reported = values) });
assert.deepEqual(reported, [7n, "é"]);
console.log("@silvic/wire: bundles for a browser, and runs without Node's globals");
