/** For silvic's own packages. Not a public interface. */

export { defaultNetwork, networkNamed } from "./backend.js";
export { Deadline, Expired } from "./deadline.js";
export { systemError } from "./errors.js";
export { JS_RUNTIME } from "./js-runtime.js";
export { COPY, ELEMENT_BYTES, ELEMENT_TYPES, type ElementType } from "./kernels.js";
export type { Kernels, View } from "./kernels.js";
export { TICKET_BYTES } from "./native/shared-memory.js";
export type { ArrayMemory, LinkMemory, Network, SharedMemory } from "./network.js";
export { Notifier } from "./notifier.js";
export {
  type Break,
  type Execution,
  type Link,
  type Links,
  type BlockOffer,
  type FlatStage,
  type Wait,
  WrongFrame,
} from "./plans/execution.js";
export { Executor } from "./plans/executor.js";
export { type FlatPlan, flatten } from "./plans/flatten.js";
export { BUFFERS, type Schedule, WHOLE } from "./plans/schedule.js";
export { foldOperand, type Operand, ViewList } from "./operand.js";
export { FrameStream } from "./stream.js";
export { newThreadsId } from "./threads/memory.js";
export { threadNetwork } from "./threads/network.js";
export { startTimer } from "./waiting.js";
