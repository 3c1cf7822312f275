/** For silvic's own packages. Not a public interface. */

export { defaultNetwork, networkNamed } from "./backend.js";
export { Deadline, Expired } from "./deadline.js";
export { systemError } from "./errors.js";
export { COPY, ELEMENT_BYTES, ELEMENT_TYPES, type ElementType, kernelFor } from "./kernels.js";
export type { Kernels, View } from "./kernels.js";
export { type Runner, trafficOf } from "./native/runner.js";
export { TICKET_BYTES } from "./native/shared-memory.js";
export type { ArrayMemory, Network, SharedMemory } from "./network.js";
export { Notifier } from "./notifier.js";
export { HEAD, KIND, PLAN_VERSION, ROW, RUN, type RunOutcome, WHEN } from "./plan.js";
export { convertRegion, divideRegion, foldRegion, type Region, ViewList } from "./region.js";
export { FrameStream } from "./stream.js";
export { startTimer } from "./waiting.js";
