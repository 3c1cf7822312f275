/** Starting `process.execPath` as Node. Under Electron it would otherwise open another window of the app. */

import { JS_RUNTIME } from "@silvic/sys/internal";

/** The variables to add for such a process. */
export const AS_NODE: NodeJS.ProcessEnv = JS_RUNTIME.name === "Electron" ? { ELECTRON_RUN_AS_NODE: "1" } : {};
