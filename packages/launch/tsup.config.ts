import { brotliCompressSync } from "node:zlib";
import { buildSync } from "esbuild";
import { library } from "../../tsup.base";

/** A whole program, with all that it imports, as CommonJS. */
function bundle(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    // Its paths lead to the other packages' sources, so those need not be built first.
    tsconfig: "../../tsconfig.json",
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    minifySyntax: true,
    define: { "import.meta.url": "undefined", ...define },
    write: false,
  });
  return outputFiles[0]!.text;
}

/** The same as a string literal. */
const sourceOf = (...args: Parameters<typeof bundle>): string => JSON.stringify(bundle(...args));

const WATCHDOG_SOURCE = sourceOf("src/watchdog.ts");
const PRELOAD_SOURCE = sourceOf("src/preload.ts", { "import.meta.url": "__filename" });
/** Compressed, as it goes to every host at every start. */
const agent = brotliCompressSync(bundle("src/hosts/agent/main.ts", { WATCHDOG_SOURCE, PRELOAD_SOURCE }));

export default library([], {
  // Ranks find `preload` and `pool-ring` by these names. They must be real files, which `preferUnplugged` in package.json
  // asks of Yarn. The `watchdog` file is for its test.
  entry: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    watchdog: "src/watchdog.ts",
    preload: "src/preload.ts",
    "pool-ring": "src/pool/rank/ring.ts",
  },
  define: {
    WATCHDOG_SOURCE,
    AGENT_BASE64: JSON.stringify(agent.toString("base64")),
    CARRIER_SOURCE: sourceOf("src/hosts/link/carrier.ts"),
    RANK_SOURCE: sourceOf("src/pool/rank/main.ts"),
    RING_SOURCE: sourceOf("src/pool/rank/ring.ts"),
  },
});
