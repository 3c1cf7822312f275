import { library } from "../../tsup.base";

// The watchdog and the preload run in other processes, which find them by these names. They must be real files, which
// `preferUnplugged` in package.json asks of Yarn.
export default library([], {
  entry: { index: "src/index.ts", cli: "src/cli/main.ts", watchdog: "src/watchdog.ts", preload: "src/preload.ts" },
});
