/** For silvic's own packages. Not a public interface. */

export { defaultNetwork, networkNamed } from "./backend.js";
export { systemError } from "./errors.js";
export { COPY, ELEMENT_BYTES, type Kernel, kernelFor, type Kernels, type View } from "./kernels.js";
export type { Network } from "./network.js";
export { divideRegion, foldRegion, type Region, ViewList } from "./region.js";
export { FrameStream } from "./stream.js";
