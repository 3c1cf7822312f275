/** Never run, only compiled: a line that is marked as an error and compiles is itself an error. */

import type { Group } from "@silvic/ring";

export async function typedCalls(group: Group, floats: Float32Array, integers: Int32Array, halves: Uint16Array) {
  (await group.allgather(floats)) satisfies Float32Array;
  (await group.reduceScatter(integers, { op: "xor", out: integers })) satisfies Int32Array;
  (await group.allreduce(1, { op: "avg" })) satisfies number;
  (await group.allreduce(halves, { op: "avg", dtype: "bfloat16" })) satisfies Uint16Array;
  (await group.allreduce([floats, integers], { op: "max" })) satisfies (Float32Array | Int32Array)[];
  (await group.allreduce([floats, halves], { op: "avg", dtype: "float16" })) satisfies unknown[];
  (await group.reduce(floats, { op: "avg", root: 1 })) satisfies Float32Array;
  (await group.alltoall([integers])) satisfies Int32Array[];
  (await group.allgatherObject({ name: "a" })) satisfies { name: string }[];
  (await group.split({ color: 1 })) satisfies Group;

  // @ts-expect-error: the result has the argument's type
  (await group.allgather(floats)) satisfies Int32Array;
  // @ts-expect-error: only the root has a result
  (await group.gather(floats)) satisfies Float32Array[];
  // @ts-expect-error: xor takes integers
  await group.allreduce(floats, { op: "xor" });
  // @ts-expect-error: and so it does in a list
  await group.allreduce([floats, integers], { op: "xor" });
  // @ts-expect-error: and for the other reductions
  await group.reduceScatter(floats, { op: "and" });
  // @ts-expect-error: these are floats too
  await group.allreduce(halves, { op: "or", dtype: "float16" });
  // @ts-expect-error: avg takes floats
  await group.reduce(integers, { op: "avg" });
  // @ts-expect-error: dtype is for a Uint16Array
  await group.allreduce(floats, { dtype: "float16" });
  // @ts-expect-error: not a typed array
  await group.allreduce([1, 2]);
  // @ts-expect-error: a message needs a peer
  await group.send(floats, {});
}
