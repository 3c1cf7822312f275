export { BACKENDS, hasNative, type Transport, TRANSPORTS } from "./backends.js";
export { afterTest, cleanUp, closing, folderWith, temporaryFolder } from "./cleanup.js";
export { Host, makeHosts, whyNoHosts } from "./hosts.js";
export { Program, type ProgramOptions, reports, startRanks } from "./programs.js";
export { type Element, ELEMENTS, evenChunks, operatorsOf, randomArray, reduced, valuesOf } from "./oracle.js";
export { Random } from "./random.js";
export { type Action, randomAction } from "./script.js";
export { playRound } from "./chaos/round.js";
export { playSurvival } from "./chaos/survival-round.js";
