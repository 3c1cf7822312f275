/**
 * Groups, pools and the launcher under one name: all that `@silvic/ring` and `@silvic/launch` export.
 *
 * @packageDocumentation
 */

export { currentTask, isPoolRank, launch, LaunchError, startPool } from "@silvic/launch";
export type { CurrentTask, HostOptions, LaunchOptions, Pool, PoolOptions } from "@silvic/launch";
export { elastic, join, launcher, Listener, localGroups, SilvicError } from "@silvic/ring";
export type {
  BlockOptions,
  CallOptions,
  ChunkOptions,
  CollectiveOptions,
  Description,
  ElasticBody,
  ElasticOptions,
  Group,
  GroupOptions,
  JoinOptions,
  RecvOptions,
  ReduceOptions,
  RootOptions,
  ScanOptions,
  SendOptions,
  SendRecvOptions,
  SplitOptions,
  Stats,
  TypedArray,
} from "@silvic/ring";
