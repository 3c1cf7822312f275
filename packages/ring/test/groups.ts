/** All ranks of a group in this thread, over real sockets, closed when the test ends. */

import { localGroupsOver } from "@silvic/ring/internal";
import { networkNamed } from "@silvic/sys/internal";
import { closing, TRANSPORTS } from "@silvic/testkit";

/** `transport.backend` may be a function of the rank. */
export async function groupsOf(world, { backend, sharedMemory } = TRANSPORTS[0], options = {}) {
  const networks = Array.from({ length: world }, (_, rank) => networkNamed(backend.call?.(null, rank) ?? backend));
  return (await localGroupsOver(networks, { sharedMemory, ...options })).map(closing);
}

export const onAll = (groups, action) => Promise.all(groups.map(action));

/** What each rank's action rejects with. It is an error for one to resolve. */
export const failuresOf = (groups, action) =>
  onAll(groups, async (group, at) => {
    let value;
    try {
      value = await action(group, at);
    } catch (error) {
      return error;
    }
    throw new Error(`rank ${group.rank} did not fail, but gave ${value}`);
  });

export const settled = (promise) =>
  promise.then(
    () => "resolved",
    (error) => error,
  );
