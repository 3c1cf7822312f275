/** For silvic's own packages. Not a public interface. */

export { cpuQuota, usableCores } from "./cores.js";
export { joinOver, localGroupsOver } from "./join.js";
