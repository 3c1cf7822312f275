/** The types of the calls' arguments. They are what keeps `xor` from floats and `avg` from integers at compile time. */

import type { Limits } from "@silvic/sys";

/** `Float16Array`, where the program's version of JavaScript has it. */
type HalfArray = typeof globalThis extends { Float16Array: { prototype: infer Half extends ArrayBufferView } }
  ? Half
  : never;
/** A typed array of floats, which can be reduced with `avg`. */
// eslint-disable-next-line @typescript-eslint/no-redundant-type-constituents -- it is `never` only in older JavaScript
type FloatArray = Float32Array | Float64Array | HalfArray;
/** A typed array of integers, which can be reduced with `and`, `or` and `xor`. */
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

/** Any typed array, including a `Buffer`. */
export type TypedArray = FloatArray | IntegerArray;

/** The operators that work on every element type. */
type CommonOperator = "sum" | "prod" | "min" | "max";
/** The bitwise operators, which work only on integers. */
type BitOperator = "and" | "or" | "xor";

/**
 * The options of every collective, a call that all ranks make together. A `timeout` that passes, or a `signal` that
 * aborts, ends the whole group on every rank.
 */
export interface CollectiveOptions extends Limits {
  /**
   * A name for the call, of up to 200 characters, which must match on all ranks. It tells apart calls that look alike,
   * and appears in errors and traces.
   */
  label?: string | undefined;
}

/** The options of `send` and `sendObject`. A `timeout` that passes, or a `signal` that aborts, ends the whole group. */
export interface SendOptions extends Limits {
  /** The rank to send to, which may be this rank. */
  to: number;
  /** A whole number that marks the message. Only a receiver that asks for this tag gets it. Default: 0. */
  tag?: number | undefined;
}

/**
 * The options of `recv`, `recvObject` and `probe`. A `timeout` that passes ends the whole group, except in `probe`. To
 * wait longer than the group's `stallTimeout`, pass `timeout: Infinity`.
 */
export interface RecvOptions extends Limits {
  /** The rank to receive from, or `"any"` for whichever rank has a message. */
  from: number | "any";
  /** The tag that the message must have. Default: 0. */
  tag?: number | undefined;
}

/** The options of `sendrecv`. The same `tag` applies to the message sent and the message received. */
export interface SendRecvOptions extends SendOptions, RecvOptions {}

/** The options of a collective on typed arrays. */
export interface CallOptions extends CollectiveOptions {
  /**
   * Whether the call runs on a native thread while your code computes. Each rank chooses for itself. It has no effect
   * on some calls, nor on the portable back end. Default: false.
   */
  background?: boolean | undefined;
  /** Says that a `Uint16Array` holds 16-bit floats of this type. By default it holds integers. */
  dtype?: "float16" | "bfloat16" | undefined;
}

/** The options of a collective that has a root: the one rank that the data comes from or goes to. */
export interface RootOptions extends CallOptions {
  /** The root's rank. Default: 0. */
  root?: number | undefined;
}

/** The options of `allgather` and `reduceScatter`, in which each rank has one chunk of a whole array. */
export interface ChunkOptions<A> extends CallOptions {
  /**
   * The number of elements in each rank's chunk, which may be 0. By default, `reduceScatter` divides as `shard` does,
   * and `allgather` needs equal lengths.
   */
  counts?: readonly number[] | undefined;
  /** The array for the result. It may overlap the input only exactly at this rank's chunk. Default: a new array. */
  out?: A | undefined;
}

/** The options of `allgatherv`, `gather`, `scatter` and `alltoall`, whose arrays (blocks) may differ in length. */
export interface BlockOptions<Out> extends CallOptions {
  /**
   * The arrays that receive the blocks: one for each rank, or a single array for `scatter`. An array may be longer than
   * its block, and the call resolves to views of the right lengths. Default: new arrays.
   */
  out?: Out | undefined;
}

/** The options of a call that reduces: one that combines the ranks' arrays element by element. */
export type ReduceOptions<A extends TypedArray = TypedArray> = Omit<CallOptions, "dtype"> & {
  /**
   * Combines every element in the order of ranks 0, 1, 2, …, so that a float's result does not depend on its position
   * or on the array's length. It can be slower. Default: false.
   */
  ordered?: boolean | undefined;
  /**
   * Lets silvic choose the order in which ranks are combined, which saves round trips and bytes on a network. All ranks
   * still get the same bits. Default: false.
   */
  reorder?: boolean | undefined;
  /**
   * Sends a `Float32Array` as 16-bit floats of this type, which halves the bytes and loses precision. Only `allreduce`
   * and `reduceScatter` take it. Default: no compression.
   */
  compress?: ([Extract<A, Float32Array>] extends [never] ? never : "float16" | "bfloat16") | undefined;
} & (
    | {
        /** How elements are combined. `avg` is for floats, and `and`, `or` and `xor` for integers. Default: `sum`. */
        op?:
          | CommonOperator
          | ([A] extends [FloatArray] ? "avg" : [A] extends [IntegerArray] ? BitOperator : never)
          | undefined;
        /** Only a `Uint16Array` can have a `dtype`, which says that it holds 16-bit floats. */
        dtype?: undefined;
      }
    | ([Extract<A, Uint16Array>] extends [never]
        ? never
        : {
            /** How the 16-bit floats are combined. Default: `sum`. */
            op?: CommonOperator | "avg" | undefined;
            /** Says that the `Uint16Array` holds 16-bit floats of this type. */
            dtype: "float16" | "bfloat16";
          })
  );

/** The options of `scan`, which has no `avg`, `ordered`, `reorder` or `compress`. */
export type ScanOptions<A extends TypedArray = TypedArray> = ReduceOptions<A> & {
  /** Leaves out this rank's own elements. Rank 0 gets the operator's identity, such as 0 for `sum`. Default: false. */
  exclusive?: boolean | undefined;
  /** How elements are combined. `and`, `or` and `xor` are for integers. Default: `sum`. */
  op?: CommonOperator | BitOperator | undefined;
} & Partial<Record<"ordered" | "reorder" | "compress", undefined>>;

/** The options of `split`. */
export interface SplitOptions extends CollectiveOptions {
  /** A whole number that chooses the subgroup. A rank that passes none joins no subgroup. */
  color?: number | null | undefined;
  /** Sorts the ranks within the subgroup, lowest first. Ties keep the parent's order. Default: this rank's number. */
  order?: number | undefined;
}

/** How a rank is connected to the other ranks, as `group.describe()` returns it. */
export interface Description {
  /** What moves the bytes: `"native"` (the addon in C) or `"portable"` (plain JavaScript). */
  backend: "native" | "portable";
  /** Present if the group was joined with `encrypt`. */
  encrypted?: true;
  /** The connections for collectives that this rank has opened so far. Most open on first use. */
  links: {
    /** The rank at the other end. */
    rank: number;
    /** What carries the data: TCP, shared memory, or a `SharedArrayBuffer` between a pool's threads. */
    transport: "tcp" | "shm" | "thread";
    /** The address at which the other rank listens. */
    address: string;
  }[];
}

/** One rank's totals for a group since the join, as `group.stats()` returns them. */
export interface Stats {
  /** The number of collectives, sends and recvs that have finished. */
  calls: number;
  /** The bytes that this rank has sent, including headers. */
  bytesSent: number;
  /** The bytes that this rank has received, including headers. */
  bytesReceived: number;
  /** The time spent inside calls. */
  milliseconds: number;
  /** The part of `milliseconds` in which no data moved. */
  waitingMilliseconds: number;
}
