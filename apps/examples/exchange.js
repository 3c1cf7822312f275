// The exchanger alone: every rank gives one JSON value and gets everyone's. It needs no group and no coordinator, only
// each rank's address. Here three ranks share a process. Across machines, each would read the same file:
// exchange(value, { rank, nodes: await readNetwork("network.json") }).
//
//   node exchange.js

import { exchange, Listener } from "silvic/rendezvous";

const listeners = await Promise.all([0, 1, 2].map(() => Listener.bind()));
const addresses = listeners.map((listener) => listener.address);

await Promise.all(
  listeners.map(async (listener, rank) => {
    const values = await exchange({ queue: 100 + rank }, { rank, addresses, listener });
    console.log(`rank ${rank} has ${JSON.stringify(values)}`);
    await listener.close();
  }),
);
