/** For silvic's own packages. Not a public interface. */

export { joinOver, localGroupsOver } from "./join.js";
