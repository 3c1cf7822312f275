/** The listener of a rank whose peers are all threads of its process. Its network decides how their links carry data. */

import { bindListener, readSwitch, systemNetwork } from "@silvic/rendezvous/internal";
import type { Listener } from "@silvic/rendezvous";
import { type Network, threadNetwork } from "@silvic/sys/internal";

/** By id. A thread keeps one network, as each network has an engine. */
const networks = new Map<string, Network>();

/** All the threads pass the same `id`, from `newThreadsId`. */
export async function bindThreadListener(id: string): Promise<Listener> {
  if (!networks.has(id)) networks.set(id, networkForThreads(systemNetwork(), id, process.env));
  return bindListener(networks.get(id)!, {});
}

/** The addon's shared memory is faster where it works. If TCP is asked for, the back end's own is the best. */
export function networkForThreads(backend: Network, id: string, env: NodeJS.ProcessEnv): Network {
  return readSwitch(env, "SILVIC_SHARED_MEMORY") === false || canShare(backend) ? backend : threadNetwork(backend, id);
}

function canShare({ sharedMemory }: Network): boolean {
  const offer = sharedMemory?.offer();
  const end = offer && sharedMemory!.take(offer.ticket);
  offer?.release();
  end?.release();
  return end !== undefined;
}
