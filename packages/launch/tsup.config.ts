import { library } from "../../tsup.base";

// The watchdog, the preload and a pool's ranks run elsewhere, which find them by these names. They must be real files, which
// `preferUnplugged` in package.json asks of Yarn.
export default library([], {
  entry: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    watchdog: "src/watchdog.ts",
    preload: "src/preload.ts",
    serve: "src/pool/serve.ts",
  },
});
