/**
 * Groups of processes or threads, and the calls that they make together, such as `allreduce`. Start with `join`.
 *
 * @packageDocumentation
 */

export { Listener } from "@silvic/rendezvous";
export { SilvicError } from "@silvic/wire";
export { elastic, type ElasticOptions } from "./elastic/elastic.js";
export type { ElasticBody } from "./elastic/run.js";
export type { Group } from "./group.js";
export { join, launcher, localGroups } from "./join.js";
export type { GroupOptions, JoinOptions } from "./settings.js";
export type { BlockOptions, SendRecvOptions } from "./types.js";
export type { CallOptions, ChunkOptions, Description, ReduceOptions, RootOptions, SplitOptions } from "./types.js";
export type { CollectiveOptions, RecvOptions, ScanOptions, SendOptions, Stats, TypedArray } from "./types.js";
