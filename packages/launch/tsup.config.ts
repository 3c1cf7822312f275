import { library } from "../../tsup.base";

// The watchdog and the preload run in other processes, which find them by these names.
export default library([], {
  entry: { index: "src/index.ts", cli: "src/cli/main.ts", watchdog: "src/watchdog.ts", preload: "src/preload.ts" },
});
