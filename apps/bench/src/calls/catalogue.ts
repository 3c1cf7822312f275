/** Every call of a `Group` of two ranks: how it is made, what it must give, and its counterpart in MPI. */

import { MOVES, REDUCTIONS } from "./collectives.js";
import { addressedToMe, type CallRow, fromEach, onRoot, type Fixture } from "./fixture.js";

/** Each rank sends a block to the other, and receives one. */
function swap(name: string, twin: string, call: (fixture: Fixture) => Promise<unknown>): CallRow {
  return {
    name,
    twin,
    prepare: (fixture) => ({
      call: () => call(fixture),
      seen: () => fixture.inbox,
      wanted: fixture.block(fixture.peer + 1),
    }),
  };
}

const MESSAGES: CallRow[] = [
  swap("send+recv", "Isend+Irecv", ({ group, mine, inbox, peer }) =>
    Promise.all([group.send(mine, { to: peer }), group.recv(inbox, { from: peer })]),
  ),
  swap("sendrecv", "Sendrecv", ({ group, mine, inbox, peer }) => group.sendrecv(mine, inbox, { to: peer, from: peer })),
  swap("send+probe+recv", "Isend+Probe+Recv", async ({ group, mine, inbox, peer }) => {
    const sent = group.send(mine, { to: peer });
    if ((await group.probe({ from: peer }))?.length !== mine.length) throw new Error("probe gave a wrong length");
    await group.recv(inbox, { from: peer });
    await sent;
  }),
];

/** The value is a block, so these rows have the same sizes as the others. */
const OBJECTS: CallRow[] = [
  {
    name: "sendObject+recvObject",
    prepare: ({ group, mine, peer, block }) => ({
      call: () => Promise.all([group.sendObject(mine, { to: peer }), group.recvObject({ from: peer })]),
      wanted: [undefined, { from: peer, value: block(peer + 1) }],
    }),
  },
  {
    name: "allgatherObject",
    prepare: (fixture) => ({ call: () => fixture.group.allgatherObject(fixture.mine), wanted: fromEach(fixture) }),
  },
  {
    name: "broadcastObject",
    prepare: ({ group, mine, block }) => ({ call: () => group.broadcastObject(mine), wanted: block(1) }),
  },
  {
    name: "allreduceObject",
    prepare: ({ group, mine, block }) => ({ call: () => group.allreduceObject(mine, (_, b) => b), wanted: block(2) }),
  },
  {
    name: "gatherObject",
    prepare: (fixture) => ({
      call: () => fixture.group.gatherObject(fixture.mine),
      wanted: onRoot(fixture, fromEach(fixture)),
    }),
  },
  {
    name: "scatterObject",
    prepare: (fixture) => ({
      call: () => fixture.group.scatterObject(onRoot(fixture, fixture.blocks)),
      wanted: addressedToMe(fixture)[0],
    }),
  },
  {
    name: "alltoallObject",
    prepare: (fixture) => ({
      call: () => fixture.group.alltoallObject(fixture.blocks),
      wanted: addressedToMe(fixture),
    }),
  },
];

const RESOURCES: CallRow[] = [
  {
    name: "alloc",
    twin: "Win_allocate_shared+free",
    prepare: ({ group, mine, block }) => ({ call: () => group.alloc(Float32Array, mine.length), wanted: block(0) }),
  },
  {
    name: "share",
    prepare: (fixture) => ({
      call: () => fixture.group.share(onRoot(fixture, fixture.mine)),
      wanted: fixture.block(1),
    }),
  },
  {
    name: "split+close",
    twin: "Comm_split+free",
    smallOnly: true,
    prepare: ({ group }) => ({
      async call() {
        const subgroup = await group.split({ color: 0 });
        await subgroup.close();
        return subgroup.ranks;
      },
      wanted: [0, 1],
    }),
  },
];

export const CALLS = [...REDUCTIONS, ...MOVES, ...MESSAGES, ...OBJECTS, ...RESOURCES];
