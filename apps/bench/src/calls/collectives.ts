/** The rows of the collectives on arrays. */

import { addressedToMe, type Call, fromEach, onRoot, type Stage, type Trial } from "./stage.js";

/** Two rows: the call with `out`, and the call that makes fresh arrays. */
function withAndWithoutOut(name: string, twin: string, prepare: (stage: Stage, out: boolean) => Trial): Call[] {
  return [true, false].map((out) => ({ name: out ? `${name}+out` : name, twin, prepare: (s) => prepare(s, out) }));
}

export const REDUCTIONS: Call[] = [
  {
    name: "allreduce",
    twin: "Allreduce",
    prepare: ({ group, mine, block }) => ({ call: () => group.allreduce(mine), wanted: block(3) }),
  },
  {
    name: "allreduce-number",
    twin: "Allreduce",
    smallOnly: true,
    prepare: ({ group, rank }) => ({ call: () => group.allreduce(rank + 1), wanted: 3 }),
  },
  {
    name: "allreduce-list",
    prepare: ({ group, mine, block }: Stage): Trial => {
      const halves = [mine.subarray(0, mine.length / 2), mine.subarray(mine.length / 2)];
      return { call: () => group.allreduce(halves), seen: () => mine, wanted: block(3) };
    },
  },
  {
    name: "reduce",
    twin: "Reduce",
    prepare: ({ group, rank, mine, block }) => ({ call: () => group.reduce(mine), wanted: block(rank === 0 ? 3 : 2) }),
  },
  {
    name: "reduceScatter+out",
    twin: "Reduce_scatter_block",
    prepare: ({ group, both, inbox, block }) => ({
      call: () => group.reduceScatter(both, { out: inbox }),
      wanted: block(3),
    }),
  },
  {
    name: "scan",
    twin: "Scan",
    prepare: ({ group, rank, mine, block }) => ({ call: () => group.scan(mine), wanted: block(rank === 0 ? 1 : 3) }),
  },
];

export const MOVES: Call[] = [
  {
    name: "broadcast",
    twin: "Bcast",
    prepare: ({ group, mine, block }) => ({ call: () => group.broadcast(mine), wanted: block(1) }),
  },
  {
    name: "allgather+out",
    twin: "Allgather",
    prepare: ({ group, mine, both }) => ({
      call: () => group.allgather(mine, { out: both }),
      wanted: both.map((_, at) => (at < mine.length ? 1 : 2)),
    }),
  },
  ...withAndWithoutOut("allgatherv", "Allgatherv", (stage, out) => {
    const { group, mine, inboxes } = stage;
    const call = out ? () => group.allgatherv(mine, { out: inboxes }) : () => group.allgatherv(mine);
    return { call, wanted: fromEach(stage) };
  }),
  ...withAndWithoutOut("gather", "Gatherv", (stage, out) => {
    const { group, rank, mine, inboxes } = stage;
    const call = out && rank === 0 ? () => group.gather(mine, { out: inboxes }) : () => group.gather(mine);
    return { call, wanted: onRoot(stage, fromEach(stage)) };
  }),
  ...withAndWithoutOut("scatter", "Scatterv", (stage, out) => {
    const [{ group, inbox }, blocks] = [stage, onRoot(stage, stage.blocks)];
    const call = out ? () => group.scatter(blocks, { out: inbox }) : () => group.scatter(blocks);
    return { call, wanted: addressedToMe(stage)[0] };
  }),
  ...withAndWithoutOut("alltoall", "Alltoallv", (stage, out) => {
    const { group, blocks, inboxes } = stage;
    const call = out ? () => group.alltoall(blocks, { out: inboxes }) : () => group.alltoall(blocks);
    return { call, wanted: addressedToMe(stage) };
  }),
  {
    name: "barrier",
    twin: "Barrier",
    smallOnly: true,
    prepare: ({ group }) => ({ call: () => group.barrier(), wanted: undefined }),
  },
];
