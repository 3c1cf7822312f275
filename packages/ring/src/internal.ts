/** For silvic's own packages. Not a public interface. */

export { cpuQuota, usableCores } from "./cores.js";
export { type BlameNote, readBlameNote } from "./failure/blame-note.js";
export { joinOver, localGroupsOver } from "./join.js";
