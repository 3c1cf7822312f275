/** For silvic's own packages. Not a public interface. */

export { cpuQuota, usableCores } from "./host/cores.js";
export { elasticOver } from "./elastic/elastic.js";
export { type BlameNote, type GenerationNote, readBlameNote, readGenerationNote } from "./failure/blame-note.js";
export { joinOver, localGroupsOver } from "./join.js";
export { type Progress, progressOf } from "./progress.js";
export { shardOf } from "./schedules/schedule.js";
export { bindThreadListener } from "./thread-listener.js";
