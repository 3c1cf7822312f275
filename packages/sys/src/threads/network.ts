/** The network of threads that have no shared memory from the addon: `node:net`, with links that move onto SharedArrayBuffers. */

import type { Interest, Network } from "../network.js";
import { portableNetwork, watching as portableWatching } from "../portable/network.js";
import { waitUntilReady, type Watching } from "../waiting.js";
import { threadMemoryOf } from "./memory.js";
import { ThreadStream } from "./stream.js";

function onSocket(entry: Interest): Interest {
  return entry.socket instanceof ThreadStream ? { ...entry, socket: entry.socket.socket } : entry;
}

const watching: Watching = {
  poll: (entries) =>
    entries.map((entry) =>
      entry.socket instanceof ThreadStream ? entry.socket.poll(entry.events) : portableWatching.poll([entry])[0]!,
    ),
  watch: (entries, watcher) => portableWatching.watch(entries.map(onSocket), watcher),
};

/** Threads with the same `id`, from `newThreadsId`, share memory. Of `backend` it keeps only the name and the kernels. */
export function threadNetwork(backend: Network, id: string): Network {
  const { name, kernels } = backend;
  return {
    ...portableNetwork,
    name,
    kernels,
    poll: (entries) => watching.poll(entries),
    wait: (entries, options) => waitUntilReady(watching, entries, options),
    threadMemory: threadMemoryOf(id, kernels),
  };
}
