/** The types of the calls' arguments. They are what keeps `xor` from floats and `avg` from integers at compile time. */

import type { Limits } from "@silvic/sys";

/** `Float16Array`, where the program's version of JavaScript has it. */
type HalfArray = typeof globalThis extends { Float16Array: { prototype: infer Half extends ArrayBufferView } }
  ? Half
  : never;
// eslint-disable-next-line @typescript-eslint/no-redundant-type-constituents -- it is `never` only in older JavaScript
type FloatArray = Float32Array | Float64Array | HalfArray;
type IntegerArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array;

export type TypedArray = FloatArray | IntegerArray;

type CommonOperator = "sum" | "prod" | "min" | "max";
type BitOperator = "and" | "or" | "xor";

export interface CollectiveOptions extends Limits {
  /** All ranks must give the same one. Errors and traces show it. */
  label?: string | undefined;
}

export interface SendOptions extends Limits {
  to: number;
  /** A whole number; 0 by default. */
  tag?: number | undefined;
}

export interface RecvOptions extends Limits {
  from: number | "any";
  tag?: number | undefined;
}

/** The one `tag` is for both halves. */
export interface SendRecvOptions extends SendOptions, RecvOptions {}

export interface CallOptions extends CollectiveOptions {
  /** The call goes on, on a thread of its own, while this one computes. */
  background?: boolean | undefined;
  /** Says that a `Uint16Array` holds 16-bit floats. */
  dtype?: "float16" | "bfloat16" | undefined;
}

export interface RootOptions extends CallOptions {
  /** 0 by default. */
  root?: number | undefined;
}

export interface ChunkOptions<A> extends CallOptions {
  /** The elements in each rank's chunk. */
  counts?: readonly number[] | undefined;
  /** Where the result goes. By default, a fresh array. */
  out?: A | undefined;
}

/** For the calls whose blocks may have any lengths. */
export interface BlockOptions<Out> extends CallOptions {
  /** Where the blocks arrive. An array may be longer than its block. By default, each block gets a fresh array. */
  out?: Out | undefined;
}

export type ReduceOptions<A extends TypedArray = TypedArray> = Omit<CallOptions, "dtype"> & {
  /** Fold over ranks 0, 1, 2, … for every element, so that the result depends on neither length nor position. */
  ordered?: boolean | undefined;
  /** Any order of folding will do, so that fewer steps and bytes cross a network. */
  reorder?: boolean | undefined;
  /** A `Float32Array` travels as 16-bit floats. */
  compress?: ([Extract<A, Float32Array>] extends [never] ? never : "float16" | "bfloat16") | undefined;
} & (
    | {
        op?:
          | CommonOperator
          | ([A] extends [FloatArray] ? "avg" : [A] extends [IntegerArray] ? BitOperator : never)
          | undefined;
        dtype?: undefined;
      }
    | ([Extract<A, Uint16Array>] extends [never]
        ? never
        : { op?: CommonOperator | "avg" | undefined; dtype: "float16" | "bfloat16" })
  );

export type ScanOptions<A extends TypedArray = TypedArray> = ReduceOptions<A> & {
  /** Leaves this rank's own elements out. Rank 0 gets the operator's identity. */
  exclusive?: boolean | undefined;
  op?: CommonOperator | BitOperator | undefined;
} & Partial<Record<"ordered" | "reorder" | "compress", undefined>>;

export interface SplitOptions extends CollectiveOptions {
  /** Ranks of one colour form one subgroup. A rank with none joins no subgroup. */
  color?: number | null | undefined;
  /** Sorts the subgroup's ranks; ties go by their rank here. */
  order?: number | undefined;
}

export interface Description {
  backend: "native" | "portable";
  /** Only there with `encrypt`. */
  encrypted?: true;
  links: { rank: number; transport: "tcp" | "shm" | "thread"; address: string }[];
}

/** Totals since the join. Bytes include frame headers. */
export interface Stats {
  /** Collectives, sends and recvs that have finished. */
  calls: number;
  bytesSent: number;
  bytesReceived: number;
  /** Time inside calls, and the part of it in which nothing moved. */
  milliseconds: number;
  waitingMilliseconds: number;
}
