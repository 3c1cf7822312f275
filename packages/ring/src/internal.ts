/** For silvic's own packages. Not a public interface. */

export * from "./internal-host.js";
export { parsePorts } from "@silvic/rendezvous/internal";
export { elasticOver } from "./elastic/elastic.js";
export { joinOver, localGroupsOver } from "./join.js";
export { type Standing, standingOf, takeBlame } from "./standing.js";
export { bindThreadListener } from "./thread-listener.js";
