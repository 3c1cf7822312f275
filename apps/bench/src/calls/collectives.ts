/** The rows of the collectives on arrays. */

import { addressedToMe, type CallRow, fromEach, onRoot, type Fixture, type Trial } from "./fixture.js";

/** Two rows: the call with `out`, and the call that makes fresh arrays. */
function withAndWithoutOut(name: string, twin: string, prepare: (fixture: Fixture, out: boolean) => Trial): CallRow[] {
  return [true, false].map((out) => ({ name: out ? `${name}+out` : name, twin, prepare: (s) => prepare(s, out) }));
}

export const REDUCTIONS: CallRow[] = [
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
    prepare: ({ group, mine, block }: Fixture): Trial => {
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

export const MOVES: CallRow[] = [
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
  ...withAndWithoutOut("allgatherv", "Allgatherv", (fixture, out) => {
    const { group, mine, inboxes } = fixture;
    const call = out ? () => group.allgatherv(mine, { out: inboxes }) : () => group.allgatherv(mine);
    return { call, wanted: fromEach(fixture) };
  }),
  ...withAndWithoutOut("gather", "Gatherv", (fixture, out) => {
    const { group, rank, mine, inboxes } = fixture;
    const call = out && rank === 0 ? () => group.gather(mine, { out: inboxes }) : () => group.gather(mine);
    return { call, wanted: onRoot(fixture, fromEach(fixture)) };
  }),
  ...withAndWithoutOut("scatter", "Scatterv", (fixture, out) => {
    const [{ group, inbox }, blocks] = [fixture, onRoot(fixture, fixture.blocks)];
    const call = out ? () => group.scatter(blocks, { out: inbox }) : () => group.scatter(blocks);
    return { call, wanted: addressedToMe(fixture)[0] };
  }),
  ...withAndWithoutOut("alltoall", "Alltoallv", (fixture, out) => {
    const { group, blocks, inboxes } = fixture;
    const call = out ? () => group.alltoall(blocks, { out: inboxes }) : () => group.alltoall(blocks);
    return { call, wanted: addressedToMe(fixture) };
  }),
  {
    name: "barrier",
    twin: "Barrier",
    smallOnly: true,
    prepare: ({ group }) => ({ call: () => group.barrier(), wanted: undefined }),
  },
];
