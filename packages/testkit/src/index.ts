export { BACKENDS, hasNative, type Transport, TRANSPORTS } from "./backends.js";
export { afterTest, cleanUp, closing, temporaryFolder } from "./cleanup.js";
export { Host, makeHosts, whyNoHosts } from "./hosts.js";
export { Program, type ProgramOptions, reports, startRanks } from "./programs.js";
