/**
 * Lets processes find each other and swap set-up data, without forming a group.
 *
 * @packageDocumentation
 */

export { SilvicError } from "@silvic/wire";
export type { BindOptions } from "./bind.js";
export { exchange, type ExchangeOptions } from "./exchange/exchange.js";
export { type NetworkNode, readNetwork } from "./exchange/nodes.js";
export { formRing, type Ring, type RingOptions } from "./form-ring.js";
export type { Credentials } from "./identity.js";
export { Listener } from "./listener.js";
export { type Allgather, type SideChannel, sideChannel, type SideChannelOptions } from "./side-channel.js";
export { Star, type StarOptions } from "./star/star.js";
